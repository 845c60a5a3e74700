"""A service that is slow, away, busy or locked. Requests are delayed or lost, never answered."""

import pytest
from playwright.sync_api import expect

from harness.service import eventually
from tests.support.local import LocalService
from tests.web.visitor import SOMEONE_ELSES, WINNABLE, address, moves_to_choose

KEY = "a-key-for-the-page"


@pytest.fixture(scope="module")
def strained(tmp_path_factory):
    """Needs a key, has no worker, and lets only one job wait."""
    settings = {"EASTHAVEN_API_KEYS": KEY, "EASTHAVEN_MAX_QUEUED": "1"}
    with LocalService(tmp_path_factory.mktemp("strained"), workers=0, **settings) as running:
        running.session.headers["Authorization"] = f"Bearer {KEY}"
        yield running


def give_key(visitor, key):
    visitor.page.get_by_label("API key").fill(key)
    visitor.button("Use this key").click()


def test_quick_input_is_played_in_order(visit):
    visitor = visit(address(1), fake_clock=True)
    visitor.stop_time()
    first = visitor.hold_next("replays")
    visitor.press("4", "2", "d", "u", "u", "r", "d")
    first().continue_()
    visitor.has_made(2)
    assert visitor.moves == ["2C-2", "deal"]


@pytest.mark.parametrize(("key", "route"), [("h", "hints"), ("d", "replays")])
def test_an_answer_about_an_earlier_game_is_dropped(visit, key, route):
    visitor = visit(address(1))
    visitor.has_made(0)
    slow = visitor.hold_next(route)
    visitor.press(key)
    slow()
    with visitor.page.expect_event("requestfailed"):
        visitor.go(address(2, ["deal", "deal"]))
        visitor.has_made(2)
        slow().continue_()
    visitor.reads(SOMEONE_ELSES)
    assert visitor.field("seed") == "2"


def test_a_move_can_be_tried_again_after_an_outage(visit):
    visitor = visit(address(1), failing=True)
    visitor.has_made(0)
    visitor.page.context.set_offline(True)
    visitor.tap("2C-2")
    visitor.reads("cannot be reached")
    visitor.page.context.set_offline(False)
    visitor.button("Try again").click()
    visitor.has_made(1)


def test_a_key_is_asked_for_once_and_kept_out_of_the_address(visit, strained):
    visitor = visit(address(1), url=strained.url, failing=True)
    visitor.button("Cancel").click()
    visitor.reads("needs a key")
    visitor.button("Try again").click()
    give_key(visitor, "   ")
    expect(visitor.page.get_by_text("That is only spaces")).to_be_visible()
    give_key(visitor, "wrong")
    expect(visitor.page.get_by_text("That key was not accepted")).to_be_visible()
    give_key(visitor, KEY)
    visitor.stock.click()
    visitor.has_made(1)
    visitor.page.reload()
    visitor.reads("restored")
    assert KEY not in visitor.page.url


def test_with_keys_todays_deal_is_said_to_be_the_apps_own(visit, strained):
    visitor = visit(address(1), url=strained.url, failing=True)
    give_key(visitor, KEY)
    visitor.button("New game").click()
    visitor.page.locator("#kind").select_option("daily")
    expect(visitor.page.locator("#kind-note")).to_contain_text("whose key is for the same app")
    expect(visitor.page.locator("#kind")).not_to_contain_text("everyone")


def test_a_request_that_is_never_answered_is_given_up(visit):
    visitor = visit(address(1), fake_clock=True, failing=True)
    visitor.stop_time()
    frozen = visitor.hold_next("replays")
    visitor.press("d")
    frozen()
    visitor.page.clock.fast_forward(30_000)
    visitor.reads("cannot be reached")


def test_a_key_given_for_a_new_game_also_opens_the_game_in_the_address(visit, strained):
    visitor = visit(address(1, ["deal"]), url=strained.url, failing=True)
    visitor.button("Cancel").click()
    visitor.button("New game").click()
    visitor.button("Cancel").click()
    visitor.button("Try again").click()
    give_key(visitor, KEY)
    expect(visitor.button("Play")).to_be_visible()
    visitor.button("Cancel").click()
    visitor.has_made(1)
    expect(visitor.stock).to_be_visible()


def test_a_pasted_table_gets_its_verdict_from_a_slow_service(visit):
    visitor = visit(address(1), fake_clock=True)
    visitor.stop_time()
    visitor.button("New game").click()
    visitor.page.locator("#kind").select_option("table")
    visitor.page.locator("#pasted-table").fill("KS\nKH\nKD\nKC\n:\n:\n:")
    held = []
    visitor.page.route("**/v1/replays", lambda request: held.append(request), times=2)
    visitor.button("Play").click()
    for _ in ("the dialog's check", "the opening"):
        eventually(lambda: visitor.page.title() and held)
        visitor.page.clock.run_for(800)
        held.pop().continue_()
    visitor.page.clock.resume()
    visitor.reads("Yes, you can still win")
    visitor.play(["KS-F"])
    visitor.reads("A pasted table is left out of your record")
    assert visitor.record()[0] == "0"


def test_the_automatic_finish_can_be_tried_again(visit, solution):
    count = moves_to_choose(solution)
    visitor = visit(address(WINNABLE, solution[: count - 1]), failing=True).plays_on()
    visitor.has_made(count - 1)

    def lose_the_finish(route):
        is_finish = len(route.request.post_data_json["moves"]) > count
        route.abort() if is_finish else route.continue_()

    visitor.page.route("**/v1/replays", lose_the_finish, times=2)
    visitor.tap(solution[count - 1])
    visitor.reads("cannot be reached")
    visitor.button("Try again").click()
    visitor.reads("You won")
    assert visitor.record()[0] == "1"


def test_an_outage_is_told_until_it_is_over(visit):
    visitor = visit(address(1), failing=True)
    visitor.has_made(0)
    visitor.page.context.set_offline(True)
    visitor.stock.click()
    visitor.reads("cannot be reached")
    visitor.card("QS").click()
    visitor.reads("has no move")
    visitor.reads("cannot be reached")
    visitor.page.context.set_offline(False)
    visitor.press("d")
    visitor.has_made(1)
    expect(visitor.message).not_to_contain_text("cannot be reached")


def test_an_abandoned_search_is_cancelled(visit, strained):
    visitor = visit(address(1), url=strained.url, failing=True)
    give_key(visitor, KEY)
    poll = visitor.hold_next("solves/*")
    visitor.button("Can I still win?").click()
    location = poll().request.url.removeprefix(strained.url).partition("?")[0]
    with visitor.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        visitor.stock.click()
    assert strained.get(location).json()["state"] == "cancelled"
    visitor.reads("Dealt")


def test_a_search_with_no_worker_ends_and_a_full_queue_is_explained(visit, strained):
    visitor = visit(address(1), url=strained.url, failing=True)
    give_key(visitor, KEY)
    with visitor.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        visitor.button("Can I still win?").click()
    visitor.reads("its solver is not running")

    waiting = strained.submit("solves", {"seed": "2"})
    visitor.button("Try again").click()
    visitor.reads("cannot do that just now: it is busy")
    strained.delete(waiting)
