"""Checks a proof that a game of Easthaven cannot be won:  python checker.py proof.json

It prints the table and the rules, and exits with 0 if the proof holds, with 1 if it does not or
needs more than MOST_POSITIONS, and with 2 if the file is no proof or its table is impossible.
It ignores any seed, rules or moves beside the proof, so compare what it prints with your game.

It tries every move of an easier game, and finds no win. A card fits on its two *parents*. It is
*movable* if the rules let it leave its column or foundation, even with nowhere to go. In the
easier game a movable card may be *set aside*, with the run on it: it leaves for good, and counts
as home. Its children are then *orphans*: each is set aside as soon as it is movable. Which other
cards go, and when, is up to the file and to `settled`. Any choice is sound:

Lemma. Every real line of play has an easier one that shows the same table less the cards set
aside, with some cards turned up sooner. So if the real game can be won, the easier one can.

Why. A card that lies on a set-aside parent is set aside too: it went in the parent's run, or came
later, as an orphan on top. So a set-aside card carries only such cards, and its real moves change
nothing here. Any other card that really moves carries here the start of the same run, or nothing.
So it is movable, so no orphan, so its target is not set aside. What is really uncovered or empty
is so here, and what is really home is out of play. Deals are blocked only in the first stages,
which have no choice and are the real game. Under `face_up` a card can carry strangers, so the
lemma fails and nothing may be set aside.

Where cards may return, `home` holds the cards that are really home and are not set aside.
Otherwise it is empty. A card may go home once no lower card of its suit is in play, so `home` can
have gaps. The highest card of each suit in it is movable. A card that really comes back has no
higher one at home, so it is that card, or is set aside.

Taking cards away can make seats and runs that the real table lacks: a card that is really dealt
onto a set-aside one may land here on a parent. That forbids no move, since a card on a parent may
move as any other, and no deal is blocked by then. If it is set aside in that parent's run, the
reasons above hold for it too: any child that really lies on it is gone, or goes with it.

Two things spare positions. Columns that get no more cards are sorted. And under `runs`, once the
stock is gone, only a child can cover a card, so a column's top run stays movable. All but its
first card join one pool of *riders*, which forgets who lies on which parent. In a settled position
each rider lies on one parent, itself a rider or a column's last card. So if nothing lies on a card,
its rank and colour has more such parents than riding children, and both twins count as *bare*.
Midway through `settled`, a rider's parent may have been set aside. That rider is an orphan, and is
not counted. It is movable, so the loop sets it aside too. Until then, the count only chooses among
the movable cards which to set aside, and any choice is sound.
"""

import json
import sys
from collections.abc import Callable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import chain
from typing import Any, NamedTuple

FORMAT, MOST_POSITIONS, LARGEST_FILE = "easthaven-proof-1", 1_000_000, 1_000_000
OPTIONS: dict[str, list[object]] = {
    "move": ["one_card", "runs", "face_up"],
    "space": ["kings", "any"],
    "deal": ["any_time", "kings_placed", "no_moves", "no_spaces"],
    "foundation_return": [False, True],
}
CAN_BE_WON = "its easier game can be won, whether or not the real one can"
CARRIES_STRANGERS = "nothing may be set aside where any face-up group moves"

# Each card is a power of two, so a set of cards is their sum, and `&` and `|` work as on sets.
RANKS = "A23456789TJQK"
NAME = {1 << n: name for n, name in enumerate(rank + suit for suit in "CDHS" for rank in RANKS)}
CARD = {name: card for card, name in NAME.items()}
RANK = {card: RANKS.index(name[0]) for card, name in NAME.items()}
RED = {card: name[1] in "DH" for card, name in NAME.items()}
PAIR = {a: sum(b for b in NAME if RED[b] == RED[a] and RANK[b] == RANK[a]) for a in NAME}
CHILDREN = {a: sum(b for b in NAME if RED[b] != RED[a] and RANK[b] == RANK[a] - 1) for a in NAME}
LOWER = {a: sum(b for b in NAME if NAME[b][1] == NAME[a][1] and RANK[b] < RANK[a]) for a in NAME}
HIGHER = {a: sum(b for b in NAME if a & LOWER[b]) for a in NAME}
KINGS = sum(card for card in NAME if NAME[card][0] == "K")

