"""An RQ worker that claims its tasks, runs them in its own process and outlasts Redis."""

import logging
import threading
import time
from contextlib import suppress
from functools import partial
from types import FrameType

from redis import Redis, RedisError
from rq import Queue, SimpleWorker
from rq.job import Job as RQJob
from rq.serializers import JSONSerializer

from easthaven.app import running
from easthaven.store import Store
from easthaven.store.tasks import INTERACTIVE, LEASE_SECONDS, QUEUES, Task
from easthaven_workers import functions

log = logging.getLogger("easthaven.worker")

_BEAT_SECONDS = 1
_RETRY_SECONDS = 0.25


class Worker(SimpleWorker):
    """RQ's registries, retries and timeouts are left out: claims and budgets do their work."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self._task: Task | None = None
        super().__init__(
            list(store.tasks.queues.values()), connection=store.redis, serializer=JSONSerializer
        )

    def _set_connection(self, connection: Redis) -> Redis:
        return connection  # RQ would raise its timeout to minutes

    def bootstrap(self, *_: object, **__: object) -> None:
        self.register_birth()
        self.store.tasks.renew_lease(self.name)
        threading.Thread(target=self._beat, daemon=True).start()

    def request_stop(self, signum: int, frame: FrameType | None) -> None:
        """Stops at once. A search may take minutes, and another worker can do it as well."""
        if not self._stop_requested:
            self._stop_requested = True
            raise SystemExit

    def teardown(self) -> None:
        with suppress(RedisError):
            # A command that was cut short may have left its reply unread.
            self.connection.connection_pool.disconnect()
            self.store.tasks.retire(self.name, died=not self._stop_requested)
            self.register_death()

    def check_for_suspension(self, burst: bool) -> None:
        pass

    def run_maintenance_tasks(self) -> None:
        pass

    def heartbeat(self, *_: object, **__: object) -> None:
        pass  # `_beat` does this, even in the middle of a search

    def dequeue_job_and_maintain_ttl(self, *_: object, **__: object) -> tuple[RQJob, Queue]:
        while True:
            try:
                if task := self.store.tasks.take(self.name, QUEUES):
                    self._task = task
                    return task.rq_job, self.store.tasks.queues[task.rq_job.origin]
                self.store.tasks.wait_for_one()
            except RedisError:
                time.sleep(_RETRY_SECONDS)

    def execute_job(self, job: RQJob, queue: Queue) -> None:
        assert self._task is not None
        try:
            self._run(self._task)
        except RedisError as fault:
            log.warning("task=%s will be run again: %s", job.id, fault)
            time.sleep(_RETRY_SECONDS)

    def _run(self, task: Task) -> None:
        urgent = task.rq_job.origin == INTERACTIVE

        def stand_aside() -> None:
            while not urgent and (other := self.store.tasks.take(self.name, [INTERACTIVE])):
                self._run(other)

        if task.deaths >= running.MOST_DEATHS:
            running.give_up(self.store, task.rq_job.args[0])
        else:
            functions.perform.set(partial(running.perform, self.store, stand_aside))
            task.rq_job.perform()
        self.store.tasks.complete(task)

    def _beat(self) -> None:
        steady_since: float | None = time.monotonic()
        while not self._stop_requested:
            try:
                self.store.tasks.renew_lease(self.name)
                super().heartbeat()  # for `rq info`
                if steady_since is None:
                    log.warning("worker=%s has Redis again", self.name)
                    steady_since = time.monotonic()
                # After an outage every lease has run out, so the others get time to renew theirs.
                settled = time.monotonic() - steady_since > LEASE_SECONDS / 2
                if settled and (dead := self.store.tasks.rescue()):
                    log.warning("%d worker(s) died; their tasks are queued again", dead)
            except RedisError as fault:
                if steady_since is not None:
                    log.warning("worker=%s waits for Redis: %s", self.name, fault)
                steady_since = None
            time.sleep(_BEAT_SECONDS)
