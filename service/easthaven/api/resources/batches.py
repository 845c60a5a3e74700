"""Many replays in one request."""

import json
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import wraps
from typing import Any, NoReturn

from flask import Response, g, jsonify, request
from marshmallow import ValidationError, fields

from easthaven import timeouts
from easthaven.analysis.games import replay
from easthaven.api.http.fields import TEXT, AnswerSchema, Described, Parsed, RequestSchema, about
from easthaven.api.http.limits import slot_for_a_batch, slot_for_a_costly_check
from easthaven.api.http.problems import MoveErrorSchema, Problem, problem_for
from easthaven.api.http.routing import (
    LARGEST_BODY,
    POSTS,
    Blueprint,
    StrictParser,
    given_twice,
    read_body,
)
from easthaven.api.http.sockets import watch_for_the_client
from easthaven.api.http.vocabularies import ref
from easthaven.api.resources.games import EXAMPLE_SEED, GameSchema, ReplaySchema
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.game import GameRecord

MOST_GAMES = 1000
LARGEST_BATCH = 2 * 2**20
# No game is begun after this. One that has begun may wait 2 s for a slot, and then search.
_SECONDS_FOR_A_BATCH = 15
_SECONDS_BETWEEN_PAUSES = 0.002

Row = dict[str, Any]
_ID_FORMS = TEXT, {"type": "integer"}


@dataclass(frozen=True)
class _Repeated:
    name: str

    def refuse(self) -> NoReturn:
        raise given_twice(self.name)


class _BatchParser(StrictParser):
    def value_of_a_repeated_field(self, name: str) -> object:
        """Only marks it, since it spoils no game but its own."""
        return _Repeated(name)


routes = Blueprint("batches", __name__, description="Many games in one request.")
routes.ARGUMENTS_PARSER = _BatchParser()


def _parse_id(value: object) -> object:
    if not isinstance(value, str) and not (type(value) is int and abs(value) < 10**100):
        raise InvalidInput("must be a string, or a whole number of up to 100 digits")
    return value


def _parse_games(games: object) -> list[object]:
    if isinstance(games, _Repeated):
        raise InvalidInput("is given twice")
    if not isinstance(games, list):
        raise InvalidInput(f"must be a list of games, not {quoted(games)}")
    if len(games) > MOST_GAMES:
        raise InvalidInput(f"too many games: {len(games):,}, where the limit is {MOST_GAMES:,}")
    return games


class BatchGameRequestSchema(GameSchema):
    id = Parsed(_parse_id, "Any label of yours, which comes back with the replay.", *_ID_FORMS)

    def build(self, id: object = None, **game: Any) -> Any:  # type: ignore[override]
        return super().build(**game).game()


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

    id = Described("As it was sent.", *_ID_FORMS, allow_none=True)
    error = fields.Nested(BatchErrorSchema, allow_none=True)

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.required = field_name in ("id", "valid", "error")


class BatchSchema(AnswerSchema):
    replays = fields.List(fields.Nested(BatchReplaySchema), **about("In the order of `games`."))


class _Costly(Exception):
    """It would take a long search to tell whether this game is lost."""


def _put_off() -> NoReturn:
    raise _Costly


def _not_replayed(code: str, message: str) -> Row:
    return {"valid": False, "error": {"code": code, "message": message}}


_READER = BatchGameRequestSchema()
_as_json = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, separators=(",", ":"), default=_Repeated.refuse
).encode
_NOT_CHECKED = _not_replayed("too_busy", "there was no time to check this game; send it again")


def _replays_of(given: list[object], has_time: Callable[[], bool]) -> list[Row]:
    """Takes the costly games last, so that they use no time that the others need."""
    rows = [_NOT_CHECKED] * len(given)
    costly: list[tuple[int, GameRecord]] = []
    for index in _in_turns(len(given), has_time):
        try:
            game = _read(given[index])
            rows[index] = replay(game, _put_off).as_dict()
        except ValidationError as fault:
            cause = re.sub("^body:", "a game", problem_for(fault).detail)
            rows[index] = _not_replayed("invalid_request", cause)
        except _Costly:
            costly.append((index, game))
    for index, game in costly:
        while rows[index] is _NOT_CHECKED and has_time():
            with suppress(Problem):  # no slot came free
                rows[index] = replay(game, slot_for_a_costly_check).as_dict()
            time.sleep(_SECONDS_BETWEEN_PAUSES)  # in which a waiting request can take the slot
    return [{"id": _id_of(game)} | row for game, row in zip(given, rows, strict=True)]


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


def _read(game: Any) -> GameRecord:
    try:
        size = len(_as_json(game))
    except RecursionError:
        raise ValidationError("may not be nested so deep") from None
    if size > LARGEST_BODY:
        raise ValidationError(f"may be {LARGEST_BODY // 1024} KiB at most")
    record: GameRecord = _READER.load(game)
    return record


def _id_of(game: object) -> object:
    with suppress(InvalidInput):
        return _parse_id(game.get("id")) if isinstance(game, dict) else None
    return None


def _in_a_slot(view: Callable[..., Response]) -> Callable[..., Response]:
    """The body is read first, so a slow client holds no slot. It is decoded only within one."""

    @wraps(view)
    def taking_a_slot() -> Response:
        read_body(request, LARGEST_BATCH)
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
_EXAMPLE = {"replays": _replays_of([*_EXAMPLE_REQUEST["games"]], lambda: True)}


@routes.post("/v1/replays/batch")
@routes.operation("replay_batch", *POSTS, "too_busy")
@routes.query()
@_in_a_slot
@routes.arguments(BatchRequestSchema(), example=_EXAMPLE_REQUEST)
@routes.response(200, BatchSchema, example=_EXAMPLE)
def post_batch(games: list[object]) -> Response:
    """Check up to 1,000 games, in up to 2 MiB

    The answer comes within 20 seconds. A game for which there was no time has the error `too_busy`.
    """
    is_wanted = watch_for_the_client()
    rows = _replays_of(games, lambda: time.monotonic() < g.deadline and is_wanted())
    # The schema would write the same, in more time than the replays have taken.
    return jsonify(replays=rows)
