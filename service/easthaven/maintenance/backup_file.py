"""A backup: lines of JSON in gzip, which rest on no version of Redis.

The first line names the format, and the last counts those between. Each of those is a key, the
milliseconds that it had left to live or 0, and its text or its fields. A character is a byte.
"""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from io import BufferedReader
from typing import BinaryIO

from easthaven.maintenance.records import Record
from easthaven.store.keys import FORMAT_VERSION

_FILE_FORMAT = 1
_LONGEST_HEADER = 1000
_LONGEST_LINE = 512 * 2**20  # The details of the largest survey take about a third of this.
_BYTES = "latin-1"
_DAMAGE = (EOFError, gzip.BadGzipFile, zlib.error)


class BadBackup(Exception):
    """The message follows the file's name."""


def write_records(file: BinaryIO, store_format: int, records: Iterable[Record]) -> int:
    """Gives how many there were."""
    count = 0
    with gzip.open(file, "wt", compresslevel=1, encoding="utf-8", newline="\n") as text:
        header = {"easthaven_backup": _FILE_FORMAT, "store_format": store_format}
        print(json.dumps(header), file=text)
        for key, lifetime, value in records:
            line = [key.decode(_BYTES), lifetime, _as_text(value)]
            text.write(json.dumps(line, ensure_ascii=False) + "\n")
            count += 1
        print(json.dumps({"records": count}), file=text)
    return count


def store_format_of(file: BinaryIO) -> int:
    """Reads the header. Raises BadBackup."""
    file.seek(0)
    if file.read(5) in (b"REDIS", b"VALKE"):
        raise BadBackup(
            "is a snapshot by Redis: put it in a new data folder as redis/appendonly.aof"
        )
    file.seek(0)
    try:
        with gzip.open(file) as lines:
            header = json.loads(lines.readline(_LONGEST_HEADER))
    except (EOFError, zlib.error):
        raise BadBackup("is cut short or damaged") from None
    except (gzip.BadGzipFile, ValueError, RecursionError):
        header = None
    match header:
        case {"easthaven_backup": int(of_file), "store_format": int(of_store)} if of_store > 0:
            if of_file > _FILE_FORMAT or of_store > FORMAT_VERSION:
                raise BadBackup("was made by a later release: upgrade Easthaven")
            return of_store
    raise BadBackup("is no backup by `easthaven store backup`")


def read_records(file: BinaryIO) -> Iterator[Record]:
    """Takes a file whose header is sound. Raises BadBackup, perhaps only after the last record."""
    file.seek(0)
    with BufferedReader(gzip.open(file), 2**16) as lines, suppress(*_DAMAGE):
        lines.readline(_LONGEST_HEADER)
        for count, line in enumerate(iter(partial(lines.readline, _LONGEST_LINE), b"")):
            try:
                entry = json.loads(line.decode())
                if entry == {"records": count} and not lines.read(1):
                    return
                record = _record(*entry)
            except (ValueError, TypeError, AttributeError, RecursionError):
                raise bad_record(count) from None
            yield record
    raise BadBackup("is cut short or damaged")


def bad_record(index: int) -> BadBackup:
    return BadBackup(f"is damaged: line {index + 2:,} is no record that Easthaven writes")


def _as_text(value: bytes | dict[bytes, bytes]) -> str | dict[str, str]:
    if isinstance(value, bytes):
        return value.decode(_BYTES)
    return {name.decode(_BYTES): part.decode(_BYTES) for name, part in value.items()}


def _record(key: str, lifetime: int, value: str | dict[str, str]) -> Record:
    if isinstance(value, str):
        return Record(key.encode(_BYTES), lifetime, value.encode(_BYTES))
    fields = {name.encode(_BYTES): part.encode(_BYTES) for name, part in value.items()}
    return Record(key.encode(_BYTES), lifetime, fields)
