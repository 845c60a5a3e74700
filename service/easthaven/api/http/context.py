"""What a view is given: who is calling, that app's part of the store, and the limits."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import lru_cache
from ipaddress import ip_address
from weakref import WeakValueDictionary
from wsgiref.types import WSGIEnvironment

from flask import current_app, request

from easthaven.config import Settings
from easthaven.contests.attempts import Names
from easthaven.contests.records import Games
from easthaven.jobs.records import AppJobs, Caller, Job, Jobs
from easthaven.store import Store, StoreError
from easthaven.store.receipts import Receipts
from easthaven.surveys.jobs import RowReader
from easthaven.surveys.model import SurveyRequest

# Where in the WSGI environment these are left, once a request's key or token has been checked.
APP, CALLER = "easthaven.app", "easthaven.caller"

log = logging.getLogger(__name__)


def caller_in(environ: WSGIEnvironment) -> str:
    return environ.get(CALLER) or _address(environ.get("REMOTE_ADDR", ""))


@lru_cache(maxsize=1024)
def _address(text: str) -> str:
    """Cleans an address, which may have come from a header and will go into keys and logs."""
    try:
        return str(ip_address(text.partition("%")[0]))
    except ValueError:
        return "unknown"


class Slots:
    """Bounds how many requests may do something at once. No caller can take them all."""

    def __init__(self, for_a_caller: int, patience: float = 0, in_all: int | None = None) -> None:
        """By default there are twice as many in all. A request may wait `patience` s, twice."""
        self._for_a_caller, self._patience = for_a_caller, patience
        self._all = threading.Semaphore(in_all or 2 * for_a_caller)
        self._own: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
        self._lock = threading.Lock()

    @contextmanager
    def one_for(self, caller: str) -> Iterator[bool]:
        """Gives whether there was one."""
        with self._lock:
            own = self._own.setdefault(caller, threading.Semaphore(self._for_a_caller))
        with ExitStack() as held:
            for slots in (own, self._all):
                if not (got_one := slots.acquire(timeout=self._patience)):
                    break
                held.callback(slots.release)
            yield got_one


class App:
    """All that a view may reach of the store. What belongs to another app does not exist here."""

    def __init__(self, jobs: Jobs, caller: Caller) -> None:
        self._store = jobs.store
        self.verdicts = jobs.store.verdicts  # These alone are shared between apps.
        self.jobs = AppJobs(jobs, caller)
        self.names = Names(jobs.store, caller.app)
        self.games = Games(jobs.store, caller.app)
        self.receipts = Receipts(jobs.store, caller.app)

    def rows_of(self, survey: Job[SurveyRequest, None], is_wanted: Callable[[], bool]) -> RowReader:
        return RowReader(self._store, self.jobs, survey, is_wanted)


class Context:
    """What the requests to one API process share."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self.settings, self._store = settings, store
        # Only what serves the operator, or finds out whose a token is, may use this.
        self.all_jobs = Jobs(store)
        self._app_for = lru_cache(maxsize=1024)(App)
        # Each slot holds one of gunicorn's threads, and together they leave some free.
        self.waits = Slots(for_a_caller=512)
        self.deal_searches = Slots(for_a_caller=256)
        self.line_for_checks = Slots(for_a_caller=64)
        self.checks = Slots(for_a_caller=1, patience=1)
        self.line_for_batches = Slots(for_a_caller=16, in_all=128)
        self.batches = Slots(for_a_caller=1, patience=8, in_all=8)

    @property
    def app(self) -> App:
        """The app that has made the request in hand."""
        caller = Caller(request.environ[APP], caller_in(request.environ), self.settings.max_queued)
        return self._app_for(self.all_jobs, caller)

    def describe(self, error: StoreError) -> str:
        return self._store.describe(error)

    def reason_for(self, error: StoreError) -> str:
        """Gives the reason for a client."""
        if reason := self._store.explain(error):
            return reason
        log.error("%s", self.describe(error))
        return "Redis refuses to do the work; the service's log says why"


def context() -> Context:
    found: Context = current_app.extensions["easthaven"]
    return found
