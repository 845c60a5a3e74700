"""A service for one command's use."""

import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from easthaven.config import Settings
from easthaven.runtime.supervisor import Supervisor
from easthaven.solver.verdict import LARGEST_BUDGET


@contextmanager
def own_service(workers: int, data_dir: Path | None) -> Iterator[str]:
    """Gives the address of a service apart from any other, whatever the environment says."""
    settings = Settings(max_budget=LARGEST_BUDGET, api_processes=1, log_level="warning")
    with tempfile.TemporaryDirectory() as scratch, Supervisor(settings) as supervisor:
        url = supervisor.start_service("127.0.0.1", 0, data_dir or Path(scratch), workers)
        watcher = threading.Thread(target=supervisor.supervise)
        watcher.start()
        try:
            yield url
        finally:
            supervisor.stopping.set()
            watcher.join()