Pile = tuple[int, ...]  # from the bottom, or from the first card to be dealt
remembered = lru_cache(maxsize=100_000)


@remembered
def each(cards: int) -> Pile:
    return tuple([card for card in NAME if card & cards])


@remembered
def children(cards: int) -> int:
    return sum({CHILDREN[card] for card in each(cards)})


@remembered
def movable_in(up: Pile, rule: str) -> Pile:
    first = {"one_card": len(up) - 1, "runs": len(up) - 1, "face_up": 0}[rule]
    while rule == "runs" and first > 0 and up[first] & CHILDREN[up[first - 1]]:
        first -= 1
    return up[first:]


class NotProven(Exception):
    """The proof does not hold, or is too large to check."""


class Position(NamedTuple):
    columns: tuple[tuple[Pile, Pile], ...]  # each one's face-down cards and its face-up ones
    stock: Pile
    in_play: int  # in a column, in the stock or riding
    home: int  # only the cards that might come back
    riders: int = 0
    orphans: int = 0

    def key(self) -> object:
        dealt_on, alike = self.columns[: len(self.stock)], self.columns[len(self.stock) :]
        return *dealt_on, *sorted(alike), len(self.stock), self.home, self.riders, self.orphans

    def disorder(self) -> int:
        buried = sum([len(down + up) - len(movable_in(up, "runs")) for down, up in self.columns])
        return self.in_play.bit_count() + 3 * buried

    def is_done_with(self, cards: int) -> bool:
        """Whether all that could come to lie on this card is gone, an orphan, or next home."""
        while cards := children(cards) & (self.in_play | self.home) & ~self.orphans:
            if any(LOWER[card] & self.in_play for card in each(cards)):
                return False
        return True

    def without(self, cards: int) -> tuple["Position", Pile]:
        """Takes these movable cards away with what lies on them. Also gives all that went."""
        columns, taken = list(self.columns), each(cards & (self.riders | self.home))
        for index, (down, up) in enumerate(columns):
            if cards & sum(up):
                kept = min(map(up.index, each(cards & sum(up))))
                columns[index] = (down, up[:kept]) if kept else (down[:-1], down[-1:])
                taken += up[kept:]
        in_play, home, riders = self.in_play & ~sum(taken), self.home & ~cards, self.riders & ~cards
        return Position(tuple(columns), self.stock, in_play, home, riders, self.orphans), taken

    def with_cards(self, index: int, cards: Pile) -> "Position":
        down, up = self.columns[index]
        columns = (*self.columns[:index], (down, up + cards), *self.columns[index + 1 :])
        return self._replace(columns=columns, in_play=self.in_play | sum(cards))

    def with_riders(self, cards: int) -> "Position":
        return self._replace(in_play=self.in_play | cards, riders=self.riders | cards)


