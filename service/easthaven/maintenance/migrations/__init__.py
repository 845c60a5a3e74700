"""The steps between the store's formats. Nothing else knows an earlier format.

A step is a module that is named for the format to which it leads. It has:

- `upgrade`, which takes records and gives those that take their place. It must pass on unchanged
  whatever is upgraded already, so that a migration can be killed and run again.
- `tidy`, which does whatever else a store needs, and may be run twice.
- `RECORDS` and `LEFTOVERS`, which match the keys that it does away with. The latter hold no record.
- `PARTS`, the endings of those records' keys that must be read with a job or a game.
- `PASSING_FIELDS`, the fields that it drops from jobs, and that no backup holds.
"""

import re
from collections.abc import Iterable
from types import ModuleType

from redis import Redis

from easthaven.maintenance.migrations import to_format_2, to_format_3
from easthaven.maintenance.records import BOOKKEEPING, Record, kind_of
from easthaven.store.keys import DETAILS, ROWS

_STEPS: list[ModuleType] = [to_format_2, to_format_3]

# These hold for a store of any format.
PARTS = (ROWS, DETAILS, *(part for step in _STEPS for part in step.PARTS))
PASSING_FIELDS = tuple(name for step in _STEPS for name in step.PASSING_FIELDS)
_ENDINGS_OF_PARTS = tuple(map(str.encode, PARTS))
_RECORDS = re.compile(b"|".join(step.RECORDS for step in _STEPS))
_LEFTOVERS = re.compile(b"|".join(step.LEFTOVERS for step in _STEPS))


def holds_a_record(key: bytes) -> bool:
    return bool(kind_of(key) or _RECORDS.fullmatch(key))


def holds_data(key: bytes) -> bool:
    return holds_a_record(key) and kind_of(key) not in BOOKKEEPING


def holds_a_part(key: bytes) -> bool:
    # A verdict's key ends in any bytes.
    return key.endswith(_ENDINGS_OF_PARTS) and kind_of(key) != "verdict"


def is_left_over(key: bytes) -> bool:
    return bool(_LEFTOVERS.fullmatch(key))


def upgraded(records: Iterable[Record], from_format: int) -> Iterable[Record]:
    for step in _STEPS[from_format - 1 :]:
        records = step.upgrade(records)
    return records


def tidy(redis: Redis, from_format: int) -> None:
    for step in _STEPS[from_format - 1 :]:
        step.tidy(redis)
