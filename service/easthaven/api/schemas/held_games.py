import re
from collections.abc import Sequence
from typing import Any

from marshmallow import ValidationError, fields

from easthaven.analysis.held_games import HeldGame, Terms
from easthaven.analysis.requests import Start
from easthaven.api.schemas.base import Answer, Request
from easthaven.api.schemas.deals import DealRequestSchema, parse_name
from easthaven.api.schemas.fields import TEXT, Parsed, Strings, Word, about, flag, whole_number
from easthaven.api.schemas.games import MoveErrorSchema, PositionSchema, StartSchema, moves_field
from easthaven.api.schemas.queries import number_in_query
from easthaven.api.schemas.rules import DEFAULT_RULES, RulesSchema
from easthaven.app.held_games import NewGame
from easthaven.rules.errors import IllegalMove, InvalidInput
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import Move
from easthaven.rules.options import Rules
from easthaven.rules.seeds import MAX_JSON_INTEGER
from easthaven.store.game_lists import Bookmark
from easthaven.store.jobs import timestamp

_LONGEST_LABEL = 256
_LABEL = re.compile(f"[^\ud800-\udfff]{{1,{_LONGEST_LABEL}}}")
_BOOKMARK = re.compile(r"([\w-]{22})?\.([\w-]{22})?\.((?:[0-9a-f]{2}){1,40})", re.ASCII)
_A_TIME = {"format": "date-time"}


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


class VersionRequestSchema(Request):
    version = whole_number(
        0, MAX_JSON_INTEGER, "That of the game as you last saw it.", required=True
    )

    def build(self, version: int) -> Any:
        return version


class MovesRequestSchema(VersionRequestSchema):
    moves = moves_field("They are played up to the first illegal one.", required=True)

    def build(self, version: int, moves: Sequence[Move] = ()) -> tuple[int, Sequence[Move]]:
        return version, moves


def written_bookmark(bookmark: Bookmark) -> str:
    return f"{bookmark.name or ''}.{bookmark.player or ''}.{bookmark.after.hex()}"


def _parse_bookmark(text: str) -> Bookmark:
    if not (match := _BOOKMARK.fullmatch(text)) or not (match[1] or match[2]):
        raise InvalidInput("must be as in the `next` of the page before")
    return Bookmark(match[1], match[2], bytes.fromhex(match[3]))


class GameListQuerySchema(Request):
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
    limit = number_in_query(1, 200, "The most games in a page; 50 by default.")
    after = Parsed(_parse_bookmark, "As in the `next` of the page before.", TEXT, allow_none=False)

    def build(
        self, name: str = "", player: str = "", limit: int = 50, after: Bookmark | None = None
    ) -> dict[str, Any]:
        if not (name or player or after):
            raise ValidationError({"name": ["give a name or a player"]})
        return {
            "bookmark": after or Bookmark.at_the_top(name or None, player or None),
            "limit": limit,
        }


class ErasureQuerySchema(Request):
    player = Parsed(
        _parse_player, "Whose games to erase.", TEXT, required=True, example="player-17"
    )
    name = Parsed(parse_name, "Only the games of this named deal.", TEXT, allow_none=False)

    def build(self, player: str, name: str | None = None) -> dict[str, Bookmark]:
        return {"bookmark": Bookmark.at_the_top(name, player)}


class ErasedSchema(Answer):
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


class _GameFactsSchema(Answer):
    id = fields.String(required=True)
    state = Word("GameState")
    version = fields.Integer(**about("Rises with every change to the table."))
    rules = fields.Nested(RulesSchema, required=True)
    player = fields.String(required=True, allow_none=True)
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


class GameListSchema(Answer):
    games = fields.List(fields.Nested(ListedGameSchema), required=True)
    next = fields.String(allow_none=True, **about("The next page's address; null on the last."))
