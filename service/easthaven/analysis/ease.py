"""A game's ease, which says how often players who cannot see hidden cards win it, and its grade."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, assert_never

from easthaven.player import crowd
from easthaven.player.choosing import chance_of, look_ahead
from easthaven.player.networks import network_for
from easthaven.rules.errors import InvalidInput
from easthaven.rules.options import MoveRule, Rules, SpaceRule
from easthaven.rules.position import table_seen_in
from easthaven.rules.table import Table
from easthaven.solver.cost import CHEAP_POSITIONS
from easthaven.solver.encoding import layout_of, move_names
from easthaven.solver.search import glance_at

EASY, MEDIUM, HARD = DIFFICULTIES = ("easy", "medium", "hard")

_DIGITS = 6
_CASUAL_PLAYERS, _HASTY_PLAYERS = 128, 3
_WEIGHT_OF_THE_HASTY = 0.2  # together
# So few players would give many deals the same ease. Their own odds tell those apart.
_WEIGHT_OF_THE_ODDS = 0.1
_CHOICES_IN_A_WIN = 19  # one for each face-down card and each deal


class Scale(NamedTuple):
    medium_from: float  # the least ease of that grade
    easy_from: float
    effort: int  # the positions that a hasty player searches, once it has some line


def ease_of(table: Table, rules: Rules, checkpoint: Callable[[], None]) -> float:
    *_, (ease, _) = _bounds_on_the_ease(table, rules, checkpoint)
    return ease


def ease_as_text(ease: float) -> str:
    """Uses no exponent, since not every program sorts 5e-05 as a number."""
    return f"{ease:.{_DIGITS}f}"


def grade_for(ease: float, rules: Rules) -> str:
    scale = scale_for(rules)
    return EASY if ease >= scale.easy_from else MEDIUM if ease >= scale.medium_from else HARD


def has_grade(table: Table, rules: Rules, grade: str, checkpoint: Callable[[], None]) -> bool:
    """Plays only until the answer is sure. A deal has a grade only if it can also be won."""
    for bounds in _bounds_on_the_ease(table, rules, checkpoint):
        hardest, easiest = (DIFFICULTIES.index(grade_for(bound, rules)) for bound in bounds)
        if grade not in (left := DIFFICULTIES[easiest : hardest + 1]) or len(left) == 1:
            break
    return grade in left


def scale_for(rules: Rules) -> Scale:
    """One scale would leave no easy deals with `one_card`, and no hard ones with `face_up`."""
    match rules.move:
        case MoveRule.ONE_CARD:
            return Scale(medium_from=0.001, easy_from=0.05, effort=60)
        case MoveRule.RUNS:
            return Scale(medium_from=0.02, easy_from=0.5, effort=60)
        case MoveRule.FACE_UP:
            return Scale(medium_from=0.95, easy_from=0.99, effort=1)
        case _:
            assert_never(rules.move)


def grades_under(rules: Rules) -> tuple[str, ...]:
    """Gives the grades that are common enough to find in time, as `benchmarks/grades.py` shows."""
    wins_are_rare = (rules.move, rules.space) == (MoveRule.ONE_CARD, SpaceRule.KINGS)
    return (HARD,) if wins_are_rare else DIFFICULTIES


def check_grade(difficulty: str | None, rules: Rules) -> None:
    if difficulty and difficulty not in grades_under(rules):
        raise InvalidInput(
            f"{difficulty} deals are too rare to find under these rules; ask for "
            f"{' or '.join(grades_under(rules))}"
        )


def _bounds_on_the_ease(
    table: Table, rules: Rules, checkpoint: Callable[[], None]
) -> Iterator[tuple[float, float]]:
    """Gives the least and the most that it can be as the players finish, until those are equal."""
    wins = crowd.wins_among(_CASUAL_PLAYERS, layout_of(table, rules))
    least = (1 - _WEIGHT_OF_THE_HASTY) * wins / _CASUAL_PLAYERS
    weight = _WEIGHT_OF_THE_HASTY / _HASTY_PLAYERS
    for still_to_play in range(_HASTY_PLAYERS, -1, -1):
        yield round(least, _DIGITS), round(least + weight * still_to_play, _DIGITS)
        if still_to_play:
            checkpoint()
            least += weight * _hasty_game(table, rules, blur=still_to_play)


def _hasty_game(table: Table, rules: Rules, blur: int) -> float:
    """Gives nearly 1 for a win and nearly 0 for a loss. Each blur makes a different player."""
    odds, network = [], network_for(rules)
    while table.unseen:
        seen = table_seen_in(table.position())
        ahead = look_ahead(seen, rules, network, scale_for(rules).effort, CHEAP_POSITIONS)
        if (way := ahead.best_way(blur)) is None:
            break
        odds.append(chance_of(ahead.log_odds(way)))
        table = table.after(move_names(ahead.line(way)))
    won = bool(not table.unseen and glance_at(table, rules, CHEAP_POSITIONS)[0])
    return won + _WEIGHT_OF_THE_ODDS * sum(each - won for each in odds) / _CHOICES_IN_A_WIN
