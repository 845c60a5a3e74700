"""Games that the service holds, and their standings."""

from functools import partial
from typing import Any

from flask import request, url_for
from marshmallow import ValidationError

from easthaven.analysis import games
from easthaven.analysis.games import Start
from easthaven.api.http.access import open_to_a_token, require_keys
from easthaven.api.http.context import context
from easthaven.api.http.idempotency import REPLAYED_IN_THE_DOCUMENT, once
from easthaven.api.http.limits import is_stuck_if_a_slot_is_free, slot_for_a_costly_check
from easthaven.api.http.problems import NOT_TO_BE_CACHED
from easthaven.api.http.routing import POSTS, READS, Blueprint
from easthaven.api.resources.deals import PROBLEMS_OF_CHOOSING, seed_for
from easthaven.api.resources.game_list_schemas import (
    ErasedSchema,
    ErasureQuerySchema,
    GameListQuerySchema,
    GameListSchema,
    list_of,
)
from easthaven.api.resources.game_schemas import EXAMPLE_SEED, GivenStartSchema
from easthaven.api.resources.held_game_schemas import (
    HeldGameSchema,
    MovesRequestSchema,
    NewGameRequestSchema,
    OpenedGameSchema,
    UndoRequestSchema,
    VersionRequestSchema,
    view_of,
)
from easthaven.api.resources.hints import HintSchema
from easthaven.contests.held_games import HeldGames, NewGame
from easthaven.contests.lists import Bookmark
from easthaven.contests.pages import FeedPlace
from easthaven.contests.referee import Referee, require_a_right_to_a_hint
from easthaven.rules.notation import Move

_EXAMPLE = {"seed": EXAMPLE_SEED, "player": "player-17", "undo": True, "hints": True}

routes = Blueprint("held_games", __name__, description="Games whose results can be believed.")

_PATH = "/v1/games"
_ONE = f"{_PATH}/<game_id>"
_ID_IN_PATH = [{"in": "path", "name": "game_id", "schema": {"type": "string"}}]
_LOCATION = {"Location": {"description": "The game's address.", "schema": {"type": "string"}}}
_HEADERS = _LOCATION | REPLAYED_IN_THE_DOCUMENT
_CHANGES = (*POSTS, "not_found", "stale_version", "game_over", "store_unavailable")
_TOKEN_OR_KEY: list[dict[str, list[str]]] = [{"token": []}, {"key": []}]

Reply = tuple[Any, dict[str, str]]


def held_games() -> HeldGames:
    shared = context()
    return HeldGames(shared.app.games, shared.settings.game_days, is_stuck_if_a_slot_is_free)


@routes.post(_PATH)
@routes.operation(
    "start_game",
    *POSTS,
    "not_found",
    "already_played",
    "other_terms",
    "contest_closed",
    *PROBLEMS_OF_CHOOSING,
)
@routes.query()
@routes.arguments(NewGameRequestSchema(), example=_EXAMPLE)
@routes.idempotency_key()
@routes.response(201, OpenedGameSchema, headers=_HEADERS)
@routes.alt_response(
    200,
    schema=OpenedGameSchema,
    description="The player's attempt at this named deal, with another token.",
    headers=_HEADERS,
    success=True,
)
def start_game(asked: NewGame, idempotency_key: str | None) -> tuple[Any, int, dict[str, str]]:
    """Start a game, or resume a player's attempt at a named deal

    To play it on `/docs`, press Authorize and paste the answer's `token` into the box named token.
    Then give the answer's `id` as `game_id`.
    """
    held = held_games()
    game, token, is_new = once(
        idempotency_key, partial(held.start, asked, seed_for), partial(held.open_again, asked)
    )
    headers = NOT_TO_BE_CACHED | {"Location": url_for(".get_game", game_id=game.id)}
    return view_of(game) | {"token": token}, 201 if is_new else 200, headers


