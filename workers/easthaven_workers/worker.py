"""RQ's worker that does not fork, with a heartbeat that goes on in the middle of a search."""

import threading
import time
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from redis import RedisError
from redis.client import Pipeline
from redis.exceptions import OutOfMemoryError
from rq import Queue, SimpleWorker, worker_registration
from rq.job import Job as RQJob
from rq.suspension import is_suspended

from easthaven import timeouts
from easthaven.jobs.sweeper import RQ_GRACE_SECONDS
from easthaven.store.connection import LONGEST_BLOCK_SECONDS, TIMEOUT_SECONDS
from easthaven.store.server import try_a_write
from easthaven_workers import turns

_BEAT_SECONDS = 1
_SECONDS_UNTIL_DEAD = 8
_SECONDS_BETWEEN_LOOKS_FOR_COMMANDS = 0.1


def _seconds_until_dead() -> int:
    return int(timeouts.seconds("UNTIL_DEAD", _SECONDS_UNTIL_DEAD))


class Worker(SimpleWorker):
    """RQ's worker, with only its public methods overridden."""

    max_connection_wait_time = 1

    @property
    def dequeue_timeout(self) -> int:
        return LONGEST_BLOCK_SECONDS

    @property
    def connection_timeout(self) -> float:  # type: ignore[override]
        return TIMEOUT_SECONDS

    def get_heartbeat_ttl(self, job: RQJob, working_time: float = 0) -> int:
        """Gives the time that RQ's forking worker gives, which is what the sweeper goes by."""
        return _BEAT_SECONDS + RQ_GRACE_SECONDS

    def heartbeat(self, timeout: int | None = None, pipeline: Pipeline | None = None) -> None:
        """Beats only within a pipeline, since the thread's beats make a round trip needless."""
        if pipeline is not None:
            super().heartbeat(_seconds_until_dead(), pipeline)

    def bootstrap(self, *arguments: Any, **options: Any) -> None:
        try:
            super().bootstrap(*arguments, **options)
        except RedisError:
            self.unsubscribe()
            raise
        self._retired = threading.Event()
        self._pulse = threading.Thread(target=self._beat, daemon=True)
        self._pulse.start()

    def subscribe(self) -> None:
        """Looks for commands often. RQ's own looks once a minute, and an exit must wait for it."""
        self.pubsub = self.connection.pubsub()
        self.pubsub.subscribe(**{self.pubsub_channel_name: self.handle_payload})
        self.pubsub_thread = self.pubsub.run_in_thread(  # type: ignore[assignment]
            _SECONDS_BETWEEN_LOOKS_FOR_COMMANDS,
            daemon=True,
            exception_handler=lambda *_: time.sleep(_BEAT_SECONDS),
        )

    def unsubscribe(self) -> None:
        """Stops the thread. RQ's own needs Redis for that, and leaves it running without."""
        if self.pubsub_thread:
            self.pubsub_thread.stop()

    def execute_job(self, job: RQJob, queue: Queue) -> None:
        """Honours `rq suspend` at once. RQ looks only after a task, so would run one more."""
        if is_suspended(self.connection):
            queue.intermediate_queue.remove(job.id)
            queue.push_job_id(job.id, at_front=True)
        else:
            super().execute_job(job, queue)

    def clean_registries(self) -> None:
        """Leaves the rest to the sweeper. RQ would stop work for several round trips a caller."""
        for queue in self.queues:
            queue.failed_job_registry.cleanup()
        self.last_cleaned_at = datetime.now(UTC)  # type: ignore[assignment]

    def handle_warm_shutdown_request(self) -> None:
        turns.stopping.set()

    def teardown(self) -> None:
        """Waits while Redis is full, so that this worker still counts until another can start."""
        while self._redis_is_full() and not turns.stopping.is_set():
            time.sleep(_BEAT_SECONDS / 2)
        self._retired.set()
        self._pulse.join()
        with suppress(RedisError):
            self.register_death()
        self.unsubscribe()

    def _redis_is_full(self) -> bool:
        try:
            try_a_write(self.connection)
        except RedisError as fault:
            return isinstance(fault, OutOfMemoryError)
        return False

    def _beat(self) -> None:
        while True:
            with suppress(RedisError), self.connection.pipeline() as pipeline:
                # Not in the pipeline, since a full Redis takes only this.
                self.connection.expire(self.key, _seconds_until_dead())
                # After a long silence its record has expired, so each beat writes it anew.
                pipeline.hset(self.key, mapping=self.serialize() | {"state": self.get_state()})
                worker_registration.register(self, pipeline)
                self.heartbeat(pipeline=pipeline)
                pipeline.execute()
                for execution in list(self.executions.values()):
                    self.maintain_heartbeats(execution.job, execution)
            if self._retired.wait(_BEAT_SECONDS):
                return
