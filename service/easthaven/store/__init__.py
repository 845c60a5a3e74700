"""Every key, every stored format and every pipeline. docs/architecture.md lists the keys."""

from redis import Redis, RedisError

from easthaven.store.connection import connect
from easthaven.store.job_lists import JobLists
from easthaven.store.jobs import Jobs
from easthaven.store.names import Names
from easthaven.store.surveys import Surveys
from easthaven.store.tasks import Tasks
from easthaven.store.verdicts import Verdicts

StoreError = RedisError  # from any method here, if Redis is away, hung or full


class Store:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self.tasks = Tasks(redis)
        self.jobs = Jobs(redis, self.tasks)
        self.job_lists = JobLists(redis)
        self.verdicts = Verdicts(redis)
        self.surveys = Surveys(redis, self.verdicts)
        self.names = Names(redis)

    @classmethod
    def at(cls, url: str) -> "Store":
        """Connects on first use, so it can be made while Redis is away."""
        return cls(connect(url))
