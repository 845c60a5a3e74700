"""Every key, every stored format and every pipeline. docs/architecture.md lists the keys."""

from collections import Counter
from pathlib import Path

from redis import Redis, RedisError

from easthaven.store import disk, troubles
from easthaven.store.connection import connect
from easthaven.store.job_lists import JobLists
from easthaven.store.jobs import Jobs
from easthaven.store.keys import ABSENT
from easthaven.store.room import Room, try_a_write
from easthaven.store.surveys import Surveys
from easthaven.store.tasks import Tasks
from easthaven.store.totals import add_to_total, totals_in
from easthaven.store.verdicts import Verdicts

StoreError = RedisError  # from any method here, if Redis is away, hung or full


class Store:
    def __init__(self, redis: Redis, limit: int | None = None, folder: Path | None = None) -> None:
        """`folder` is that of a private Redis on this machine."""
        self.redis, self.folder = redis, folder
        self.verdicts = Verdicts(redis)
        self.room = Room(redis, self.verdicts, limit, folder)
        self.tasks = Tasks(redis)
        self.job_lists = JobLists(redis)
        self.jobs = Jobs(redis, self.tasks, self.job_lists, self.room)
        self.surveys = Surveys(redis, self.verdicts)

    @classmethod
    def at(cls, url: str, limit: int | None = None, folder: Path | None = None) -> "Store":
        """Connects on first use, so it can be made while Redis is away."""
        return cls(connect(url), limit, folder)

    def count(self, name: str, count: int) -> None:
        add_to_total(self.redis, name, count)

    def totals(self) -> Counter[str]:
        return totals_in(self.redis)

    def key_count(self) -> int:
        """With RQ's and any other program's."""
        return self.redis.dbsize()

    def check_that_workers_can_work(self) -> None:
        """Raises what they would meet, and RQ would keep quiet about."""
        self.redis.eval("return redis.call('EXISTS', KEYS[1])", 1, ABSENT)
        self.tasks.check_permissions()
        if self.room.limit:
            self.room.usage()
        try_a_write(self.redis)

    def explain(self, error: RedisError) -> str | None:
        """For clients and operators alike. None for an error that neither should meet."""
        return troubles.DISK_FULL if disk.is_full(self.folder) else troubles.explained(error)

    def describe(self, error: RedisError) -> str:
        """For operators alone."""
        explanation, said = self.explain(error), troubles.what_redis_said(error)
        if explanation is None:
            return f"Redis refuses a command: {said}"
        is_away = explanation == troubles.UNREACHABLE
        return f"{explanation}: {said}" if is_away else explanation
