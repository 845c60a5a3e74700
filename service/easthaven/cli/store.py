"""`easthaven store`."""

import hashlib
import json
import signal
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path

import click

from easthaven.cli.files import whole_file
from easthaven.cli.options import OUTPUT
from easthaven.cli.progress import counting
from easthaven.cli.stores import data_dir_option, opened_store
from easthaven.sizes import size_in_words
from easthaven.store import backups, contents, disk
from easthaven.store.backup_file import BadBackup, Record, read_records, write_records

_LINE = "{:19}{:>12}{:>12}"
_FOR_THE_OWNER_ALONE = 0o600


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
        count = write_records(output, backups.records_in(opened, advance))
    click.echo(f"Wrote {count:,} record(s) to {click.format_filename(file)}.", err=True)


@store.command()
@click.argument("file", type=click.File("rb"))
@data_dir_option
def restore(file: BufferedReader, data_dir: Path | None) -> None:
    """Fill an empty store from the backup in FILE. The data folder may be new."""
    if not file.seekable():
        raise click.UsageError("FILE is read twice, so it must be a file and not a pipe")
    try:
        count = sum(1 for _ in _records_with_progress(file, "checking", None))
    except BadBackup as fault:
        raise click.UsageError(f"{file.name} {fault}. Nothing was restored") from None
    file.seek(0)
    digest = hashlib.file_digest(file, "sha256").hexdigest()
    with opened_store(data_dir, may_be_new=True) as opened:
        try:
            backups.restore(opened, _records_with_progress(file, "restoring", count), digest)
        except backups.HasData:
            raise click.UsageError(
                "this store has data already, and was left as it is: restore into a new "
                "--data-dir, or an empty Redis"
            ) from None
    click.echo(f"Restored {count:,} record(s).", err=True)


def _records_with_progress(file: BufferedReader, stage: str, total: int | None) -> Iterator[Record]:
    file.seek(0)
    with counting(stage, total) as advance:
        for record in read_records(file):
            yield record
            advance(1)