class Proof(NamedTuple):
    rules: dict[str, Any]
    start: Position
    set_aside: list[int]  # the choice for each number of deals left; with more, the game is real

    def choice(self, at: Position) -> int | None:
        deals_left = (len(at.stock) + 6) // 7
        return self.set_aside[deals_left] if deals_left < len(self.set_aside) else None

    def has_riders(self, at: Position) -> bool:
        return self.rules["move"] == "runs" and not at.stock and bool(self.set_aside)

    def options(self, at: Position) -> tuple[int, int, int]:
        """The movable cards, those of them with a bare parent, and those that go or are home."""
        parents = at.riders + sum([up[-1] for _, up in at.columns if up])
        sitting, count = at.riders & ~at.orphans, int.bit_count
        bare = [c for c in each(parents) if count(PAIR[c] & parents) > count(CHILDREN[c] & sitting)]
        returning = sum([card for card in each(at.home) if not HIGHER[card] & at.home])
        movable = sum([sum(movable_in(up, self.rules["move"])) for _, up in at.columns])
        movable |= at.riders | returning
        homeward = sum([card for card in bare if not LOWER[card] & at.in_play])
        return movable, movable & children(sum(bare)), homeward | returning

    def settled(self, at: Position) -> Position:
        """Sets aside the orphans, the chosen ones that can move, and those done with."""
        while (chosen := self.choice(at)) is not None:
            if self.has_riders(at):
                seated = sum([sum(movable_in(up, "runs")[1:]) for _, up in at.columns])
                at = at.without(seated)[0].with_riders(seated) if seated else at
            movable, fitting, homeward = self.options(at)
            done_with = sum(filter(at.is_done_with, each(homeward)))
            if not (going := (movable & at.orphans) | ((fitting | homeward) & chosen) | done_with):
                break
            at, gone = at.without(going)
            at = at._replace(orphans=(at.orphans | children(sum(gone))) & (at.in_play | at.home))
        return at

    def after_each_move(self, at: Position) -> Iterator[Position]:
        movable, fitting, homeward = self.options(at)
        for card in each(homeward & ~at.home):
            may_return = card if self.rules["foundation_return"] else 0
            yield at.without(card)[0]._replace(home=at.home | may_return)
        if self.has_riders(at):
            yield from (at.without(c)[0].with_riders(c) for c in each(fitting & ~at.riders))
            fitting = 0
        filling = {"any": movable, "kings": movable & KINGS}[self.rules["space"]]
        for index, (_, up) in enumerate(at.columns):
            for card in each((fitting & CHILDREN[up[-1]] & ~sum(up)) if up else filling):
                rest, group = at.without(card)
                yield rest.with_cards(index, group)
        if at.stock and not (self.choice(at) is None and self.blocks_deal(at, homeward)):
            dealt = at._replace(stock=at.stock[7:])
            for index, card in enumerate(at.stock[:7]):
                dealt = dealt.with_cards(index, (card,))
            yield dealt

    def blocks_deal(self, at: Position, homeward: int) -> bool:
        king_waits, move_waits = False, bool(homeward & ~at.home)
        for down, up in at.columns:
            others = [other for _, other in at.columns if other != up]
            for card in movable_in(up, self.rules["move"]):
                beneath = up[: up.index(card)]
                king_waits |= bool(card & KINGS and () in others and (down or beneath))
                if not (beneath and card & CHILDREN[beneath[-1]]):
                    move_waits |= any(card & CHILDREN[other[-1]] for other in others if other)
        under = {"any_time": False, "kings_placed": king_waits, "no_moves": king_waits | move_waits}
        under["no_spaces"] = not all(up for _, up in at.columns)
        return under[self.rules["deal"]]

    def check(self) -> int:
        """Raises NotProven, or says how many positions it has visited."""
        if self.set_aside and self.rules["move"] == "face_up":
            raise NotProven(CARRIES_STRANGERS)
        start = self.settled(self.start)
        seen, queues = {start.key()}, {len(start.stock): [(0, 0, start)]}
        # A queue for each size of stock, tidiest first, only to find any win sooner.
        while batch := [heappop(queue)[2] for queue in queues.values() if queue]:
            if not all(at.in_play for at in batch):
                raise NotProven(CAN_BE_WON)
            for at in chain(*map(self.after_each_move, batch)):
                # A position that has been seen is settled already.
                if at.key() not in seen and (at := self.settled(at)).key() not in seen:
                    seen.add(at.key())
                    heappush(queues.setdefault(len(at.stock), []), (at.disorder(), -len(seen), at))
            if len(seen) > MOST_POSITIONS:
                raise NotProven(f"it needs more than {MOST_POSITIONS:,} positions")
        return len(seen)


