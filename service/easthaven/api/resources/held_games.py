"""Games that the service holds, and their standings."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Any

from flask import request, url_for
from marshmallow import ValidationError, fields

from easthaven.analysis import games
from easthaven.analysis.games import Start
from easthaven.api.http.access import open_to_a_token, require_keys
from easthaven.api.http.context import context
from easthaven.api.http.fields import (
    TEXT,
    AnswerSchema,
    Parsed,
    RequestSchema,
    Strings,
    Word,
    about,
    flag,
    number_in_query,
    one_of,
    whole_number,
)
from easthaven.api.http.idempotency import once
from easthaven.api.http.limits import is_stuck_if_a_slot_is_free, slot_for_a_costly_check
from easthaven.api.http.problems import NOT_TO_BE_CACHED, MoveErrorSchema
from easthaven.api.http.routing import POSTS, READS, Blueprint
from easthaven.api.resources.deals import DealRequestSchema, parse_name, seed_for
from easthaven.api.resources.games import (
    EXAMPLE_SEED,
    GivenStartSchema,
    PositionSchema,
    StartSchema,
    moves_field,
)
from easthaven.api.resources.hints import HintSchema
from easthaven.api.resources.rules import DEFAULT_RULES, RulesSchema
from easthaven.contests.held_games import HeldGames, NewGame
from easthaven.contests.lists import BY_MOVES, ORDERS, Bookmark
from easthaven.contests.records import Page, Row
from easthaven.contests.referee import HeldGame, Referee, Terms, require_a_right_to_a_hint
from easthaven.jobs.records import timestamp
from easthaven.reading.moves import parse_without_undos
from easthaven.rules.errors import IllegalMove, InvalidInput
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import Move
from easthaven.rules.options import PRESETS, Rules
from easthaven.rules.seeds import MAX_JSON_INTEGER
from easthaven.solver.stuck import is_stuck

_LONGEST_LABEL = 256
_LABEL = re.compile(f"[^\ud800-\udfff]{{1,{_LONGEST_LABEL}}}")
_BOOKMARK = re.compile(
    rf"([\w-]{{22}})?\.([\w-]{{22}})?\.({'|'.join(ORDERS)})\.((?:[0-9a-f]{{2}}){{1,50}})", re.ASCII
)
_A_TIME = {"format": "date-time"}

# Each of the document's examples is worked out from the one before.
_ID = "5be1d07c4a90f3e237232375"
_NEW_YEAR = 1_798_795_800_000
_RULES = PRESETS["classic"]
_REFEREE = Referee(_NEW_YEAR, is_stuck)

_EXAMPLE_REQUEST = {"seed": EXAMPLE_SEED, "player": "player-17", "undo": True, "hints": True}
_EXAMPLE_TOKEN = f"game-{_ID}-8b66d37dc582d4fb06e99130c52198ef"
_EXAMPLE_NEW = _REFEREE.begin(
    _ID, Start(EXAMPLE_SEED), Terms(_RULES, "player-17", may_undo=True, may_hint=True)
)

_MOVES = ["2C-2", "deal"]
_EXAMPLE_MOVES_REQUEST = {"version": _EXAMPLE_NEW.version, "moves": _MOVES}
_EXAMPLE_MOVED = _REFEREE.play_accepted(
    _REFEREE.move(_EXAMPLE_NEW, _EXAMPLE_NEW.version, _MOVES).game
).game
_EXAMPLE_UNDONE = _REFEREE.undo(_EXAMPLE_MOVED, _EXAMPLE_MOVED.version).game
_EXAMPLE_HINT = games.hint(_EXAMPLE_UNDONE.now().table.position(), _RULES)
_HINTED = _REFEREE.count_hint(_EXAMPLE_UNDONE, _EXAMPLE_UNDONE.version).game
_EXAMPLE_RESIGNED = _REFEREE._replace(time=_NEW_YEAR + 42_000).resign(_HINTED).game

routes = Blueprint("held_games", __name__, description="Games whose results can be believed.")

_PATH = "/v1/games"
_ONE = f"{_PATH}/<game_id>"
_ID_IN_PATH = [{"in": "path", "name": "game_id", "schema": {"type": "string"}}]
_LOCATION = {"Location": {"description": "The game's address.", "schema": {"type": "string"}}}
_CHANGES = (*POSTS, "not_found", "stale_version", "game_over", "store_unavailable")
_TOKEN_OR_KEY: list[dict[str, list[str]]] = [{"token": []}, {"key": []}]

Reply = tuple[Any, dict[str, str]]


def _parse_player(value: object) -> str:
    label = str(value) if type(value) is int else value
    if not isinstance(label, str) or not _LABEL.fullmatch(label):
        raise InvalidInput(f"must be a label of 1 to {_LONGEST_LABEL} characters")
    return label


class NewGameRequestSchema(StartSchema, DealRequestSchema):
    player = Parsed(_parse_player, "Any label, such as an id from your log-in.", TEXT)
    undo = flag("Whether moves may be taken back; false by default.")
    hints = flag("Whether hints may be had; false by default.")

    def build(  # type: ignore[override]
        self,
        rules: Rules = DEFAULT_RULES,
        player: str | None = None,
        undo: bool = False,
        hints: bool = False,
        **cards: Any,
    ) -> NewGame:
        terms = Terms(rules, player, undo, hints)
        if cards.keys().isdisjoint(("seed", "deck", "table")):
            if "name" in cards and player is None:
                raise ValidationError({"player": ["is required with a name: each has one attempt"]})
            return NewGame(DealRequestSchema.build(self, rules, **cards), terms)
        if len(cards) > 1:
            message = "give one of seed, deck and table, or else the fields that choose a deal"
            raise ValidationError({name: [message] for name in cards})
        return NewGame(Start(**cards), terms)


class VersionRequestSchema(RequestSchema):
    version = whole_number(
        0, MAX_JSON_INTEGER, "That of the game as you last saw it.", required=True
    )

    def build(self, version: int) -> Any:
        return version


class MovesRequestSchema(VersionRequestSchema):
    moves = moves_field(
        "They are played up to the first illegal one. None may be `undo`, which has its own route.",
        partial(
            parse_without_undos, why="a held game takes a move back with POST /v1/games/{id}/undo"
        ),
        required=True,
    )

    def build(self, version: int, moves: Sequence[Move] = ()) -> tuple[int, Sequence[Move]]:
        return version, moves


def written_bookmark(bookmark: Bookmark) -> str:
    return f"{bookmark.name or ''}.{bookmark.player or ''}.{bookmark.order}.{bookmark.after.hex()}"


def _parse_bookmark(text: str) -> Bookmark:
    if not (match := _BOOKMARK.fullmatch(text)) or not (match[1] or match[2]):
        raise InvalidInput("must be as in the `next` of the page before")
    return Bookmark(match[1], match[2], match[3], bytes.fromhex(match[4]))


class GameListQuerySchema(RequestSchema):
    name = Parsed(
        lambda text: text and parse_name(text),
        "The standings of this named deal.",
        TEXT,
        allow_none=False,
    )
    player = Parsed(
        lambda text: text and _parse_player(text),
        "This player's games, the newest first.",
        TEXT,
        allow_none=False,
        example="player-17",
    )
    order = one_of(
        "GameOrder",
        "With `name`: wins by fewest `moves`, which is the default, or by `time`. Or all games as "
        "they `started`, which no move changes.",
        allow_none=False,
    )
    limit = number_in_query(1, 200, "The most games in a page; 50 by default.")
    after = Parsed(_parse_bookmark, "As in the `next` of the page before.", TEXT, allow_none=False)

    def build(
        self,
        name: str = "",
        player: str = "",
        order: str | None = None,
        limit: int = 50,
        after: Bookmark | None = None,
    ) -> dict[str, Any]:
        if not (name or player or after):
            raise ValidationError({"name": ["give a name or a player"]})
        top = Bookmark.at_the_top(name or None, player or None, order or BY_MOVES)
        bookmark = after or top
        for field, is_given in {"name": name, "player": player, "order": order}.items():
            if is_given and getattr(top, field) != getattr(bookmark, field):
                raise ValidationError({field: ["is not that of the list which `after` is from"]})
        if order and not bookmark.name:
            raise ValidationError({"order": ["needs a name: a player's games are newest first"]})
        return {"bookmark": bookmark, "limit": limit}


class ErasureQuerySchema(RequestSchema):
    player = Parsed(
        _parse_player, "Whose games to erase.", TEXT, required=True, example="player-99"
    )
    name = Parsed(parse_name, "Only the games of this named deal.", TEXT, allow_none=False)

    def build(self, player: str, name: str | None = None) -> dict[str, Bookmark]:
        return {"bookmark": Bookmark.at_the_top(name, player)}


class ErasedSchema(AnswerSchema):
    erased = fields.Integer(**about("How many games there were."))


def summary_of(game: HeldGame, error: IllegalMove | None = None) -> dict[str, Any]:
    return vars(game) | {
        "rules": game.terms.rules,
        "player": game.terms.player,
        "move_count": game.move_count,
        "started": timestamp(game.started),
        "ended": game.ended and timestamp(game.ended),
        "seconds": game.ended and (game.ended - game.started) / 1000,
        "error": error,
    }


def view_of(game: HeldGame, error: IllegalMove | None = None) -> dict[str, Any]:
    table = game.now().table
    legal = [] if game.is_final else legal_moves(table, game.terms.rules)
    return summary_of(game, error) | {"position": table.position(), "legal_moves": legal}


class _GameFactsSchema(AnswerSchema):
    id = fields.String(required=True)
    state = Word("GameState")
    version = fields.Integer(**about("Rises with every change to the table."))
    rules = fields.Nested(RulesSchema, required=True)
    player = fields.String(required=True, allow_none=True)
    home = fields.Integer(**about("How many cards are on the foundations."))
    undos = fields.Integer(required=True)
    hints = fields.Integer(required=True)
    started = fields.String(required=True, metadata=_A_TIME)
    ended = fields.String(required=True, allow_none=True, metadata=_A_TIME)
    seconds = fields.Float(allow_none=True, **about("From `started` to `ended`; null until then."))
    error = fields.Nested(
        MoveErrorSchema, allow_none=True, **about("An illegal move of this request.")
    )


class HeldGameSchema(_GameFactsSchema):
    position = fields.Nested(PositionSchema, required=True)
    legal_moves = Strings()
    moves = Strings("Those that have been played, and not undone.")


class OpenedGameSchema(HeldGameSchema):
    token = fields.String(**about("Opens this game alone, as `Authorization: Bearer TOKEN`."))


class ListedGameSchema(_GameFactsSchema):
    move_count = fields.Integer(**about("Undone moves included."))
    rank = fields.Integer(allow_none=True, **about("Its place, from 1, in a list by name."))


class GameListSchema(AnswerSchema):
    games = fields.List(fields.Nested(ListedGameSchema), required=True)
    total = fields.Integer(allow_none=True, **about("All the name's games, in a list by name."))
    next = fields.String(allow_none=True, **about("The next page's address; null on the last."))


def _list_of(page: Page, limit: int) -> dict[str, Any]:
    return {
        "games": [summary_of(game) | {"rank": rank} for game, rank in page.rows],
        "total": page.total,
        "next": page.rest and f"{_PATH}?limit={limit}&after={written_bookmark(page.rest)}",
    }


def held_games() -> HeldGames:
    shared = context()
    return HeldGames(shared.app.games, shared.settings.game_days, is_stuck_if_a_slot_is_free)


def _sample(game: HeldGame) -> Any:
    return HeldGameSchema().dump(view_of(game))


_OPENED = OpenedGameSchema().dump(view_of(_EXAMPLE_NEW) | {"token": _EXAMPLE_TOKEN})


@routes.post(_PATH)
@routes.operation(
    "start_game",
    *POSTS,
    "not_found",
    "already_played",
    "other_terms",
    "key_reused",
    "queue_full",
    "over_quota",
    "too_busy",
    "store_unavailable",
    "deal_not_ready",
)
@routes.query()
@routes.arguments(NewGameRequestSchema(), example=_EXAMPLE_REQUEST)
@routes.idempotency_key()
@routes.response(201, OpenedGameSchema, headers=_LOCATION, example=_OPENED)
@routes.alt_response(
    200,
    schema=OpenedGameSchema,
    description="The player's attempt at this named deal, with another token.",
    headers=_LOCATION,
    example=_OPENED,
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
@routes.response(
    200,
    GameListSchema,
    example=GameListSchema().dump(_list_of(Page([Row(_EXAMPLE_NEW, None)], None, None), limit=50)),
)
def list_games(bookmark: Bookmark, limit: int) -> Reply:
    """List a named deal's standings, or a player's games

    Nothing in the answer gives away the name or a card, so it can be shown to all.
    A list by `player` alone, as in the example, needs a service with keys.
    """
    if not bookmark.name:
        require_keys("games are listed by player alone", "anyone could follow any player")
    return _list_of(context().app.games.page(bookmark, limit), limit), NOT_TO_BE_CACHED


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
@routes.response(200, ErasedSchema, example={"erased": 0})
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
@routes.arguments(MovesRequestSchema(), example=_EXAMPLE_MOVES_REQUEST)
@routes.response(200, HeldGameSchema, example=_sample(_EXAMPLE_MOVED))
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
@routes.arguments(VersionRequestSchema(), example={"version": _EXAMPLE_MOVED.version})
@routes.response(200, HeldGameSchema, example=_sample(_EXAMPLE_UNDONE))
def undo_move(version: int, game_id: str) -> Reply:
    """Take back the last move"""
    outcome = held_games().change(game_id, lambda referee, game: referee.undo(game, version))
    return view_of(*outcome), NOT_TO_BE_CACHED


@routes.post(f"{_ONE}/hints", parameters=_ID_IN_PATH)
@open_to_a_token
@routes.operation("hint_in_game", *_CHANGES, "not_allowed", "too_busy", security=_TOKEN_OR_KEY)
@routes.query()
@routes.arguments(VersionRequestSchema(), example={"version": _EXAMPLE_UNDONE.version})
@routes.response(200, HintSchema, example=HintSchema().dump(_EXAMPLE_HINT))
def hint_in_game(version: int, game_id: str) -> Reply:
    """Get the fair player's next line, which is counted"""
    found = held_games().find(game_id)
    require_a_right_to_a_hint(found, version)
    position, rules = found.now().table.position(), found.terms.rules
    # The hint comes first, so that one which is refused is not counted.
    hint = games.hint(position, rules, slot_for_a_costly_check)
    held_games().change(game_id, lambda referee, game: referee.count_hint(game, version))
    return hint, NOT_TO_BE_CACHED


