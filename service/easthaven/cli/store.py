"""`easthaven store`, and how the operator's commands find the store."""

import gc
import hashlib
import json
import signal
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BufferedReader
from pathlib import Path
from urllib.parse import quote

import click
from platformdirs import user_data_path

from easthaven.cli.options import OUTPUT
from easthaven.cli.output import counting, whole_file
from easthaven.config import Settings
from easthaven.machine import size_in_words
from easthaven.maintenance import backups, space
from easthaven.maintenance.backup_file import (
    BadBackup,
    read_records,
    store_format_of,
    write_records,
)
from easthaven.maintenance.records import Advance, Record
from easthaven.store import Store, StoreError, server
from easthaven.store.capacity import disk_free_bytes
from easthaven.store.verdicts import Verdicts

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    help="A service's data folder. Without it, REDIS_URL, or else your user's data folder.",
)

_LINE = "{:19}{:>12}{:>12}"
_FOR_THE_OWNER_ALONE = 0o600
_RECORDS_BETWEEN_REPORTS = 1000


@contextmanager
def opened_store(data_dir: Path | None, **options: bool) -> Iterator[Store]:
    """Opens the store that the operator means. The options are those of `store_in`."""
    settings = Settings.from_environment()
    with ExitStack() as cleanup:
        if settings.redis_url and data_dir is None:
            store = Store.at(settings.redis_url, settings)
        else:
            from easthaven.runtime.visiting import store_in  # Only Unix can import this.

            folder = (data_dir or user_data_path("easthaven")).expanduser()
            store = cleanup.enter_context(store_in(folder, settings.store_limit, **options))
        try:
            yield store
        except StoreError as fault:
            raise click.ClickException(store.describe(fault)) from None


@contextmanager
def kept_verdicts(data_dir: Path) -> Iterator[Callable[[], Verdicts]]:
    """Gives a way for any process to reach the verdicts in a data folder, which may be new."""
    with opened_store(data_dir, may_be_new=True, migrates=True) as opened:
        yield partial(_verdicts_at, opened.redis.get_connection_kwargs()["path"])


def _verdicts_at(socket: str) -> Verdicts:
    return Store.at(f"unix://{quote(socket)}").verdicts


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
            parts = space.measure(opened.redis, advance)
        usage = opened.capacity.usage()
    wholes = {
        "stored": ("stored in all", usage.stored),
        "store_limit": ("EASTHAVEN_STORE_LIMIT here", usage.limit),
        "used": ("Redis uses", usage.redis.used),
        "redis_limit": ("Redis's own limit", usage.redis.limit or None),
        "disk_free": ("free on its disk", disk_free_bytes(opened.settings.redis_folder)),
    }
    by_app = dict(sorted(usage.by_app.items(), key=lambda each: -each[1]))
    if as_json:
        sizes = {name: size for name, (_, size) in wholes.items()}
        click.echo(
            json.dumps({"parts": [part._asdict() for part in parts], "apps": by_app} | sizes)
        )
        return
    click.echo(_LINE.format("", "count", "memory"))
    for part in parts:
        click.echo(_LINE.format(part.name, f"{part.keys:,}", size_in_words(part.bytes)))
    click.echo()
    for label, size in [*((f"app {app}", size) for app, size in by_app.items()), *wholes.values()]:
        if size is not None:
            click.echo(f"{label:31}{size_in_words(size):>12}")


@store.command()
@data_dir_option
def prune(data_dir: Path | None) -> None:
    """Drop every verdict. They are found again when asked for, and all else stays."""
    with opened_store(data_dir) as opened:
        with counting("pruning", opened.key_count()) as advance:
            dropped = space.prune(opened.verdicts, advance)
        server.rewrite_its_file(opened.redis)
    click.echo(f"Dropped {dropped:,} verdict(s).")


@store.command()
@click.argument("file", type=OUTPUT)
@data_dir_option
def backup(file: Path, data_dir: Path | None) -> None:
    """Copy the store to FILE, which only you can read."""
    with (
        opened_store(data_dir) as opened,
        whole_file(file, _FOR_THE_OWNER_ALONE) as output,
        counting("backing up", 2 * opened.key_count()) as advance,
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
            store_format = store_format_of(file)
            with counting("checking", None) as advance:
                records = _counted(read_records(file), advance)
                checked = backups.Restore(records, store_format, scratch)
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


def _counted(records: Iterable[Record], advance: Advance) -> Iterator[Record]:
    count = 0
    for count, record in enumerate(records, start=1):
        yield record
        if count % _RECORDS_BETWEEN_REPORTS == 0:
            advance(_RECORDS_BETWEEN_REPORTS)
    advance(count % _RECORDS_BETWEEN_REPORTS)
