"""How well a game was played, judged only by what its player could see."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from easthaven.player.hints import DIGITS_OF_ODDS, PLAYER_VERSION, Advice, advise, odds_after
from easthaven.rules.options import Rules
from easthaven.rules.position import table_seen_in
from easthaven.rules.table import COLUMNS, Position, Table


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


class _Stretch(NamedTuple):
    """Moves between which no new card is seen."""

    first_index: int
    before: Position
    moves: Sequence[str]
    shows_a_card: bool  # with its last move


def fair_review(
    start: Table, rules: Rules, moves: Sequence[str], checkpoint: Callable[[], None]
) -> FairReview:
    """The moves must be legal."""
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
    first, before, unseen = 0, table.position(), _unseen_on(table)
    for count, move in enumerate(moves, start=1):
        table.apply(move)
        if (shows_a_card := _unseen_on(table) < unseen) or count == len(moves):
            yield _Stretch(first, before, moves[first:count], shows_a_card)
            first, before, unseen = count, table.position(), _unseen_on(table)


def _unseen_on(table: Table) -> int:
    return len(table.stock) + sum(table.hidden)


def _given_away(stretch: _Stretch, rules: Rules, before: Advice, after: Advice) -> float:
    """Never below 0: a way that the fair player missed, and would have liked, counts as luck."""
    if stretch.moves == before.moves[: len(stretch.moves)]:
        return 0.0
    left = odds_after(stretch.before, rules, stretch.moves) if stretch.shows_a_card else after.odds
    return _rounded(max(0.0, before.odds - left))


def _end_of(before: Position, line: Sequence[str]) -> object:
    """The same for lines that differ only in their order, or in which of alike columns they use."""
    seen = table_seen_in(before)
    for move in line:
        seen.apply(move)
    dealt_on_last = len(seen.stock) % COLUMNS
    return sorted(seen.columns[:dealt_on_last]), sorted(seen.columns[dealt_on_last:])


def _rounded(odds: float) -> float:
    # Adding 0.0 turns -0.0 into 0.0.
    return round(odds, DIGITS_OF_ODDS) + 0.0
