"""What commands write: progress on standard error, and files that are whole or absent."""

import os
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_LINES = 5
_PART = ".easthaven-{}.part"


def progress_bars() -> "Progress":
    # These are slow to load, and a command that works on one game shows no progress.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    return Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True, soft_wrap=True),
        refresh_per_second=2,
        redirect_stdout=sys.stdout.isatty(),  # then what is printed appears above the bar
    )


@contextmanager
def counting(description: str, estimate: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function that is told how many more are done. A log gets a line now and then."""
    with progress_bars() as bars:
        bar, said = bars.add_task(description, total=estimate), time.monotonic()

        def advance(more: int) -> None:
            nonlocal said
            bars.advance(bar, more)
            if time.monotonic() - said > _SECONDS_BETWEEN_LINES and not bars.console.is_terminal:
                bars.console.print(f"{description}: {bars.tasks[0].completed:,}")
                said = time.monotonic()

        try:
            yield advance
        except Exception:
            # The error is all that there is to say.
            bars.console.quiet = not bars.console.is_terminal
            raise
        bars.update(bar, total=bars.tasks[0].completed)


@contextmanager
def whole_file(path: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """Opens a file to write. Any earlier file of that name stays as it was until the end."""
    if path.exists() and not path.is_file():  # a pipe or a device, which cannot be replaced
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    try:
        with _new_part(path.parent, mode) as (part, file):
            yield file
            file.flush()
            os.fsync(file.fileno())
            part.replace(path)
    except OSError as fault:
        raise OSError(f"cannot write {path}: {fault.strerror or fault}") from None


@contextmanager
def _new_part(folder: Path, mode: int) -> Iterator[tuple[Path, BinaryIO]]:
    while True:
        part = folder / _PART.format(secrets.token_hex(4))
        try:
            with open(part, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                _lock_and_clear_away_others(file, part)
                # Until the part was locked, another command could take it for a killed one's.
                if part.exists():
                    yield part, file
                    return
        finally:
            part.unlink(missing_ok=True)


def _lock_and_clear_away_others(own: BinaryIO, part: Path) -> None:
    """Removes what killed commands have left. A living one holds a lock on its part."""
    with suppress(ImportError, OSError):  # where there are no locks, nothing can be told apart
        import fcntl

        fcntl.flock(own, fcntl.LOCK_EX)
        for other in set(part.parent.glob(_PART.format("*"))) - {part}:
            with suppress(OSError), other.open("r+b") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                other.unlink()
