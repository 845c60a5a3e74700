"""From format 1, which commits 708f581 and 56137f7 wrote. It had no apps and no contest's terms."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from redis import Redis

from easthaven import apps
from easthaven.contests.encoding import from_parts, parts_of
from easthaven.maintenance.records import Record, kind_of
from easthaven.rules.cards import CARDS
from easthaven.store.codecs import compact_json
from easthaven.store.keys import app_key

RECORDS = rb"easthaven:game:[0-9a-f]{24}:tokens"
LEFTOVERS = rb"easthaven:(?:games:.*|claims:.*|workers|waiting|bell)"
PARTS = (":tokens",)
PASSING_FIELDS = ()

_TOKENS = re.compile(RECORDS)
_FIRST_QUEUES = ("rq:queue:easthaven-interactive", "rq:queue:easthaven-surveys")
_LENGTH_OF_A_HEADER = 7
# A game's rules were stored as the first letter of each of their values.
_RULES_BY_LETTERS = {
    f"{move[0]}{space[0]}{deal[0]}{returns}": f"{move} {space} {deal} {returns}"
    for move in ("one_card", "runs", "face_up")
    for space in ("kings", "any")
    for deal in ("any_time", "kings_placed", "no_moves")
    for returns in "01"
}


def upgrade(records: Iterable[Record]) -> Iterator[Record]:
    later_tokens: dict[str, list[str]] = {}  # of the game that is about to come
    earliest: dict[bytes, int] = {}  # when each contest's first game so far started
    for record in records:
        kind = kind_of(record.key)
        if _TOKENS.fullmatch(record.key):
            later_tokens = {record.id: [token.decode("ascii") for token, _ in record.value.items()]}
        elif kind == "job" and b"app" not in record.value:
            yield _with_an_app(record)
        elif kind == "game" and len(parts_of(record.value)[0]) == _LENGTH_OF_A_HEADER:
            header, moves = _game_in(record, later_tokens.get(record.id, []))
            yield record._replace(value=f"{compact_json(header)}\n{moves}".encode())
            # A contest takes the terms of its oldest game, since the older of two records stands.
            if (terms := _terms_of(header)) and header[0] <= earliest.get(terms.key, header[0]):
                earliest[terms.key] = header[0]
                yield terms
        else:
            yield record


def tidy(redis: Redis) -> None:
    """Drops the tasks of 708f581, which had queues of its own. Their jobs get new ones."""
    workers: Any = redis.zrange("easthaven:workers", 0, -1)
    lists: list[Any] = [redis.hvals(f"easthaven:claims:{worker.decode()}") for worker in workers]
    lists += [redis.lrange(queue, 0, -1) for queue in _FIRST_QUEUES]
    redis.delete(*(b"rq:job:" + task for tasks in lists for task in tasks), *_FIRST_QUEUES)
    redis.srem("rq:queues", *_FIRST_QUEUES)


def _app_of(caller: str) -> str:
    """A caller was a key's name or an address."""
    return caller if apps.NAME_OF_A_KEY.fullmatch(caller) else apps.DEFAULT


def _game_in(record: Record, later_tokens: list[str]) -> tuple[list[Any], str]:
    stored, moves = parts_of(record.value)
    started, start, (letters, *terms), (caller, token, name), progress, *rest = stored
    terms = [_RULES_BY_LETTERS[letters], *terms]
    # The tokens' order was not kept, so all of them last.
    ownership = [_app_of(caller), name, [], [token, *later_tokens]]
    progress = [*progress, len(CARDS)]
    header = [started, start, terms, ownership, progress, *rest, None]
    if progress[0] != "won":
        progress[-1] = from_parts(record.id, header, moves)[0].now().table.home
    return header, moves


def _terms_of(header: list[Any]) -> Record | None:
    """The fields that chose the deal were not stored, so its seed stands for them."""
    started, seed, (rules, _, may_undo, may_hint), (app, name, *_), *_ = header
    if not name:
        return None
    terms = compact_json([rules, bool(may_undo), bool(may_hint), seed])
    return Record(app_key(app, "terms", name).encode(), 0, f"{started},{terms}".encode())


def _with_an_app(job: Record) -> Record:
    """A job of 708f581 had no caller either."""
    caller = job.value.get(b"caller", b"").decode()
    fields = {"app": apps.UNKNOWN if caller in ("", apps.UNKNOWN) else _app_of(caller)}
    if not caller:
        created = datetime.fromisoformat(job.value[b"created"].decode()).timestamp()
        # Lists are paged by the microsecond, so the id keeps jobs of one millisecond apart.
        submitted = 1000 * round(1000 * created) + int(job.id, 16) % 1000
        fields |= {"caller": apps.UNKNOWN, "size": "open_ended", "submitted": str(submitted)}
    return job._replace(value=job.value | {name.encode(): fields[name].encode() for name in fields})
