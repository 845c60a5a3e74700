"""The requests and answers that concern a list of held games."""

import re
from typing import Any

from marshmallow import ValidationError, fields

from easthaven.api.http.fields import (
    TEXT,
    AnswerSchema,
    Parsed,
    RequestSchema,
    about,
    number_in_query,
    one_of,
)
from easthaven.api.resources.deals import parse_name
from easthaven.api.resources.held_game_schemas import GameFactsSchema, parse_player, summary_of
from easthaven.contests.lists import BY_CHANGE, BY_MOVES, ORDERS, Bookmark
from easthaven.contests.pages import FeedPlace, Page
from easthaven.rules.errors import InvalidInput

_BOOKMARK = re.compile(
    rf"([\w-]{{22}})?\.([\w-]{{22}})?\.({'|'.join(ORDERS)})\.((?:[0-9a-f]{{2}}){{1,50}})", re.ASCII
)
_OF_ANOTHER_LIST = "is not that of the list which `after` is from"
_FEED_PLACE = re.compile(
    rf"{BY_CHANGE}\.([0-9]{{1,16}})\.([0-9a-f]{{1,8}})\.([0-9]{{1,16}})\.([0-9a-f]{{1,24}})"
)


def _written_place(place: Bookmark | FeedPlace) -> str:
    if isinstance(place, FeedPlace):
        return ".".join([BY_CHANGE, *place])
    return f"{place.name or ''}.{place.player or ''}.{place.order}.{place.after.hex()}"


def _parse_place(text: str) -> Bookmark | FeedPlace:
    if match := _FEED_PLACE.fullmatch(text):
        return FeedPlace(*match.groups())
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
        lambda text: text and parse_player(text),
        "This player's games, the newest first.",
        TEXT,
        allow_none=False,
        example="player-17",
    )
    order = one_of(
        "GameOrder",
        "With `name`: wins by fewest `moves`, which is the default, or by `time`. Or all games as "
        "they `started`, which no move changes. By itself, `changed` gives the feed: all the "
        "app's games, the longest unchanged first.",
        allow_none=False,
    )
    limit = number_in_query(1, 200, "The most games in a page; 50 by default.")
    after = Parsed(_parse_place, "As in the `next` of the page before.", TEXT, allow_none=False)

    def build(
        self,
        name: str = "",
        player: str = "",
        order: str | None = None,
        limit: int = 50,
        after: Bookmark | FeedPlace | None = None,
    ) -> dict[str, Any]:
        if isinstance(after, FeedPlace) or (order == BY_CHANGE and not after):
            if name or player:
                message = "cannot be given for the feed, which has all the app's games"
                raise ValidationError({"name" if name else "player": [message]})
            if order not in (None, BY_CHANGE):
                raise ValidationError({"order": [_OF_ANOTHER_LIST]})
            return {"place": after or FeedPlace(), "limit": limit}
        if not (name or player or after):
            raise ValidationError({"name": ["give a name, a player, or order=changed"]})
        top = Bookmark.at_the_top(name or None, player or None, order or BY_MOVES)
        bookmark = after or top
        for field, is_given in {"name": name, "player": player, "order": order}.items():
            if is_given and getattr(top, field) != getattr(bookmark, field):
                raise ValidationError({field: [_OF_ANOTHER_LIST]})
        if order and not bookmark.name:
            raise ValidationError({"order": ["needs a name: a player's games are newest first"]})
        return {"place": bookmark, "limit": limit}


class ErasureQuerySchema(RequestSchema):
    player = Parsed(parse_player, "Whose games to erase.", TEXT, required=True, example="player-99")
    name = Parsed(parse_name, "Only the games of this named deal.", TEXT, allow_none=False)

    def build(self, player: str, name: str | None = None) -> dict[str, Bookmark]:
        return {"bookmark": Bookmark.at_the_top(name, player)}


class ErasedSchema(AnswerSchema):
    erased = fields.Integer(**about("How many games there were."))


class ListedGameSchema(GameFactsSchema):
    move_count = fields.Integer(**about("Undone moves included."))
    rank = fields.Integer(
        allow_none=True, **about("Its place in its contest, from 1; null in the feed.")
    )
    total = fields.Integer(allow_none=True, **about("The games among which it has that rank."))


class GameListSchema(AnswerSchema):
    games = fields.List(fields.Nested(ListedGameSchema), required=True)
    total = fields.Integer(allow_none=True, **about("All the name's games, in a list by name."))
    final = fields.Boolean(
        allow_none=True, **about("In a list by name, whether the contest has closed.")
    )
    next = fields.String(
        allow_none=True,
        **about("The next page's address; null on the last, but never in the feed."),
    )


def list_of(page: Page, limit: int) -> dict[str, Any]:
    return {
        "games": [
            summary_of(game) | {"rank": rank, "total": total} for game, rank, total in page.rows
        ],
        "total": page.total,
        "final": page.final,
        "next": page.rest and f"/v1/games?limit={limit}&after={_written_place(page.rest)}",
    }
