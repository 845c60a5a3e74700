"""Every key, every stored format and every pipeline. docs/architecture.md lists the keys."""

from redis import RedisError

from easthaven.store.connection import connect
from easthaven.store.jobs import Jobs
from easthaven.store.names import Names
from easthaven.store.surveys import Surveys
from easthaven.store.tasks import Tasks
from easthaven.store.verdicts import Verdicts

StoreError = RedisError  # from any method here, if Redis is away, hung or full


class Store:
    def __init__(self, url: str) -> None:
        """Connects on first use, so it can be made while Redis is away."""
        self.redis = connect(url)
        self.tasks = Tasks(self.redis)
        self.jobs = Jobs(self.redis, self.tasks)
        self.verdicts = Verdicts(self.redis)
        self.surveys = Surveys(self.redis, self.tasks, self.verdicts)
        self.names = Names(self.redis)
