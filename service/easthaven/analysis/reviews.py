"""Which move lost a game, and how well it was played."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

from easthaven.analysis.fair_review import FairReview, fair_review
from easthaven.rules.game import GameRecord
from easthaven.rules.table import Table
from easthaven.solver.verdict import UNWINNABLE, WINNABLE, Verdict


@dataclass(frozen=True)
class LosingMove:
    index: int
    move: str


@dataclass(frozen=True)
class Review:
    """The two counts are of moves. Each field is None where nothing is proven."""

    winnable_until: int | None
    unwinnable_from: int | None
    losing_move: LosingMove | None
    solution: list[str] | None
    fair: FairReview | None = None  # None only in a review that was stored by commit 708f581

    def as_dict(self) -> dict[str, Any]:
        return asdict(self)


def review(
    game: GameRecord,
    judge: Callable[[Table], Verdict],
    checkpoint: Callable[[], None] = lambda: None,
) -> Review:
    _, played = game.played_out()
    with_hindsight = _solvers_review(game, played, judge)
    return replace(with_hindsight, fair=fair_review(game.start, game.rules, played, checkpoint))


def _solvers_review(
    game: GameRecord, played: list[str], judge: Callable[[Table], Verdict]
) -> Review:
    """A game once lost stays lost, so both ends of the doubtful stretch are found by halving."""
    verdicts: dict[int, Verdict] = {}

    def after(moves: int) -> str:
        if moves not in verdicts:
            verdicts[moves] = judge(replace(game, moves=played[:moves]).table())
        return verdicts[moves].verdict

    def proven(kind: str) -> list[int]:
        return [moves for moves, verdict in verdicts.items() if verdict.verdict == kind]

    def halve(is_past: Callable[[int], bool]) -> None:
        first = max(proven(WINNABLE), default=-1) + 1
        stop = min(proven(UNWINNABLE), default=len(played) + 1)
        bisect_left(range(first, stop), True, key=is_past)

    if after(len(played)) != WINNABLE:
        halve(lambda moves: after(moves) == UNWINNABLE)
        halve(lambda moves: after(moves) != WINNABLE)

    until, since = max(proven(WINNABLE), default=None), min(proven(UNWINNABLE), default=None)
    if until is None:
        return Review(None, since, None, None)
    losing = LosingMove(until, played[until]) if since == until + 1 else None
    return Review(until, since, losing, verdicts[until].solution)
