"""What a request may hold or burn. docs/operating.md lists these limits."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import request

from easthaven.api.callers import caller_in
from easthaven.api.context import context
from easthaven.api.places import Places
from easthaven.api.problems import Problem
from easthaven.rules.options import Rules
from easthaven.rules.table import Table
from easthaven.solver.stuck import is_stuck

_SHORTEST_WAIT = 0.25  # enough for a small job


@contextmanager
def allowed_wait(seconds: float) -> Iterator[float]:
    with context().waits.one_for(caller_in(request.environ)) as has_a_place:
        yield seconds if has_a_place else min(seconds, _SHORTEST_WAIT)


@contextmanager
def room_for_a_deal_search() -> Iterator[None]:
    with _place_among(context().deal_searches, "searches for a deal"):
        yield


@contextmanager
def room_for_a_costly_check() -> Iterator[None]:
    what = "costly hints and checks for a lost game"
    with _place_among(context().line_for_checks, what), _place_among(context().checks, what):
        yield


def is_stuck_if_there_is_room(table: Table, rules: Rules, most_home: int) -> bool:
    """Never refuses. Whether the check is costly may depend on a card that has just been turned."""
    try:
        return is_stuck(table, rules, most_home, room_for_a_costly_check)
    except Problem:
        return False


@contextmanager
def _place_among(places: Places, what: str) -> Iterator[None]:
    with places.one_for(caller_in(request.environ)) as has_a_place:
        if not has_a_place:
            raise Problem("too_busy", f"too many {what} are under way; ask again shortly")
        yield
