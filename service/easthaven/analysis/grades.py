"""How hard a deal is, by how often the fair player wins it."""

from collections.abc import Callable
from typing import assert_never

from easthaven.analysis.fair_play import play_out
from easthaven.player.hints import CAREFUL, Manner
from easthaven.rules.options import MoveRule, Rules
from easthaven.rules.table import Table

DIFFICULTIES = ("easy", "medium", "hard")

_HASTY = [Manner(effort=60, blur=blur) for blur in range(1, 6)]
_CARELESS = [Manner(effort=1, blur=blur) for blur in range(1, 7)]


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


def has_grade(table: Table, rules: Rules, difficulty: str, checkpoint: Callable[[], None]) -> bool:
    """Plays only until the answer is sure. A deal has a grade only if it can also be won."""
    manners, for_easy = _scale_for(rules.move)
    least, most = {"easy": (for_easy, 6), "medium": (1, for_easy - 1), "hard": (0, 0)}[difficulty]
    wins = 0
    for played, manner in enumerate(manners, start=1):
        checkpoint()
        wins += play_out(table, rules, manner)[0]
        if wins > most or wins + len(manners) - played < least:
            return False
    return True
