"""Someone at the page, and a record of anything that the browser objects to."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from easthaven.rules.game import play
from easthaven.rules.moves import legal_moves
from easthaven.rules.options import PRESETS
from harness.service import eventually
from harness.tables import start_of

PATIENCE_MS = 45_000
# The service is shared, so searches take seeds that no other test uses.
WINNABLE = "page-3"
SOMEONE_ELSES = "This is someone else\u2019s game."
RULES = PRESETS["classic"]
SIDEWAYS_PHONE = {"viewport": {"width": 640, "height": 360}, "has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Those that are off the screen, or are not what a tap on their middle would meet.
OUT_OF_REACH = """all => !all.length ? ["nothing matched"] : all.filter(button => {
    const {x, y, width, height} = button.getBoundingClientRect();
    return !button.contains(document.elementFromPoint(x + width / 2, y + height / 2))
        || x < 0 || y < 0 || x + width > innerWidth || y + height > innerHeight;
}).map(button => button.ariaLabel ?? button.textContent)"""
# Taps each move once the one before is answered, until the game is won.
PLAY = """async moves => {
    const table = document.getElementById("table");
    const tap = selector => [...table.querySelectorAll(selector)].at(-1).click();
    const change = () => new Promise(resolve =>
        new MutationObserver((_, watch) => resolve(watch.disconnect()))
            .observe(table, {attributeFilter: ["aria-busy"]}));
    const idle = async () => { while (table.ariaBusy !== "false") await change(); };
    await idle();
    document.body.hidden = true;  // Drawing would double the cost.
    for (const move of moves) {
        if (table.classList.contains("won")) break;
        const [card, target] = move.split("-");
        tap(target ? `[data-card='${card}']` : "#stock");
        if (target) tap(`[data-target='${target}'] button`);
        await idle();
    }
    document.body.hidden = false;
}"""


def address(seed, moves=(), rules="classic"):
    return f"seed={seed}&rules={rules}&moves={','.join(moves)}"


def moves_to_choose(solution):
    """How many of these, which win WINNABLE, come before cards need only go home."""
    for count in range(len(solution)):
        table = start_of(WINNABLE)
        play(table, RULES, solution[:count])
        if not table.unseen:
            while home := [move for move in legal_moves(table, RULES) if move.endswith("-F")]:
                table.apply(home[0])
            if table.won:
                return count
    return len(solution)


def middle(locator):
    """In one call to the browser, which matters over a whole game."""
    [box] = locator.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())")
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Visitor:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.faults = []
        self.expects_failed_requests = False
        self.message = page.locator("#message")
        self.clock = page.locator("#clock")
        self.stock = page.locator("#stock")
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on("console", self._check_console)

    def _check_console(self, line):
        """Chromium reports here too what the content security policy stops, such as other hosts."""
        excused = self.expects_failed_requests and line.text.startswith("Failed to load resource")
        if line.type == "error" and not excused:
            self.faults.append(line.text)

    def go(self, fragment):
        self.page.goto(f"{self.url}/#{fragment}" if fragment else f"{self.url}/")

    def another_tab(self, fragment):
        tab = Visitor(self.page.context.new_page(), self.url)
        tab.faults = self.faults
        tab.go(fragment)
        return tab

    def looks_at(self, seed, moves=()):
        self.go(address(seed, moves))
        expect(self.page.locator("#summary")).to_have_text(f"classic rules · seed {seed}")
        self.has_made(len(moves))

    def plays_on(self):
        """Makes a link's game the visitor's own."""
        self.button("Play on from here").click()
        expect(self.message).not_to_contain_text(SOMEONE_ELSES)
        return self

    def takes_over(self, seed, moves):
        self.looks_at(seed, moves)
        self.plays_on()

    def comes_back_to(self, seed, moves):
        """Opens the page with no game in the address."""
        self.go("")
        self.reads("Your game is restored")
        assert (self.field("seed"), self.moves) == (seed, moves)

    def record(self):
        """The wins, the streak, the best time and the fewest moves."""
        self.press("?")
        figures = self.page.locator("#record dd").all_inner_texts()
        self.press("Escape")
        return figures

    def games(self):
        """The rows of "Your games"."""
        self.press("g")
        rows = self.page.locator("#games-dialog[open] a").all_text_contents()
        self.press("Escape")
        return rows

    def picks(self, words):
        """Opens the first of "Your games" that has these words."""
        self.button("Your games").click()
        self.page.get_by_role("link", name=words).first.click()

    def saved(self):
        return self.page.evaluate("({...localStorage})")

    @property
    def fragment(self):
        return urlsplit(self.page.evaluate("location.href")).fragment

    def field(self, name):
        """From the address."""
        return parse_qs(self.fragment).get(name, [""])[0]

    @property
    def moves(self):
        return [move for move in self.field("moves").split(",") if move]

    def card(self, card):
        return self.page.locator(f"[data-card='{card}']")

    def pile(self, target):
        return self.page.locator(f"[data-target='{target}']").first

    def top_of(self, target):
        return self.pile(target).locator("button").last

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def reads(self, text):
        expect(self.message).to_contain_text(text)

    def has_made(self, count):
        """Waits until no input is pending and the game has that many moves."""
        words = "1 move" if count == 1 else f"{count} moves"
        expect(self.page.locator("[aria-busy=false] #move-count")).to_have_text(words)

    def does(self, name, count):
        """Presses a button, and waits for the game to have that many moves."""
        self.button(name).click()
        self.has_made(count)

    def click_again(self, locator):
        """The second click of a double one."""
        self.page.mouse.move(*middle(locator))
        self.page.mouse.down(click_count=2)
        self.page.mouse.up(click_count=2)

    def holds(self, card):
        expect(self.card(card)).to_have_attribute("aria-pressed", "true")

    def holds_nothing(self):
        expect(self.page.locator(".held, .lifted")).to_have_count(0)

    def hold_next(self, route):
        """Returns a function that waits for that request, which stays unsent until continued."""
        held = []
        self.page.route(f"**/v1/{route}", lambda request: held.append(request), times=1)
        # Playwright delivers events only during a call to it.
        return lambda: eventually(lambda: self.page.title() and held)[0]

    def stop_time(self):
        """With a `fake_clock`, the page's timers then run only as far as `page.clock` says."""
        expect(self.page.locator("#table[aria-busy=false]")).to_be_visible()
        self.page.clock.pause_at(3600)

    def touch(self, *points):
        """A finger comes down on the first point, passes the others, and lifts."""
        screen = self.page.context.new_cdp_session(self.page)
        for index, (x, y) in enumerate(points):
            event = {"type": "touchMove" if index else "touchStart"}
            screen.send("Input.dispatchTouchEvent", event | {"touchPoints": [{"x": x, "y": y}]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def win(self, solution, already=0):
        """Taps its moves, until the page plays the rest."""
        for count in range(already, moves_to_choose(solution)):
            self.has_made(count)
            self.tap(solution[count])
        expect(self.page.locator("#table.won[aria-busy=false]")).to_be_visible()

    def play(self, moves):
        """Costs a fraction of what the mouse does."""
        expect(self.stock).to_be_visible()
        self.page.evaluate(PLAY, moves)

    def tap(self, move):
        if move == "deal":
            self.page.mouse.click(*middle(self.stock))
        else:
            card, target = move.split("-")
            self.page.mouse.click(*middle(self.card(card)))
            self.page.mouse.click(*middle(self.top_of(target)))

    def drag(self, card, to):
        self.page.mouse.move(*middle(self.card(card)))
        self.page.mouse.down()
        self.page.mouse.move(*to, steps=3)
        self.page.mouse.up()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def starts(self, seed):
        self.new_game("seed", seed=seed)
        self.reads("A new deal")

    def new_game(self, kind, preset=None, seed=None):
        self.button("New game").click()
        self.page.get_by_label("Deal", exact=True).select_option(kind)
        if preset:
            self.page.get_by_label("Rules", exact=True).select_option(preset)
        if seed:
            self.page.get_by_label("Seed", exact=True).fill(seed)
        self.button("Play").click()

    def scrolls_sideways(self):
        return self.page.evaluate(
            "document.documentElement.scrollWidth > document.documentElement.clientWidth"
        )
