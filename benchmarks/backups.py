"""How long a restore and a migration take, beside a backup of the same store.

python -m benchmarks.backups [--games 100000]
"""

import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import click

from easthaven.apps import ApiKey
from easthaven.config import Settings
from easthaven.maintenance import migrating
from easthaven.runtime.visiting import store_in
from harness.format_1 import leave_contest
from harness.report import print_table
from harness.service import run_apart


def seconds_for(*arguments: object) -> float:
    started = time.perf_counter()
    run_apart("store", *arguments, timeout=None).check_returncode()
    return time.perf_counter() - started


def measure(folder: Path, games: int) -> Iterator[tuple[str, str, str, str]]:
    def round_trip(name: str) -> tuple[str, str, str, str]:
        backup = seconds_for("backup", folder / "backup", "--data-dir", folder / "source")
        restore = seconds_for("restore", folder / "backup", "--data-dir", folder / name)
        return name, f"{backup:.1f} s", f"{restore:.1f} s", f"{restore / backup:.1f}"

    with store_in(folder / "source", None, may_be_new=True) as store:
        leave_contest(store.redis, "contest", ApiKey("key").bare_name, games)
        yield round_trip("format 1")
        started = time.perf_counter()
        migrating.prepare(store, Settings())
        click.echo(f"The migration took {time.perf_counter() - started:.1f} s.", err=True)
        yield round_trip("the present format")


@click.command()
@click.option("--games", default=100_000, help="In one contest. Half are won, and half in play.")
def main(games: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = list(measure(Path(folder), games))
    print_table(["store", "backup", "restore", "restore compared with backup"], rows)


if __name__ == "__main__":
    main()
