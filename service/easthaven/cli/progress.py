"""Progress bars, on standard error."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress


def progress_bars() -> Progress:
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    return Progress(*columns, console=console, refresh_per_second=2, redirect_stdout=False)


@contextmanager
def counting(description: str, estimate: int | None) -> Iterator[Callable[[int], None]]:
    """Gives a function that is told how many more are done."""
    with progress_bars() as bars:
        bar = bars.add_task(description, total=estimate)
        yield lambda more: bars.advance(bar, more)
        bars.update(bar, total=bars.tasks[0].completed)
