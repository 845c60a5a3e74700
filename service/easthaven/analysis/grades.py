"""How hard a deal is, by how often the fair player wins it."""

from collections.abc import Callable
from typing import assert_never

from easthaven.analysis.fair_play import play_out
from easthaven.player.hints import CAREFUL, Manner
from easthaven.rules.errors import InvalidInput
from easthaven.rules.options import DealRule, MoveRule, Rules, SpaceRule
from easthaven.rules.table import Table

EASY, MEDIUM, HARD = DIFFICULTIES = ("easy", "medium", "hard")

_HASTY = [Manner(effort=60, blur=blur, guesses=False) for blur in range(1, 6)]
_CARELESS = [Manner(effort=1, blur=blur, guesses=False) for blur in range(1, 7)]


def _scale_for(move: MoveRule) -> tuple[list[Manner], int]:
    """Who plays the six games, and how many wins make a deal easy.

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
    """Those that are common enough to be found in time, as `benchmarks/grades.py` shows."""
    if (rules.move, rules.space) == (MoveRule.ONE_CARD, SpaceRule.KINGS):
        return (HARD,)
    if (rules.move, rules.space, rules.deal) == (
        MoveRule.FACE_UP,
        SpaceRule.ANY,
        DealRule.NO_MOVES,
    ):
        return (EASY,)
    return DIFFICULTIES


def check_grade(difficulty: str | None, rules: Rules) -> None:
    if difficulty and difficulty not in grades_under(rules):
        raise InvalidInput(
            f"{difficulty} deals are too rare to find under these rules; ask for "
            f"{' or '.join(grades_under(rules))}"
        )


def has_grade(table: Table, rules: Rules, difficulty: str, checkpoint: Callable[[], None]) -> bool:
    """Plays only until the answer is sure. A deal has a grade only if it can also be won."""
    manners, for_easy = _scale_for(rules.move)
    least, most = {EASY: (for_easy, 6), MEDIUM: (1, for_easy - 1), HARD: (0, 0)}[difficulty]
    wins = 0
    for played, manner in enumerate(manners, start=1):
        checkpoint()
        wins += play_out(table, rules, manner)[0]
        if wins > most or wins + len(manners) - played < least:
            return False
    return True
