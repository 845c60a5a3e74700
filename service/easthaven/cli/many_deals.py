"""How a command is told of many deals, and works through them on every core."""

import signal
from collections.abc import Generator, Iterator
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing, nullcontext
from pathlib import Path
from typing import IO, Any, TypeVar

import click

from easthaven.analysis.games import Start
from easthaven.cli.files import name_of, note, text_in
from easthaven.cli.games import Given
from easthaven.cli.misreadings import note_misreadings
from easthaven.cli.options import INPUT, Command, Whole, remedy_for_memory
from easthaven.cli.output import counting
from easthaven.reading.lists import decks_in, seeds_in
from easthaven.rules.seeds import parse_seed
from easthaven.surveys.model import MOST_DEALS, SOLVER, survey_of

Done = TypeVar("Done")

url_option = click.option("--url", help="Use this service's workers; its key is EASTHAVEN_API_KEY.")
workers_option = click.option(
    "--workers", type=Whole(1, 1024), help="How many processes; one for each core."
)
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
        with text_in(seeds) as text:
            deals["seeds"] = seeds_in(text, deals.pop("prefix") or "", as_written, note)
    if decks:
        with text_in(decks) as text:
            deals["decks"] = decks_in(text, note)
    refuse_to_overwrite([seeds, decks], outputs)
    return deals


def refuse_to_overwrite(sources: list[IO[bytes] | None], outputs: list[Path | None]) -> None:
    lists = [Path(name_of(source)).resolve() for source in sources if source]
    for output in filter(None, outputs):
        if output.resolve() in lists:
            raise click.UsageError(f"{output} is the list itself: write to another file")


def starts_named_by(given: Given, deals: dict[str, Any]) -> list[Start]:
    """Takes what `deals_named_by` gives."""
    has_many = any(value is not None for value in deals.values())
    if given.words and (deals.get("prefix") or deals.get("first_seed") is not None):
        raise click.UsageError("--prefix and --first-seed are not for SEED...: write each in full")
    if has_many == bool(given.words or given.has_a_start):
        raise click.UsageError(
            "give one of SEED..., --count, --seeds, --decks, --deck, --table and --batch"
        )
    if not has_many:
        return given.starts()
    request = survey_of(given.rules, 1, SOLVER, **deals)
    if request.decks:
        return [Start(deck=deck.split()) for deck in request.decks]
    note_misreadings(request.seeds or [request.seed_at(0)], given.rules)
    return [Start(parse_seed(request.seed_at(index))) for index in range(request.count)]


def stop_on_signals() -> None:
    """Makes SIGTERM do as Ctrl-C does, so that no process or half a file is left behind."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def with_progress(
    description: str, total: int, chunks: Generator[list[Done], None, None]
) -> Iterator[Done]:
    """Shows none for a single item."""
    shown = counting(description, total) if total > 1 else nullcontext(lambda _: None)
    with shown as advance, closing(chunks):
        try:
            for chunk in chunks:
                yield from chunk
                advance(len(chunk))
        except BrokenProcessPool:
            remedy = remedy_for_memory(click.get_current_context().command)
            cause = f"a process was killed, perhaps for want of memory: {remedy}"
            raise click.ClickException(cause) from None
