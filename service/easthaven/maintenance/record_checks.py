"""Whether a record from a backup is one that the service could have stored, and can read."""

import re
import struct
import zlib
from datetime import datetime

from easthaven import apps
from easthaven.contests.attempts import read_terms
from easthaven.contests.records import Stored
from easthaven.contests.referee import STORED_STATES
from easthaven.jobs.records import STATES, read_job
from easthaven.kinds import KINDS
from easthaven.maintenance.records import Record, kind_of
from easthaven.rules.cards import CARDS
from easthaven.store.verdicts import read_verdict
from easthaven.surveys.records import are_details, are_rows

_TEXT_OF_KIND = {
    "attempt": re.compile(rb"[0-9]{1,15},[0-9a-f]{24}"),
    "clock": re.compile(rb"[0-9]{1,15},[0-9]{1,15}"),
    "closed": re.compile(rb"[0-9]{1,15}"),
    "name": re.compile(rb"[0-9]{1,15},[\w.-]+"),
    "receipt": re.compile(rb"[0-9]{1,15},[\w-]{22},[0-9a-f]{32},[\w.-]*"),
    "terms": re.compile(rb"[0-9]{1,15},.*"),
}
_LATEST = 10**14  # as a time in milliseconds, this is in the year 5138
_LATEST_CLOSE = 253_402_300_799_999  # the end of the year 9999
_COUNT = re.compile(rb"[0-9]{1,18}")
_COUNT_IN_A_JOB = re.compile(rb"kept|submitted|version|done|frozen|aces|outcome[0-9]")
FAULTS_OF_READING = (
    struct.error,
    zlib.error,
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    RecursionError,
)


def is_a_lifetime(lifetime: object) -> bool:
    return type(lifetime) is int and 0 <= lifetime <= _LATEST


def is_sound(record: Record) -> bool:
    """Checks a record's key and value. It may also raise one of FAULTS_OF_READING."""
    match kind_of(record.key), record.value:
        case "game", bytes(value):
            return _is_a_game(Stored.read(record.id, value))
        case "verdict", bytes(value):
            read_verdict(value)
            return True
        case "terms", bytes(value):
            is_dated = bool(_TEXT_OF_KIND["terms"].fullmatch(value))
            return is_dated and _is_a_close(read_terms(value)[0].closes)
        case str(kind), bytes(value) if kind in _TEXT_OF_KIND:
            return bool(_TEXT_OF_KIND[kind].fullmatch(value))
        case "rows", bytes(value):
            return are_rows(value)
        case "details", dict(fields):
            return are_details(fields)
        case "job", dict(fields):
            return _is_a_job(record.id, fields)
        case "totals", dict(fields):
            return bool(fields) and all(map(_COUNT.fullmatch, fields.values()))
    return False


def _is_a_game(stored: Stored) -> bool:
    game, ownership, *_ = stored
    counts = (game.started, game.ended or 0, game.version, game.undos, game.hints, game.home)
    return (
        all(type(count) is int and 0 <= count <= _LATEST for count in (*counts, game.set_back))
        and _is_a_close(game.terms.closes)
        and bool(ownership.name or not game.terms.closes)
        and isinstance(game.terms.tag, str | None)
        and game.home <= len(CARDS)
        and game.state in STORED_STATES
        and bool(apps.NAME.fullmatch(ownership.app))
        and type(ownership.tokens) is type(ownership.lasting_tokens) is list
    )


def _is_a_close(closes: object) -> bool:
    return closes is None or (type(closes) is int and 0 < closes <= _LATEST_CLOSE)


def _is_a_job(job_id: str, fields: dict[bytes, bytes]) -> bool:
    needed = {b"kind", b"state", b"created", b"kept", b"request"}
    needed |= {b"app", b"caller", b"size", b"submitted"}
    counts = [value for name, value in fields.items() if _COUNT_IN_A_JOB.fullmatch(name)]
    if not needed <= fields.keys() or not all(map(_COUNT.fullmatch, counts)):
        return False
    text = {name.decode(): value.decode() for name, value in fields.items()}
    datetime.fromisoformat(text["created"])
    # A job of a kind that we do not know is kept, and fails when a worker meets it.
    if kind := KINDS.get(text["kind"]):
        read_job(kind, job_id, fields)
    return text["state"] in STATES and bool(apps.NAME.fullmatch(text["app"]))
