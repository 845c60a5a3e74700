"""What the process that `forking` forks has imported. None of it reads a setting on import."""

# ruff: noqa: F401

import encodings.idna
import gc
import os

import gunicorn.app.wsgiapp
import gunicorn.glogging

import easthaven.api.factory
import easthaven.cli.check
import easthaven.cli.jobs
import easthaven.cli.main
import easthaven.cli.playing
import easthaven.cli.questions
import easthaven.cli.serving
import easthaven.cli.store
import easthaven.cli.survey
import easthaven.runtime.gunicorn_worker
import easthaven.runtime.supervisor
import easthaven.runtime.visiting
import easthaven_workers.worker
import tests.support.forking
from easthaven.api.http.request_metrics import TALLY

_SOURCE_OF_FORKS = os.getpid()


def _count_apart():
    """The counts are in memory that forks share, and each service must have its own."""
    if os.getppid() == _SOURCE_OF_FORKS:
        TALLY.__init__()


os.register_at_fork(after_in_child=_count_apart)
gc.freeze()
