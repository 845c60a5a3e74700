"""Games that the service holds."""

from typing import Any

from flask import request, url_for
from marshmallow import ValidationError

from easthaven.analysis import games
from easthaven.analysis.held_games import HeldGame, Referee, require_a_right_to_a_hint
from easthaven.analysis.requests import Start
from easthaven.api import game_examples as examples
from easthaven.api.access import open_to_a_token, require_keys
from easthaven.api.context import context
from easthaven.api.deals import seed_for
from easthaven.api.limits import is_stuck_if_there_is_room, room_for_a_costly_check
from easthaven.api.problems import NOT_TO_BE_CACHED
from easthaven.api.routing import POSTS, READS, Blueprint
from easthaven.api.schemas.games import GivenStartSchema
from easthaven.api.schemas.held_games import (
    ErasedSchema,
    ErasureQuerySchema,
    GameListQuerySchema,
    GameListSchema,
    HeldGameSchema,
    MovesRequestSchema,
    NewGameRequestSchema,
    OpenedGameSchema,
    VersionRequestSchema,
    summary_of,
    view_of,
    written_bookmark,
)
from easthaven.api.schemas.hints import HintSchema
from easthaven.app.held_games import HeldGames, NewGame
from easthaven.rules.notation import Move
from easthaven.store.game_lists import Bookmark

routes = Blueprint("held_games", __name__, description="Games whose results can be believed.")

_PATH = "/v1/games"
_ONE = f"{_PATH}/<game_id>"
_ID_IN_PATH = [{"in": "path", "name": "game_id", "schema": {"type": "string"}}]
_LOCATION = {"Location": {"description": "The game's address.", "schema": {"type": "string"}}}
_CHANGES = (*POSTS, "not_found", "stale_version", "game_over", "store_unavailable")
_TOKEN_OR_KEY: list[dict[str, list[str]]] = [{"token": []}, {"key": []}]

Answer = tuple[Any, dict[str, str]]


def held_games() -> HeldGames:
    shared = context()
    return HeldGames(shared.data, shared.settings.game_days, is_stuck_if_there_is_room)


def _sample(game: HeldGame) -> Any:
    return HeldGameSchema().dump(view_of(game))


_OPENED = OpenedGameSchema().dump(view_of(examples.NEW) | {"token": examples.TOKEN})


@routes.post(_PATH)
@routes.operation(
    "start_game",
    *POSTS,
    "already_played",
    "other_terms",
    "queue_full",
    "too_busy",
    "store_unavailable",
    "deal_not_ready",
)
@routes.query()
@routes.arguments(NewGameRequestSchema(), example=examples.REQUEST)
@routes.response(201, OpenedGameSchema, headers=_LOCATION, example=_OPENED)
@routes.alt_response(
    200,
    schema=OpenedGameSchema,
    description="The player's attempt at this named deal, with another token.",
    headers=_LOCATION,
    example=_OPENED,
    success=True,
)
def start_game(asked: NewGame) -> tuple[Any, int, dict[str, str]]:
    """Start a game, or resume a player's attempt at a named deal"""
    game, token, is_new = held_games().start(asked, seed_for)
    headers = NOT_TO_BE_CACHED | {"Location": url_for(".get_game", game_id=game.id)}
    return view_of(game) | {"token": token}, 201 if is_new else 200, headers


@routes.get(_PATH)
@routes.operation(
    "list_games", "unauthorized", "keys_not_set", "invalid_request", "store_unavailable"
)
@routes.query(GameListQuerySchema)
@routes.response(
    200,
    GameListSchema,
    example=GameListSchema().dump({"games": [summary_of(examples.NEW)], "next": None}),
)
def list_games(bookmark: Bookmark, limit: int) -> Answer:
    """List a named deal's standings, or a player's games

    Nothing in the answer gives away the name or a card, so it can be shown to all.
    """
    if not bookmark.name:
        require_keys("games are listed by player alone", "anyone could follow any player")
    found, rest = held_games().page(bookmark, limit)
    following = rest and f"{_PATH}?limit={limit}&after={written_bookmark(rest)}"
    return {"games": list(map(summary_of, found)), "next": following}, NOT_TO_BE_CACHED


