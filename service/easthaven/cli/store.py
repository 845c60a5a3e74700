"""`easthaven store`."""

import gc
import hashlib
import json
import signal
import tempfile
from collections.abc import Iterable, Iterator
from io import BufferedReader
from pathlib import Path

import click

from easthaven.app.kinds import KINDS
from easthaven.cli.files import whole_file
from easthaven.cli.options import OUTPUT
from easthaven.cli.progress import counting
from easthaven.cli.stores import data_dir_option, opened_store
from easthaven.sizes import size_in_words
from easthaven.store import backups, contents, disk
from easthaven.store.backup_file import (
    BadBackup,
    check_header,
    read_records,
    write_records,
)
from easthaven.store.records import Record

_LINE = "{:19}{:>12}{:>12}"
_FOR_THE_OWNER_ALONE = 0o600
_RECORDS_BETWEEN_REPORTS = 1000


@click.group()
def store() -> None:
    """Measure, prune, back up or restore the store, whether or not the service is running."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


@store.command()
@data_dir_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with sizes in bytes.")
def stats(data_dir: Path | None, as_json: bool) -> None:
    """Say what takes the room."""
    with opened_store(data_dir) as opened:
        with counting("measuring", opened.key_count()) as advance:
            parts = contents.parts_of(opened.redis, advance)
        usage = opened.room.usage()
    wholes = {
        "used": ("Redis uses", usage.used),
        "store_limit": ("EASTHAVEN_STORE_LIMIT here", opened.room.limit),
        "redis_limit": ("Redis's own limit", usage.redis_limit),
        "disk_free": ("free on its disk", disk.free_bytes(opened.folder)),
    }
    if as_json:
        sizes = {name: size for name, (_, size) in wholes.items()}
        click.echo(json.dumps({"parts": [part._asdict() for part in parts]} | sizes))
        return
    click.echo(_LINE.format("", "count", "memory"))
    for part in parts:
        click.echo(_LINE.format(part.name, f"{part.keys:,}", size_in_words(part.bytes)))
    click.echo()
    for label, size in wholes.values():
        if size is not None:
            click.echo(f"{label:31}{size_in_words(size):>12}")


@store.command()
@data_dir_option
def prune(data_dir: Path | None) -> None:
    """Drop every verdict. They are found again when asked for, and all else stays."""
    with opened_store(data_dir) as opened:
        with counting("pruning", opened.key_count()) as advance:
            dropped = contents.prune(opened.verdicts, advance)
        contents.shrink_its_file(opened.redis)
    click.echo(f"Dropped {dropped:,} verdict(s).")


@store.command()
@click.argument("file", type=OUTPUT)
@data_dir_option
def backup(file: Path, data_dir: Path | None) -> None:
    """Copy the store to FILE, which only you can read."""
    with (
        opened_store(data_dir) as opened,
        whole_file(file, _FOR_THE_OWNER_ALONE) as output,
        counting("backing up", opened.key_count()) as advance,
    ):
        store_format = backups.format_to_back_up(opened.redis)
        records = backups.records_in(opened.redis, store_format, advance)
        count = write_records(output, store_format, records)
    click.echo(f"Wrote {count:,} record(s) to {click.format_filename(file)}.", err=True)


@store.command()
@click.argument("file", type=click.File("rb"))
@data_dir_option
def restore(file: BufferedReader, data_dir: Path | None) -> None:
    """Fill an empty store from the backup in FILE. The data folder may be new."""
    if not file.seekable():
        raise click.UsageError("FILE is read twice, so it must be a file and not a pipe")
    gc.freeze()  # Each collection would otherwise go through every imported module.
    digest = hashlib.file_digest(file, "sha256").hexdigest()
    with tempfile.TemporaryFile() as scratch:
        try:
            check_header(file)
            with counting("checking", None) as advance:
                checked = backups.Restore(_counted(read_records(file), advance), KINDS, scratch)
        except BadBackup as fault:
            raise click.UsageError(f"{file.name} {fault}. Nothing was restored") from None
        try:
            with (
                opened_store(data_dir, may_be_new=True) as opened,
                counting("restoring", checked.count) as advance,
            ):
                checked.into(opened, digest, advance)
        except backups.HasData:
            raise click.UsageError(
                "this store has data already, and was left as it is: restore into a new "
                "--data-dir, or an empty Redis"
            ) from None
    click.echo(f"Restored {checked.count:,} record(s).", err=True)


def _counted(records: Iterable[Record], advance: contents.Advance) -> Iterator[Record]:
    count = 0
    for count, record in enumerate(records, start=1):
        yield record
        if count % _RECORDS_BETWEEN_REPORTS == 0:
            advance(_RECORDS_BETWEEN_REPORTS)
    advance(count % _RECORDS_BETWEEN_REPORTS)
