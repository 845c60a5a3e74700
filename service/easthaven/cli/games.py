"""How a command is told its game: a seed, or --deck or --table in its place, and then moves."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import update_wrapper
from typing import IO, Any

import click

from easthaven.analysis.games import Start
from easthaven.cli.files import note, text_in
from easthaven.cli.misreadings import note_another_game, note_default_rules, note_misreadings
from easthaven.cli.options import INPUT, rules_option
from easthaven.reading.answers import moves_in, start_in
from easthaven.reading.cards import parse_deck
from easthaven.rules.cards import CARDS
from easthaven.rules.errors import InvalidInput
from easthaven.rules.game import GameRecord
from easthaven.rules.options import Rules
from easthaven.rules.seeds import parse_seed

_LARGEST_FILE = 256 * 1024
_ONE_START = "give one of SEED, --deck and --table"

moves_option = click.option(
    "--moves", "moves_file", help="Start after the moves in this file.", metavar="FILE"
)


@dataclass(frozen=True)
class Given:
    words: Sequence[str]
    deck: str | None
    table: str | None
    rules: Rules

    @property
    def has_a_start(self) -> bool:
        return self.deck is not None or self.table is not None

    def split(self, least: int, most: int) -> tuple[Start, str | None]:
        """Gives the game's start, and the name of the file of moves after it, if there is one."""
        seeds = () if self.has_a_start else self.words[:1]
        files = self.words[len(seeds) :]
        if len(files) > most:
            extra = f"Got unexpected extra argument ({files[most]})"
            raise click.UsageError(_ONE_START if self.has_a_start else extra)
        if len(files) < least and (seeds or self.has_a_start):
            raise click.UsageError("Missing argument 'FILE': the moves come after the seed")
        return self._starts(seeds)[0], files[0] if files else None

    def starts(self) -> list[Start]:
        return self._starts(self.words)

    def games(self, starts: Sequence[Start], moves_file: str | None) -> list[GameRecord]:
        if moves_file is None:
            return [GameRecord(start.first_table(), self.rules) for start in starts]
        if moves_file == self.table == "-":
            raise click.UsageError("standard input cannot hold both the table and the moves")
        with text_in(_opened(moves_file), _LARGEST_FILE) as text:
            file = moves_in(text, note)
        note_another_game(file, starts, self.rules)
        return [GameRecord(start.first_table(), self.rules, file.moves or ()) for start in starts]

    def game(self, least: int, most: int) -> GameRecord:
        start, moves_file = self.split(least, most)
        return self.games([start], moves_file)[0]

    def _starts(self, seeds: Sequence[str]) -> list[Start]:
        ways = bool(seeds) + (self.deck is not None) + (self.table is not None)
        if ways != 1:
            raise click.UsageError(_ONE_START)
        if self.table is not None:
            with text_in(_opened(self.table), _LARGEST_FILE) as text:
                file = start_in(text)
            if file.rules:
                note_default_rules("the file's", file.rules)
            return [Start(file.seed, file.deck, table=file.table)]
        if self.deck is not None:
            return [Start(deck=_with_advice(parse_deck, self.deck, "--deck"))]
        valid = [_with_advice(parse_seed, seed, "SEED") for seed in seeds]
        note_misreadings(valid, self.rules)
        return list(map(Start, valid))


def takes_a_game(usage: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Adds the arguments that name a game, and hands the command a `Given` first."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        def with_given(
            words: Sequence[str], deck: str, table: str, rules: Rules, **rest: Any
        ) -> Any:
            return command(Given(words, deck, table, rules), **rest)

        for option in (
            rules_option,
            click.option("--table", metavar="FILE", help="In place of SEED: a table, or a deck."),
            click.option("--deck", metavar="CARDS", help="In place of SEED: the 52 cards."),
            click.argument("words", nargs=-1, metavar=usage),
        ):
            command = option(command)
        return update_wrapper(with_given, command)

    return decorate


def label_of(start: Start) -> str:
    return start.seed or ("deck" if start.deck else "table")


def _opened(name: str) -> IO[bytes]:
    return INPUT.convert(name, None, click.get_current_context())


def _with_advice(parse: Callable[[str], Any], text: str, what: str) -> Any:
    try:
        return parse(text)
    except InvalidInput as fault:
        advice = ""
        if os.path.isfile(text):
            advice = ". For a file, use --table"
        elif what == "SEED" and len(text) >= 2 * len(CARDS):
            advice = ". For a deck, use --deck"
        raise click.BadParameter(f"{fault}{advice}", param_hint=repr(what)) from None