@routes.get(_PATH)
@routes.operation(
    "list_games", "unauthorized", "keys_not_set", "invalid_request", "store_unavailable"
)
@routes.query(GameListQuerySchema)
@routes.response(200, GameListSchema)
def list_games(place: Bookmark | FeedPlace, limit: int) -> Reply:
    """List a named deal's standings, a player's games, or the feed of all games

    Nothing in the answer gives away the name or a card, so it can be shown to all.
    The feed, or a list by `player` alone as in the example, needs a service with keys.
    """
    if isinstance(place, FeedPlace):
        require_keys("the feed is given", "anyone could follow every player")
    elif not place.name:
        require_keys("games are listed by player alone", "anyone could follow any player")
    return list_of(held_games().page(place, limit), limit), NOT_TO_BE_CACHED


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
@routes.response(200, ErasedSchema)
def erase_games(bookmark: Bookmark) -> Reply:
    """Erase a player's games

    Their tokens and their places in lists go with them. The player's attempts stay spent.
    This needs a service with keys.
    """
    require_keys("games are erased", "anyone could erase anyone's")
    # A name in a body would be passed over, and the games of every contest would go.
    if request.content_length or "Transfer-Encoding" in request.headers:
        raise ValidationError("this route takes no body: its fields go in the query")
    return {"erased": context().app.games.erase(bookmark)}, NOT_TO_BE_CACHED


@routes.post(f"{_ONE}/moves", parameters=_ID_IN_PATH)
@open_to_a_token
@routes.operation("play_moves", *_CHANGES, security=_TOKEN_OR_KEY)
@routes.query()
@routes.arguments(MovesRequestSchema(), example={"version": 0, "moves": ["2C-2", "deal"]})
@routes.response(200, HeldGameSchema)
def play_moves(asked: tuple[int, list[Move]], game_id: str) -> Reply:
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
@routes.arguments(UndoRequestSchema(), example={"version": 1})
@routes.response(200, HeldGameSchema)
def undo_move(asked: tuple[int, int | None], game_id: str) -> Reply:
    """Take back the last move, or all those after `to`"""
    outcome = held_games().change(game_id, lambda referee, game: referee.undo(game, *asked))
    return view_of(*outcome), NOT_TO_BE_CACHED


@routes.post(f"{_ONE}/hints", parameters=_ID_IN_PATH)
@open_to_a_token
@routes.operation("hint_in_game", *_CHANGES, "not_allowed", "too_busy", security=_TOKEN_OR_KEY)
@routes.query()
@routes.arguments(VersionRequestSchema(), example={"version": 2})
@routes.response(200, HintSchema)
def hint_in_game(version: int, game_id: str) -> Reply:
    """Get the fair player's next line, which is counted"""
    found = held_games().find(game_id)
    require_a_right_to_a_hint(found, version)
    position, rules = found.now().table.position(), found.terms.rules
    # The hint comes first, so that one which is refused is not counted.
    hint = found.hinted or games.hint(position, rules, slot_for_a_costly_check)
    held_games().change(game_id, lambda referee, game: referee.count_hint(game, version, hint))
    return hint, NOT_TO_BE_CACHED


@routes.post(f"{_ONE}/tokens", parameters=_ID_IN_PATH)
@routes.operation("add_token", *READS, "origin_not_allowed", "keys_not_set", "store_unavailable")
@routes.query()
@routes.response(201, OpenedGameSchema)
def add_token(game_id: str) -> Reply:
    """Get another token for a game, such as for a second device

    This needs a service with keys.
    """
    require_keys("a game's token is given", "anyone with its id could play it")
    game, token, _ = held_games().another_token(game_id)
    return view_of(game) | {"token": token}, NOT_TO_BE_CACHED


# The document lists a path where it first appears, and Resign must come after the moves.
@routes.get(_ONE, parameters=_ID_IN_PATH)
@open_to_a_token
@routes.operation("get_game", *READS, "store_unavailable", security=_TOKEN_OR_KEY)
@routes.response(200, HeldGameSchema)
def get_game(game_id: str) -> Reply:
    """Read a game"""
    return view_of(held_games().find(game_id)), NOT_TO_BE_CACHED


@routes.delete(_ONE, parameters=_ID_IN_PATH)
@open_to_a_token
@routes.operation(
    "resign_game",
    *READS,
    "origin_not_allowed",
    "game_over",
    "store_unavailable",
    security=_TOKEN_OR_KEY,
)
@routes.response(200, HeldGameSchema)
def resign_game(game_id: str) -> Reply:
    """Resign, unless the game is won"""
    return view_of(*held_games().change(game_id, Referee.resign)), NOT_TO_BE_CACHED


@routes.get(f"{_ONE}/deal", parameters=_ID_IN_PATH)
@routes.operation("get_deal_of_game", *READS, "keys_not_set", "store_unavailable")
@routes.response(200, GivenStartSchema)
def get_deal_of_game(game_id: str) -> tuple[Start, dict[str, str]]:
    """Get the seed, deck or table from which a game started

    This needs a service with keys.
    """
    require_keys("a game's deal is given", "anyone with its id could read its cards")
    return held_games().find(game_id).start, NOT_TO_BE_CACHED
