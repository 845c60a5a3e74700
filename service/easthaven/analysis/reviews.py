"""Which move lost a game, and how well it was played given what its player could see."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, NamedTuple

from easthaven.player.hints import DIGITS_OF_ODDS, PLAYER_VERSION, Advice, advise, odds_after
from easthaven.rules.game import GameRecord
from easthaven.rules.options import Rules
from easthaven.rules.position import table_seen_in
from easthaven.rules.table import COLUMNS, Position, Table
from easthaven.solver.verdict import UNDECIDED, UNWINNABLE, WINNABLE, Verdict

STILL_WINNABLE, LOST_BY_A_MOVE, LOST_FROM_THE_START = _DECIDED = (
    "still_winnable",
    "lost_by_a_move",
    "lost_from_the_start",
)
REVIEW_OUTCOMES = (*_DECIDED, UNDECIDED)


@dataclass(frozen=True)
class FairStep:
    """`odds + luck - given_away` is the next step's `odds`."""

    index: int
    odds: float
    given_away: float
    best: list[str]
    luck: float


@dataclass(frozen=True)
class FairReview:
    steps: list[FairStep]
    odds_at_start: float
    luck: float
    given_away: float
    odds_now: float
    agreement: float | None  # None until a stretch has ended
    player_version: str = PLAYER_VERSION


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
    fair: FairReview | None = None

    def as_dict(self) -> dict[str, Any]:
        return {name: part for name, part in asdict(self).items() if name != "fair" or part}


def outcome_of(found: Review, game: GameRecord) -> str:
    if found.losing_move:
        return LOST_BY_A_MOVE
    if found.unwinnable_from == 0:
        return LOST_FROM_THE_START
    return STILL_WINNABLE if found.winnable_until == len(game.moves) else UNDECIDED


def review(
    game: GameRecord,
    judge: Callable[[Table], Verdict],
    checkpoint: Callable[[], None] = lambda: None,
    fair: bool = True,
) -> Review:
    """Judges the moves that stand. Its indexes and counts are of all the moves, undos included."""
    _, played = game.played_out()
    standing = [played.moves[index] for index in played.standing]
    found = _solvers_review(game, standing, judge)
    if fair:
        found = replace(found, fair=fair_review(game.start, game.rules, standing, checkpoint))
    return _renumbered(found, [*played.standing, len(played.moves)])


def _renumbered(found: Review, indexes: list[int]) -> Review:
    """`indexes` has the place of each standing move in the whole list, and then its length."""
    until, since, losing, fair = (
        found.winnable_until,
        found.unwinnable_from,
        found.losing_move,
        found.fair,
    )
    return Review(
        None if until is None else indexes[until],
        since and indexes[since - 1] + 1,
        losing and replace(losing, index=indexes[losing.index]),
        found.solution,
        fair and replace(fair, steps=[replace(s, index=indexes[s.index]) for s in fair.steps]),
    )


def _solvers_review(
    game: GameRecord, played: list[str], judge: Callable[[Table], Verdict]
) -> Review:
    """Finds the last winnable and the first lost table by halving, since a lost game stays lost."""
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


class _Stretch(NamedTuple):
    """A run of moves during which no new card is seen."""

    first_index: int
    before: Position
    moves: Sequence[str]
    shows_a_card: bool  # with its last move


def fair_review(
    start: Table, rules: Rules, moves: Sequence[str], checkpoint: Callable[[], None]
) -> FairReview:
    """Compares legal moves with the fair player's, one stretch at a time."""
    table, steps, agreed = start.copy(), [], []
    at_start = advice = advise(table.position(), rules)
    for stretch in _stretches(table, moves):
        checkpoint()
        before, advice = advice, advise(table.position(), rules)
        given_away = _given_away(stretch, rules, before, advice)
        luck = _rounded(advice.odds - before.odds + given_away)
        steps.append(FairStep(stretch.first_index, before.odds, given_away, before.moves, luck))
        if stretch.shows_a_card or table.won:
            agreed.append(
                _end_of(stretch.before, stretch.moves) == _end_of(stretch.before, before.moves)
            )
    return FairReview(
        steps,
        at_start.odds,
        _rounded(sum(step.luck for step in steps)),
        _rounded(sum(step.given_away for step in steps)),
        advice.odds,
        _rounded(sum(agreed) / len(agreed)) if agreed else None,
    )


def _stretches(table: Table, moves: Sequence[str]) -> Iterator[_Stretch]:
    """Plays each on the table before it is given."""
    first, before, unseen = 0, table.position(), table.unseen
    for count, move in enumerate(moves, start=1):
        table.apply(move)
        if (shows_a_card := table.unseen < unseen) or count == len(moves):
            yield _Stretch(first, before, moves[first:count], shows_a_card)
            first, before, unseen = count, table.position(), table.unseen


def _given_away(stretch: _Stretch, rules: Rules, before: Advice, after: Advice) -> float:
    """Gives the odds that a stretch cost. Doing better than the fair player counts as luck."""
    if stretch.moves == before.moves[: len(stretch.moves)]:
        return 0.0
    left = odds_after(stretch.before, rules, stretch.moves) if stretch.shows_a_card else after.odds
    return _rounded(max(0.0, before.odds - left))


def _end_of(before: Position, line: Sequence[str]) -> object:
    """Gives a value that is equal for lines which differ only in order, or in alike columns."""
    seen = table_seen_in(before).after(line)
    dealt_on_last = len(seen.stock) % COLUMNS
    return sorted(seen.columns[:dealt_on_last]), sorted(seen.columns[dealt_on_last:])


def _rounded(odds: float) -> float:
    # Adding 0.0 turns -0.0 into 0.0.
    return round(odds, DIGITS_OF_ODDS) + 0.0
