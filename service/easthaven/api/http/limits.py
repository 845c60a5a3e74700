"""How many slow or costly requests may be under way. docs/operating.md lists the limits."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial

from flask import request

from easthaven.api.http.context import Slots, caller_in, context, game_in_path
from easthaven.api.http.problems import Problem
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.stuck import is_stuck

_SHORTEST_WAIT = 0.25  # enough for a small job
# A refused player would only ask again, from the back of the line, and each try has its cost.
_PATIENCE_OF_A_HELD_GAME = 4


@contextmanager
def allowed_wait(seconds: float) -> Iterator[float]:
    with context().waits.one_for(caller_in(request.environ)) as has_a_slot:
        yield seconds if has_a_slot else min(seconds, _SHORTEST_WAIT)


@contextmanager
def slot_for_a_deal_search() -> Iterator[None]:
    with _slot_among(context().deal_searches, "searches for a deal"):
        yield


@contextmanager
def slot_for_a_costly_check(may_wait_long: bool = True) -> Iterator[None]:
    """A held game's requests first wait for each other, so it takes one place in its app's line."""
    what, game_id = "costly hints and checks for a lost game", game_in_path()
    patience = _PATIENCE_OF_A_HELD_GAME if game_id and may_wait_long else None
    with context().turn_of(game_id, patience) if game_id else nullcontext(True) as is_its_turn:
        if not is_its_turn:
            raise Problem("too_busy", "this game has a costly request at work; ask again shortly")
        with (
            _slot_among(context().line_for_checks, what),
            _slot_among(context().checks, what, patience),
        ):
            yield


@contextmanager
def slot_for_a_batch() -> Iterator[None]:
    what = "batches of replays"
    with _slot_among(context().line_for_batches, what), _slot_among(context().batches, what):
        yield


def is_stuck_if_a_slot_is_free(table: Table, rules: Rules, most_home: int) -> bool:
    """Never refuses, since a refusal could give away a card that has just been turned."""
    take_slot = partial(slot_for_a_costly_check, may_wait_long=False)  # The move is waiting too.
    try:
        return is_stuck(table, rules, most_home, take_slot)
    except Problem:
        return False


@contextmanager
def _slot_among(slots: Slots, what: str, patience: float | None = None) -> Iterator[None]:
    with slots.one_for(caller_in(request.environ), patience) as has_a_slot:
        if not has_a_slot:
            raise Problem("too_busy", f"too many {what} are under way; ask again shortly")
        yield
