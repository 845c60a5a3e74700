"""A backup: lines of JSON in gzip, which rest on no version of Redis.

The first line names the format, and the last counts those between. Each of those is a key, the
milliseconds that it had left to live or 0, and its text or its fields. A character is a byte.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

from easthaven.store.connection import FORMAT_VERSION
from easthaven.store.keys import EVERYTHING

_HEADER = {"easthaven_backup": 1, "store_format": FORMAT_VERSION}
_LONGEST_HEADER = 1000
_BYTES = "latin-1"


class BadBackup(Exception):
    """The message follows the file's name."""


class Record(NamedTuple):
    key: bytes
    lifetime: int
    value: bytes | dict[bytes, bytes]


def write_records(file: BinaryIO, records: Iterable[Record]) -> int:
    """Gives how many there were."""
    count = 0
    with gzip.open(file, "wt", compresslevel=1, encoding="utf-8", newline="\n") as text:
        print(json.dumps(_HEADER), file=text)
        for key, lifetime, value in records:
            line = [key.decode(_BYTES), lifetime, _as_text(value)]
            text.write(json.dumps(line, ensure_ascii=False) + "\n")
            count += 1
        print(json.dumps({"records": count}), file=text)
    return count


def read_records(file: BinaryIO) -> Iterator[Record]:
    """Raises BadBackup, perhaps only after the last record."""
    if file.read(5) in (b"REDIS", b"VALKE"):
        raise BadBackup(
            "is a snapshot by Redis: put it in a new data folder as redis/appendonly.aof"
        )
    file.seek(0)
    with gzip.open(file) as lines:
        _check_header(lines)
        try:
            for count, line in enumerate(lines):
                entry = json.loads(line)
                if entry == {"records": count} and not lines.read(1):
                    return
                yield _record(*entry)
        except (EOFError, gzip.BadGzipFile, zlib.error, ValueError, TypeError, AttributeError):
            pass
    raise BadBackup("is cut short or damaged")


def _check_header(lines: gzip.GzipFile) -> None:
    try:
        header = json.loads(lines.readline(_LONGEST_HEADER))
        is_later = any(header[name] > version for name, version in _HEADER.items())
    except (EOFError, zlib.error):
        raise BadBackup("is cut short or damaged") from None
    except (gzip.BadGzipFile, ValueError, TypeError, LookupError):
        raise BadBackup("is no backup by `easthaven store backup`") from None
    if is_later:
        raise BadBackup("was made by a later release: upgrade Easthaven")


def _as_text(value: bytes | dict[bytes, bytes]) -> str | dict[str, str]:
    if isinstance(value, bytes):
        return value.decode(_BYTES)
    return {name.decode(_BYTES): part.decode(_BYTES) for name, part in value.items()}


def _record(key: str, lifetime: int, value: str | dict[str, str]) -> Record:
    if not key.startswith(EVERYTHING):
        raise ValueError(key)
    if isinstance(value, str):
        return Record(key.encode(_BYTES), int(lifetime), value.encode(_BYTES))
    fields = {name.encode(_BYTES): part.encode(_BYTES) for name, part in value.items()}
    return Record(key.encode(_BYTES), int(lifetime), fields)
