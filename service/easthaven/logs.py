"""One format for the log lines of every process."""

import logging
import time


def log_to_stderr(level: str) -> None:
    # What the format leaves out need not be gathered for each request.
    logging._srcfile = None
    logging.logThreads = logging.logProcesses = logging.logMultiprocessing = False
    logging.Formatter.converter = time.gmtime
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%dT%H:%M:%SZ")
    logging.getLogger("easthaven").setLevel(level.upper())
