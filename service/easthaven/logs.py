"""One format for the log lines of every process."""

import logging
import time


def log_to_stderr(level: str) -> None:
    # No line shows these, and each request has a line.
    logging.logThreads = logging.logMultiprocessing = False
    formatter = logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%dT%H:%M:%SZ")
    formatter.converter = time.gmtime
    handler = logging.StreamHandler()
    handler.setFormatter(formatter)
    logging.basicConfig(handlers=[handler])
    logging.getLogger("easthaven").setLevel(level.upper())