# The document lists a path where it first appears, and Resign must come after the moves.
@routes.get(_ONE, parameters=_ID_IN_PATH)
@open_to_a_token
@routes.operation("get_game", *READS, "store_unavailable", security=_TOKEN_OR_KEY)
@routes.response(200, HeldGameSchema, example=_sample(_HINTED))
def get_game(game_id: str) -> Reply:
    """Read a game"""
    return view_of(held_games().find(game_id)), NOT_TO_BE_CACHED


@routes.delete(_ONE, parameters=_ID_IN_PATH)
@open_to_a_token
@routes.operation(
    "resign_game", *READS, "origin_not_allowed", "store_unavailable", security=_TOKEN_OR_KEY
)
@routes.response(200, HeldGameSchema, example=_sample(_EXAMPLE_RESIGNED))
def resign_game(game_id: str) -> Reply:
    """Resign, unless the game is won"""
    return view_of(*held_games().change(game_id, Referee.resign)), NOT_TO_BE_CACHED


@routes.get(f"{_ONE}/deal", parameters=_ID_IN_PATH)
@routes.operation("get_deal_of_game", *READS, "keys_not_set", "store_unavailable")
@routes.response(200, GivenStartSchema, example=GivenStartSchema().dump(_EXAMPLE_NEW.start))
def get_deal_of_game(game_id: str) -> tuple[Start, dict[str, str]]:
    """Get the seed, deck or table from which a game started

    This needs a service with keys.
    """
    require_keys("a game's deal is given", "anyone with its id could read its cards")
    return held_games().find(game_id).start, NOT_TO_BE_CACHED
