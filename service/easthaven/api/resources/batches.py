"""Many replays in one request."""

import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from typing import Any, NoReturn

from flask import Response, g, request
from marshmallow import fields

from easthaven import timeouts
from easthaven.analysis.batches import replayed
from easthaven.api.http.fields import TEXT, AnswerSchema, Described, Parsed, RequestSchema, about
from easthaven.api.http.limits import slot_for_a_batch, slot_for_a_costly_check
from easthaven.api.http.problems import MoveErrorSchema, Problem
from easthaven.api.http.routing import (
    LARGEST_BODY_OF_GAMES,
    POSTS,
    Blueprint,
    GamesParser,
    read_body,
)
from easthaven.api.http.sockets import watch_for_the_client
from easthaven.api.http.vocabularies import ref
from easthaven.api.resources.game_schemas import EXAMPLE_SEED, GameSchema
from easthaven.api.resources.replays import ReplaySchema
from easthaven.api.resources.rules import DEFAULT_RULES
from easthaven.reading.batches import game_as_sent
from easthaven.reading.verbatim import Verbatim, as_json
from easthaven.rules.errors import InvalidInput, quoted

MOST_GAMES = 1000
# No game is begun after this. One that has begun may wait 2 s for a slot, and then search.
_SECONDS_FOR_A_BATCH = 15
_SECONDS_BETWEEN_PAUSES = 0.002

Row = dict[str, Any]

routes = Blueprint("batches", __name__, description="Many games in one request.")
routes.ARGUMENTS_PARSER = GamesParser()


def id_field(description: str, **options: Any) -> Described:
    any_json = [TEXT, {"type": "integer"}, {}]
    return Described(description, *any_json, allow_none=True, **options)


def _parse_games(games: object) -> list[object]:
    if not isinstance(games, list):
        raise InvalidInput(f"must be a list of games, not {quoted(games)}")
    if len(games) > MOST_GAMES:
        raise InvalidInput(f"too many games: {len(games):,}, where the limit is {MOST_GAMES:,}")
    return games


class BatchGameRequestSchema(GameSchema):
    """`game_as_sent` reads this, so it is only described here."""

    id = id_field("Any label of yours, which comes back as it was written.")


class BatchRequestSchema(RequestSchema):
    games = Parsed(
        _parse_games,
        "A fault in one of them is reported in its place, and the others are still checked.",
        {"type": "array", "items": ref("BatchGameRequest"), "maxItems": MOST_GAMES},
        required=True,
    )

    def build(self, games: list[object]) -> list[object]:
        return games


class BatchErrorSchema(MoveErrorSchema):
    code = Described(  # type: ignore[assignment]
        "An illegal move's code. Or else `invalid_request`, for a game that cannot be read, or "
        "`too_busy`, for one that was not checked and can be sent again.",
        ref("MoveErrorCode"),
        TEXT,
        required=True,
    )

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = field_name in ("code", "message")


class BatchReplaySchema(ReplaySchema):
    """A game that was not replayed has only `id`, `valid` and `error`."""

    id = id_field("As it was sent.")
    error = fields.Nested(BatchErrorSchema, allow_none=True)

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = field_name in ("id", "valid", "error")


class BatchSchema(AnswerSchema):
    replays = fields.List(fields.Nested(BatchReplaySchema), **about("In the order of `games`."))


class _Costly(Exception):
    """It would take a long search to tell whether this game is lost."""


def _put_off() -> NoReturn:
    raise _Costly


_NO_TIME = "there was no time to check this game; send it again"
_NOT_CHECKED: Row = {"valid": False, "error": {"code": "too_busy", "message": _NO_TIME}}


def _replays_of(given: list[object], has_time: Callable[[], bool]) -> list[Row]:
    """Takes the costly games last, so that they use no time that the others need."""
    entries = [game_as_sent(given[index]) for index in _in_turns(len(given), lambda: True)]
    rows = [_NOT_CHECKED] * len(entries)
    costly = []
    for index in _in_turns(len(entries), has_time):
        try:
            rows[index] = replayed(entries[index], DEFAULT_RULES, _put_off)
        except _Costly:
            costly.append(index)
    for index in costly:
        while rows[index] is _NOT_CHECKED and has_time():
            with suppress(Problem):  # no slot came free
                rows[index] = replayed(entries[index], DEFAULT_RULES, slot_for_a_costly_check)
            time.sleep(_SECONDS_BETWEEN_PAUSES)  # in which a waiting request can take the slot
    return [{"id": entry.id} | row for entry, row in zip(entries, rows, strict=True)]


def _in_turns(count: int, has_time: Callable[[], bool]) -> Iterator[int]:
    """Counts up, and pauses often so that the threads of other requests can run."""
    paused = time.monotonic()
    for index in range(count):
        if time.monotonic() - paused > _SECONDS_BETWEEN_PAUSES:
            time.sleep(0)
            if not has_time():
                return
            paused = time.monotonic()
        yield index


def _in_a_slot(view: Callable[..., Response]) -> Callable[..., Response]:
    """The body is read first, so a slow client holds no slot. It is decoded only within one."""

    @wraps(view)
    def taking_a_slot() -> Response:
        read_body(request, LARGEST_BODY_OF_GAMES)
        g.deadline = time.monotonic() + timeouts.seconds("FOR_A_BATCH", _SECONDS_FOR_A_BATCH)
        with slot_for_a_batch():
            return view()

    return taking_a_slot


_EXAMPLE_REQUEST = {
    "games": [
        {"id": "game-17", "seed": EXAMPLE_SEED, "rules": "open", "moves": ["2C-2", "deal"]},
        {"id": "game-18", "seed": EXAMPLE_SEED, "moves": ["banana"]},
    ]
}


@routes.post("/v1/replays/batch")
@routes.operation("replay_batch", *POSTS, "too_busy")
@routes.query()
@_in_a_slot
@routes.arguments(BatchRequestSchema(), example=_EXAMPLE_REQUEST)
@routes.response(200, BatchSchema)
def post_batch(games: list[object]) -> Response:
    """Check up to 1,000 games, in up to 2 MiB

    The answer comes within 20 seconds. A game for which there was no time has the error `too_busy`.
    """
    is_wanted = watch_for_the_client()
    rows = _replays_of(games, lambda: time.monotonic() < g.deadline and is_wanted())
    # The schema would write the same, in more time than the replays have taken.
    answer = as_json({"replays": [Verbatim(as_json(row)) for row in rows]})
    return Response(answer, mimetype="application/json")
