"""Choosing a deal: a fresh one, a winnable one, or one of a grade."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from easthaven.analysis.ease import HARD, has_grade
from easthaven.analysis.games import Deal
from easthaven.rules.options import MoveRule, Rules
from easthaven.rules.table import Table
from easthaven.solver.search import search
from easthaven.solver.verdict import WINNABLE, Verdict

_BUDGET = 20_000  # past this, another deal is the quicker way to a win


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