def read(data: Any) -> Proof:
    """Takes a proof's JSON, or that of a result, a job or a row with one. Raises ValueError."""
    endings = {"verdict", "outcome", "state"}
    while isinstance(data, dict) and "format" not in data and data.keys() & endings:
        said = data.get("verdict") or data.get("outcome") or data.get("state")
        is_lost = data.get("verdict", data.get("outcome", "unwinnable")) == "unwinnable"
        data = data.get("proof") or data.get("result")
        require(is_lost and data, f"it says {said!a}, and only `prove` of a lost game gives one")
    named, rules, table, choice = fields(data, "a proof", "format", "rules", "table", "set_aside")
    require(named == FORMAT, f"the format must be {FORMAT}")
    for option, value in zip(OPTIONS, fields(rules, "rules", *OPTIONS), strict=True):
        known = isinstance(value, str | bool) and value in OPTIONS[option]
        require(known, f"{option} must be one of {json.dumps(OPTIONS[option])}")
    columns, stock = fields(table, "the table", "columns", "stock")
    require(isinstance(columns, list) and len(columns) == 7, "a table has a list of 7 columns")
    columns = tuple(tuple(map(pile, fields(c, "a column", "down", "up"))) for c in columns)
    cards = [*pile(stock), *(card for down, up in columns for card in down + up)]
    for card, name in NAME.items():
        require(cards.count(card) < 2, f"{name} is there twice")
        require(card in cards or not LOWER[card] & sum(set(cards)), f"{name} is missing")
    for number, (down, up) in enumerate(columns, start=1):
        require(len(down) <= (2 if up else 0), f"column {number} has a card that must be face up")
    require(len(stock) in (31, 24, 17, 10, 3, 0), f"no stock has {len(stock)} cards")
    require(isinstance(choice, list) and len(choice) <= 6, "set_aside is up to 6 lists of cards")
    home = sum(NAME) - sum(cards) if rules["foundation_return"] else 0
    start = Position(columns, pile(stock), sum(cards), home)
    return Proof(rules, start, [sum(set(pile(names))) for names in choice])


def fields(value: Any, what: str, *names: str) -> list[Any]:
    exact = isinstance(value, dict) and set(value) == set(names)
    require(exact, f"{what} must be an object with just {', '.join(names)}")
    return [value[name] for name in names]


def pile(names: Any) -> Pile:
    require(isinstance(names, list), 'cards come in a list, as in ["TH", "4S"]')
    for name in names:
        require(isinstance(name, str) and name in CARD, f"{name!a:.40} is no card such as 'TH'")
    return tuple(CARD[name] for name in names)


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    require(len(dict(pairs)) == len(pairs), "a field is given twice")
    return dict(pairs)


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise ValueError(otherwise)


def ignore_the_rest(data: Any, _: Proof) -> None:
    if "format" not in data:
        print("What is beside the proof was ignored. `easthaven check` checks it.", file=sys.stderr)


def main(name: str) -> int:
    try:
        with open(0 if name == "-" else name, "rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as fault:
        print(f"no proof in {name!r}: {fault}", file=sys.stderr)
        return 2
    return report(content, name, ignore_the_rest, Proof.check)


def report(
    content: bytes,
    name: str,
    check_the_rest: Callable[[Any, Proof], None],
    check: Callable[[Proof], int],
) -> int:
    try:
        require(len(content) <= LARGEST_FILE, f"it is larger than {LARGEST_FILE:,} bytes")
        proof = read(data := json.loads(content, object_pairs_hook=without_repeats))
    except (ValueError, RecursionError) as fault:
        no_json = isinstance(fault, json.JSONDecodeError | UnicodeDecodeError | RecursionError)
        cause = f"it is not JSON ({fault}); use `prove --json` on one game" if no_json else fault
        print(f"no proof in {name!r}: {cause}", file=sys.stderr)
        return 2
    print("Rules:", ",".join(f"{option}={proof.rules[option]}".lower() for option in OPTIONS))
    print("Stock:", *(NAME[card] for card in proof.start.stock))
    for down, up in proof.start.columns:
        print(*(f"<{NAME[card]}>" for card in down), *[NAME[card] for card in up] or [":"])
    try:
        positions = check(proof)
        check_the_rest(data, proof)
        print(f"Proven: this table cannot be won. Positions visited: {positions:,}.")
    except (NotProven, MemoryError) as fault:
        print(f"Not proven: {str(fault) or 'the check ran out of memory'}.")
        return 1
    return 0


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] in ("-h", "--help"):
        print(__doc__, file=sys.stderr)
        sys.exit(2)
    sys.exit(main(sys.argv[1]))
