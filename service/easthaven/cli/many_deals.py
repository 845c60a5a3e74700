"""How a command is told of many deals, and works through them on every core."""

import signal
from collections.abc import Generator, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from pathlib import Path
from typing import IO, Any, TypeVar

import click

from easthaven.cli.lists import read_decks, read_seeds
from easthaven.cli.options import INPUT, Command, Whole
from easthaven.cli.output import counting
from easthaven.surveys.model import MOST_DEALS

Done = TypeVar("Done")

_OPTIONS = [
    click.option("--count", type=Whole(1, MOST_DEALS), help="How many deals."),
    click.option("--first-seed", type=Whole(0), help="1 by default."),
    click.option("--prefix", help="Each seed is this, and then its number or its cell in --seeds."),
    click.option(
        "--seeds", type=INPUT, help="In place of --count: a list, or CSV with a seed column."
    ),
    click.option(
        "--decks", type=INPUT, help="In place of --count: a list, or CSV with a deck column."
    ),
    click.option("--as-written", is_flag=True, help="Take each cell of --seeds as a seed."),
]


def takes_many_deals(command: Command) -> Command:
    """Adds the options that `deals_named_by` reads."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def deals_named_by(
    outputs: list[Path | None],
    seeds: IO[bytes] | None,
    decks: IO[bytes] | None,
    as_written: bool,
    **deals: Any,
) -> dict[str, Any]:
    """Gives the arguments for `survey_of`. `outputs` are the files that the command will write."""
    if as_written and not seeds:
        raise click.UsageError("--as-written is for the list in --seeds")
    if seeds:
        deals["seeds"] = read_seeds(seeds, deals.pop("prefix") or "", as_written)
    if decks:
        deals["decks"] = read_decks(decks)
    lists = [Path(source.name).resolve() for source in (seeds, decks) if source]
    for output in filter(None, outputs):
        if output.resolve() in lists:
            raise click.UsageError(f"{output} is the list itself: write to another file")
    return deals


def stop_on_signals() -> None:
    """Makes SIGTERM do as Ctrl-C does, so that no process or half a file is left behind."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def with_progress(
    description: str, total: int, chunks: Generator[list[Done], None, None]
) -> Iterator[Done]:
    with counting(description, total) as advance, closing(chunks):
        try:
            for chunk in chunks:
                yield from chunk
                advance(len(chunk))
        except BrokenProcessPool:
            cause = "a process was killed, perhaps for want of memory: use a smaller --budget"
            raise click.ClickException(cause) from None
