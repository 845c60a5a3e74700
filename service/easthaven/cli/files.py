"""The files that commands are given. `reading` says what is in them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import click

from easthaven.reading.files import text_of
from easthaven.rules.errors import InvalidInput, faults_within


def note(text: str) -> None:
    click.echo(f"easthaven: note: {text}", err=True)


def name_of(file: IO[bytes]) -> str:
    return click.format_filename(getattr(file, "name", "<stdin>"))


@contextmanager
def text_in(file: IO[bytes], most_bytes: int = -1) -> Iterator[str]:
    """Gives a file's text, and puts the file's name before any fault that is found in it."""
    with faults_within(name_of(file)):
        content = file.read(most_bytes + 1 or -1)
        if 0 <= most_bytes < len(content):
            raise InvalidInput(f"it is larger than {most_bytes // 1024:,} KiB")
        # Further down, a NUL spoils only its own line.
        if "\0" in (text := text_of(content)).partition("\n")[0]:
            raise InvalidInput("it is not text: save it as plain text or as CSV, in UTF-8")
        yield text
