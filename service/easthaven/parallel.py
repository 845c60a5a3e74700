"""Working through many deals on several cores, with no service."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing.connection import Connection
from typing import Any, TypeVar

Done = TypeVar("Done")

_CHUNKS_FOR_A_PROCESS = 16

_work_of_this_child: Callable[[range], Any]


def in_chunks(
    work: Callable[[range], Done], total: int, processes: int, largest_chunk: int
) -> Generator[Done, None, None]:
    """Gives `work`'s result for each range of indexes, in order. A lone process is this one."""
    size = max(1, min(largest_chunk, total // (processes * _CHUNKS_FOR_A_PROCESS)))
    chunks = (range(first, min(first + size, total)) for first in range(0, total, size))
    if min(processes, total) <= 1:
        yield from map(work, chunks)
        return
    # A forked process has the work already, though it hold a lambda or be from a notebook.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else None)
    lifeline, our_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(processes, total), context, _take_on, (work, lifeline, our_end))
    with pool, lifeline, our_end:
        waiting = deque(pool.submit(_work_in_a_child, chunk) for chunk in chunks)
        while waiting:
            yield waiting.popleft().result()
        pool.shutdown()


def _take_on(work: Callable[[range], Any], lifeline: Connection, parents_end: Connection) -> None:
    """Starts a child, which ends at once when its parent closes the lifeline, or is killed."""
    global _work_of_this_child
    _work_of_this_child = work
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    parents_end.close()

    def end_with_the_parent() -> None:
        lifeline.poll(None)
        os._exit(1)

    threading.Thread(target=end_with_the_parent, daemon=True).start()


def _work_in_a_child(indexes: range) -> Any:
    return _work_of_this_child(indexes)
