"""One game among many, whether it came in a request or in a file. Its faults spoil no other."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

from easthaven.analysis.games import ONE_START, GameRequest, replay
from easthaven.reading.batches import Entry
from easthaven.reading.cards import parse_deck
from easthaven.reading.moves import parse_moves
from easthaven.reading.tables import parse_table
from easthaven.rules.errors import IllegalMove, InvalidInput
from easthaven.rules.options import Rules, parse_rules
from easthaven.rules.seeds import parse_seed
from easthaven.solver.cost import TakeSlot

UNREADABLE = "invalid_request"

_PARSERS: dict[str, Callable[[Any], Any]] = {
    "seed": parse_seed,
    "deck": parse_deck,
    "table": parse_table,
    "rules": parse_rules,
    "moves": parse_moves,
}


def game_in(entry: Entry, rules: Rules) -> GameRequest:
    """Raises InvalidInput. The rules are for a game that has none of its own."""
    if entry.fault:
        raise InvalidInput(entry.fault)
    if len(entry.game.keys() & {"seed", "deck", "table"}) != 1:
        raise InvalidInput(ONE_START)
    fields: dict[str, Any] = {"rules": rules}
    for name, value in entry.game.items():
        try:
            fields[name] = _PARSERS[name](value)
        except InvalidInput as fault:
            raise fault.within(name) from None
    return GameRequest(**fields)


def replayed(entry: Entry, rules: Rules, take_slot: TakeSlot = nullcontext) -> dict[str, Any]:
    """Gives the game's replay in the API's form, without its `id`."""
    try:
        game = game_in(entry, rules).game()
    except InvalidInput as fault:
        return {"valid": False, "error": error_for(fault)}
    return replay(game, take_slot).as_dict()


def error_for(fault: InvalidInput | IllegalMove) -> dict[str, Any]:
    if isinstance(fault, IllegalMove):
        return fault.as_dict()
    field = ".".join(map(str, fault.path))
    return {"code": UNREADABLE, "message": f"{field}: {fault.message}" if field else fault.message}
