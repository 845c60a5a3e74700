"""Progress bars, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

_SECONDS_BETWEEN_LINES = 5


def progress_bars() -> Progress:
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
