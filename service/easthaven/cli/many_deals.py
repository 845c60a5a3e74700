"""How a command is told of many deals, and works through them on every core."""

import signal
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import IO, Any, TypeVar

import click

from easthaven.analysis.games import Start
from easthaven.cli.files import note, text_in
from easthaven.cli.games import Given
from easthaven.cli.misreadings import note_misreadings
from easthaven.cli.options import INPUT, Command, Whole, remedy_for_memory
from easthaven.cli.output import counting
from easthaven.machine import cores
from easthaven.parallel import in_chunks
from easthaven.reading.lists import decks_in, seeds_in
from easthaven.rules.errors import IllegalMove, InvalidInput, quoted
from easthaven.rules.game import GameRecord
from easthaven.rules.notation import Move
from easthaven.rules.options import Rules
from easthaven.rules.seeds import parse_seed
from easthaven.rules.table import Table
from easthaven.surveys.model import MOST_DEALS, SOLVER, survey_of

Item = TypeVar("Item")
Done = TypeVar("Done")

_LARGEST_CHUNK = 4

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
    lists = [Path(source.name).resolve() for source in (seeds, decks) if source]
    for output in filter(None, outputs):
        if output.resolve() in lists:
            raise click.UsageError(f"{output} is the list itself: write to another file")
    return deals


def starts_named_by(given: Given, deals: dict[str, Any]) -> list[Start]:
    """Takes what `deals_named_by` gives."""
    has_many = any(value is not None for value in deals.values())
    if given.words and (deals.get("prefix") or deals.get("first_seed") is not None):
        raise click.UsageError("--prefix and --first-seed are not for SEED...: write each in full")
    if has_many == bool(given.words or given.has_a_start):
        raise click.UsageError("give one of SEED..., --count, --seeds, --decks, --deck and --table")
    if not has_many:
        return given.starts()
    request = survey_of(given.rules, 1, SOLVER, **deals)
    if request.decks:
        return [Start(deck=deck.split()) for deck in request.decks]
    note_misreadings(request.seeds or [request.seed_at(0)], given.rules)
    return [Start(parse_seed(request.seed_at(index))) for index in range(request.count)]


def answers_to(
    question: Callable[[Table, Rules], Done],
    description: str,
    starts: Sequence[Start],
    rules: Rules,
    moves: Sequence[Move],
    workers: int | None,
) -> Iterator[Done]:
    """Asks the question of each start, after the same moves."""
    for start in starts if moves else ():
        try:
            GameRecord(start.first_table(), rules, moves).table()
        except IllegalMove as fault:
            if starts[1:] and start.seed:
                raise InvalidInput(f"for seed {quoted(start.seed)}, {fault}") from None
            raise
    return on_every_core(description, partial(_answer, question, rules, moves), starts, workers)


def _answer(
    question: Callable[[Table, Rules], Done], rules: Rules, moves: Sequence[Move], start: Start
) -> Done:
    return question(GameRecord(start.first_table(), rules, moves).table(), rules)


def on_every_core(
    description: str, work: Callable[[Item], Done], items: Sequence[Item], workers: int | None
) -> Iterator[Done]:
    """Gives each item's result, in order. Progress is shown if there are several."""
    if len(items) == 1:
        return map(work, items)
    stop_on_signals()
    work_on_some = partial(_work_on, work, items)
    chunks = in_chunks(work_on_some, len(items), workers or cores(), _LARGEST_CHUNK)
    return with_progress(description, len(items), chunks)


def _work_on(work: Callable[[Item], Done], items: Sequence[Item], indexes: range) -> list[Done]:
    return [work(items[index]) for index in indexes]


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
            remedy = remedy_for_memory(click.get_current_context().command)
            cause = f"a process was killed, perhaps for want of memory: {remedy}"
            raise click.ClickException(cause) from None
