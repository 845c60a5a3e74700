"""Choosing a deal: a fresh one, a winnable one, or one of a grade.

A deal's grade says how often players who cannot see hidden cards win it.
"""

import secrets
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import assert_never

from easthaven.analysis.fair_play import play_out
from easthaven.analysis.games import Deal
from easthaven.player.hints import CAREFUL, Manner
from easthaven.rules.errors import InvalidInput
from easthaven.rules.options import DealRule, MoveRule, Rules, SpaceRule
from easthaven.rules.table import Table
from easthaven.solver.search import search
from easthaven.solver.verdict import WINNABLE, Verdict

EASY, MEDIUM, HARD = DIFFICULTIES = ("easy", "medium", "hard")

_HASTY = [Manner(effort=60, blur=blur, guesses=False) for blur in range(1, 6)]
_CARELESS = [Manner(effort=1, blur=blur, guesses=False) for blur in range(1, 7)]

_BUDGET = 20_000  # past this, another deal is the quicker way to a win


def _scale_for(move: MoveRule) -> tuple[list[Manner], int]:
    """Says who plays a deal's six games, and how many wins make it easy.

    One scale for all would leave no easy deals with `one_card` and no hard ones with `face_up`.
    """
    match move:
        case MoveRule.ONE_CARD:
            return [*_HASTY, CAREFUL], 2
        case MoveRule.RUNS:
            return [*_HASTY, CAREFUL], 5
        case MoveRule.FACE_UP:
            return _CARELESS, 6
        case _:
            assert_never(move)


def grades_under(rules: Rules) -> tuple[str, ...]:
    """Gives the grades that are common enough to find in time, as `benchmarks/grades.py` shows."""
    if (rules.move, rules.space) == (MoveRule.ONE_CARD, SpaceRule.KINGS):
        return (HARD,)
    match rules.deal:
        case DealRule.ANY_TIME | DealRule.KINGS_PLACED | DealRule.NO_SPACES:
            return DIFFICULTIES
        case DealRule.NO_MOVES:
            is_freest = (rules.move, rules.space) == (MoveRule.FACE_UP, SpaceRule.ANY)
            return (EASY,) if is_freest else DIFFICULTIES
        case _:
            assert_never(rules.deal)


def check_grade(difficulty: str | None, rules: Rules) -> None:
    if difficulty and difficulty not in grades_under(rules):
        raise InvalidInput(
            f"{difficulty} deals are too rare to find under these rules; ask for "
            f"{' or '.join(grades_under(rules))}"
        )


def effort_of_the_graders(rules: Rules) -> int:
    return _scale_for(rules.move)[0][0].effort


def grade_of(table: Table, rules: Rules, checkpoint: Callable[[], None]) -> str:
    """Gives the grade that a winnable table has."""
    return next(left[0] for left in _grades_left(table, rules, checkpoint) if len(left) == 1)


def has_grade(table: Table, rules: Rules, difficulty: str, checkpoint: Callable[[], None]) -> bool:
    """Plays only until the answer is sure. A deal has a grade only if it can also be won."""
    for left in _grades_left(table, rules, checkpoint):
        if difficulty not in left or len(left) == 1:
            break
    return difficulty in left


def _grades_left(table: Table, rules: Rules, checkpoint: Callable[[], None]) -> Iterator[list[str]]:
    """Plays the six games, and after each gives the grades that the table may still get."""
    manners, for_easy = _scale_for(rules.move)
    wins = 0
    for played, manner in enumerate(manners, start=1):
        checkpoint()
        wins += play_out(table, rules, manner)[0]
        totals = range(wins, wins + len(manners) - played + 1)
        yield list({EASY if total >= for_easy else MEDIUM if total else HARD for total in totals})


@dataclass(frozen=True)
class DealRequest:
    rules: Rules
    winnable: bool  # False is any deal, and not a lost one
    difficulty: str | None
    name: str | None


@dataclass(frozen=True)
class DealSearch:
    """The kind of winnable deal that a worker is to look for."""

    rules: Rules
    difficulty: str | None


@dataclass(frozen=True)
class ChosenDeal(Deal):
    rules: Rules
    winnable: bool | None  # None if it was not checked
    difficulty: str | None
    name: str | None


def random_seed() -> str:
    return secrets.token_hex(16)


def win_if_wanted(
    start: Table, wanted: DealSearch, checkpoint: Callable[[], None]
) -> Verdict | None:
    """Gives the deal's verdict, if it is a win and the deal has the grade that is asked for."""

    def is_of_the_grade() -> bool:
        grade = wanted.difficulty
        return grade is None or has_grade(start, wanted.rules, grade, checkpoint)

    # The test that most deals fail goes first, and with `one_card` nearly all of them are hard.
    grade_first = (wanted.difficulty, wanted.rules.move) != (HARD, MoveRule.ONE_CARD)
    if grade_first and not is_of_the_grade():
        return None
    verdict = search(start, wanted.rules, _BUDGET, checkpoint)
    return verdict if verdict.verdict == WINNABLE and (grade_first or is_of_the_grade()) else None
