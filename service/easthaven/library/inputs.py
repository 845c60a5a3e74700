"""The arguments that the public functions share."""

from collections.abc import Mapping, Sequence
from operator import index
from typing import Any

from easthaven.analysis.games import ONE_START, Start
from easthaven.reading.cards import parse_deck
from easthaven.reading.moves import parse_moves
from easthaven.reading.tables import parse_table
from easthaven.rules.errors import InvalidInput, parse_whole
from easthaven.rules.game import GameRecord
from easthaven.rules.options import Rules, parse_rules
from easthaven.rules.seeds import parse_seed
from easthaven.solver.verdict import LARGEST_BUDGET

AnySeed = str | int
AnyRules = str | Rules | Mapping[str, object]
AnyMove = str | Mapping[str, object]
AnyMoves = Sequence[AnyMove]
AnyDeck = Sequence[str]
AnyTable = str | Mapping[str, Any]


def game_from(
    seed: object, deck: object, table: object, rules: object, moves: object
) -> GameRecord:
    if sum(start is not None for start in (seed, deck, table)) != 1:
        raise InvalidInput(ONE_START)
    start = Start(
        None if seed is None else parse_seed(exact(seed)),
        None if deck is None else parse_deck(deck),
        table=None if table is None else parse_table(table),
    )
    return GameRecord(start.first_table(), parse_rules(rules), parse_moves(moves))


def exact(seed: object) -> object:
    """Spells an integer seed as text, since Python keeps it exact however large it is."""
    # `isinstance` with `SupportsIndex` would take as long as dealing three decks.
    if hasattr(seed, "__index__") and not isinstance(seed, bool) and 0 <= index(seed) < 10**128:
        return str(index(seed))
    return seed


def budget_from(budget: object) -> int:
    return parse_whole(budget, 1, LARGEST_BUDGET, "budget")