@routes.delete(_PATH)
@routes.operation(
    "erase_games",
    "unauthorized",
    "origin_not_allowed",
    "keys_not_set",
    "invalid_request",
    "store_unavailable",
)
@routes.query(ErasureQuerySchema)
@routes.response(200, ErasedSchema, example={"erased": 1})
def erase_games(bookmark: Bookmark) -> Answer:
    """Erase a player's games

    Their tokens and their places in lists go with them. The player's attempts stay spent.
    """
    require_keys("games are erased", "anyone could erase anyone's")
    # A name in a body would be passed over, and the games of every contest would go.
    if request.content_length or "Transfer-Encoding" in request.headers:
        raise ValidationError("this route takes no body: its fields go in the query")
    return {"erased": context().data.games.erase(bookmark)}, NOT_TO_BE_CACHED


@routes.get(_ONE, parameters=_ID_IN_PATH)
@open_to_a_token
@routes.operation("get_game", *READS, "store_unavailable", security=_TOKEN_OR_KEY)
@routes.response(200, HeldGameSchema, example=_sample(examples.NEW))
def get_game(game_id: str) -> Answer:
    """Read a game"""
    return view_of(held_games().find(game_id)), NOT_TO_BE_CACHED


@routes.post(f"{_ONE}/moves", parameters=_ID_IN_PATH)
@open_to_a_token
@routes.operation("play_moves", *_CHANGES, security=_TOKEN_OR_KEY)
@routes.query()
@routes.arguments(MovesRequestSchema(), example=examples.MOVES_REQUEST)
@routes.response(200, HeldGameSchema, example=_sample(examples.MOVED))
def play_moves(asked: tuple[int, list[Move]], game_id: str) -> Answer:
    """Play moves

    An illegal one is reported in `error`, and those before it stand. It is safe to send a request
    again.
    """
    outcome = held_games().change(game_id, lambda referee, game: referee.move(game, *asked))
    return view_of(*outcome), NOT_TO_BE_CACHED


@routes.post(f"{_ONE}/undo", parameters=_ID_IN_PATH)
@open_to_a_token
@routes.operation("undo_move", *_CHANGES, "not_allowed", "nothing_to_undo", security=_TOKEN_OR_KEY)
@routes.query()
@routes.arguments(VersionRequestSchema(), example={"version": examples.MOVED.version})
@routes.response(200, HeldGameSchema, example=_sample(examples.UNDONE))
def undo_move(version: int, game_id: str) -> Answer:
    """Take back the last move"""
    outcome = held_games().change(game_id, lambda referee, game: referee.undo(game, version))
    return view_of(*outcome), NOT_TO_BE_CACHED


@routes.post(f"{_ONE}/hints", parameters=_ID_IN_PATH)
@open_to_a_token
@routes.operation("hint_in_game", *_CHANGES, "not_allowed", "too_busy", security=_TOKEN_OR_KEY)
@routes.query()
@routes.arguments(VersionRequestSchema(), example={"version": examples.UNDONE.version})
@routes.response(200, HintSchema, example=HintSchema().dump(examples.HINT))
def hint_in_game(version: int, game_id: str) -> Answer:
    """Get the fair player's next line, which is counted"""
    found = held_games().find(game_id)
    require_a_right_to_a_hint(found, version)
    position, rules = found.now().table.position(), found.terms.rules
    # The hint comes first, so that one which is refused is not counted.
    hint = games.hint(position, rules, room_for_a_costly_check)
    held_games().change(game_id, lambda referee, game: referee.count_hint(game, version))
    return hint, NOT_TO_BE_CACHED


@routes.delete(_ONE, parameters=_ID_IN_PATH)
@open_to_a_token
@routes.operation(
    "resign_game", *READS, "origin_not_allowed", "store_unavailable", security=_TOKEN_OR_KEY
)
@routes.response(200, HeldGameSchema, example=_sample(examples.RESIGNED))
def resign_game(game_id: str) -> Answer:
    """Resign, unless the game is won"""
    return view_of(*held_games().change(game_id, Referee.resign)), NOT_TO_BE_CACHED


@routes.get(f"{_ONE}/deal", parameters=_ID_IN_PATH)
@routes.operation("get_deal_of_game", *READS, "keys_not_set", "store_unavailable")
@routes.response(200, GivenStartSchema, example=GivenStartSchema().dump(examples.NEW.start))
def get_deal_of_game(game_id: str) -> tuple[Start, dict[str, str]]:
    """Get the seed, deck or table from which a game started"""
    require_keys("a game's deal is given", "anyone with its id could read its cards")
    return held_games().find(game_id).start, NOT_TO_BE_CACHED
