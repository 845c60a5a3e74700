"""From format 2, which commit 58ff220 wrote. It had no ledger, and kept some forms of format 1.

It had no feed either. Its games need no change to join one, since every migration lists them anew.
"""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from redis import Redis

from easthaven import apps
from easthaven.maintenance.records import Record, kind_of
from easthaven.rules.options import Rules
from easthaven.store.codecs import compact_json
from easthaven.store.keys import ERASED, app_key

RECORDS = rb"easthaven:(name|attempt):(.+)"  # These had no owner, and held for every app.
LEFTOVERS = rb"easthaven:(?:overhead|given_names|job:[0-9a-f]{32}:ended)"
PARTS = ()
PASSING_FIELDS = (b"listed",)

_OWNERLESS = re.compile(RECORDS)


def upgrade(records: Iterable[Record]) -> Iterator[Record]:
    for record in records:
        if ownerless := _OWNERLESS.fullmatch(record.key):
            kind, digest = map(bytes.decode, ownerless.groups())
            # Such a name had no time, and is older than any that an app has.
            value = b"0," + record.value if kind == "name" else record.value
            yield Record(app_key(apps.OWNERLESS, kind, digest).encode(), record.lifetime, value)
        elif kind_of(record.key) == "job":
            yield record._replace(value=_fields_of_a_job(record.value))
        else:
            yield record


def tidy(redis: Redis) -> None:
    """Erasures were not noted, so the private Redis's file may still hold some player's name."""
    redis.set(ERASED, 1, nx=True)


def _fields_of_a_job(stored: dict[bytes, bytes]) -> dict[bytes, bytes]:
    fields = {name: value for name, value in stored.items() if name not in PASSING_FIELDS}
    for name in fields.keys() & {b"request", b"input"}:
        if b'"foundation_return"' in fields[name]:
            fields[name] = compact_json(json.loads(fields[name], object_hook=_spelt)).encode()
    return fields


def _spelt(found: dict[str, Any]) -> object:
    """A job's rules could still be their options by name."""
    return Rules(**found).stored_form() if "foundation_return" in found else found
