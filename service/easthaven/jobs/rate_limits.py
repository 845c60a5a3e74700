"""The upkeep of RQ's rate limits, of which each caller has some. RQ's own goes one at a time."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from redis import Redis
from rq.rate_limit import RateLimitRegistry

from easthaven.jobs.scheduling import Queue, Tasks
from easthaven.store.scripts import Argument, Scripts

_SCRIPTS = Scripts(Path(__file__).with_suffix(".lua"))
_NAME = "%s"  # stands for a limit's name in a key, for Python and for Lua


class RateLimits:
    """Our limits, as they were when this was made. Another program may have its own."""

    def __init__(self, redis: Redis, tasks: Tasks) -> None:
        self._redis, self._tasks = redis, tasks
        self._any = RateLimitRegistry(_NAME, redis)
        stored: Any = redis.smembers(RateLimitRegistry.rl_keys_key)
        names = [name.decode() for name in stored]
        self._names_in = {
            queue: [name for name in names if name.startswith(prefix)]
            for queue in Queue
            for prefix in [f"{queue.name_in_rq} "]
        }

    def keys_of_the_waiting(self) -> list[str]:
        return self._keys(self._any.rate_limited_key)

    def keys_of_the_allowed(self) -> list[str]:
        """An allowed task holds one of its caller's slots, and is in a queue or running."""
        return self._keys(self._any.allowed_key)

    def tidy(self, lost_tasks: Sequence[str]) -> None:
        """Frees these tasks' slots, drops unused limits, and fits the others to the workers."""
        forms = [self._any.config_key, self._any.allowed_key, self._any.rate_limited_key]
        for queue, names in self._names_in.items():
            share = self._tasks.share(queue)
            arguments: list[Argument] = [*forms, share, " ".join(lost_tasks), *names]
            unfit = _SCRIPTS.call(self._redis, "tidy", [RateLimitRegistry.rl_keys_key], arguments)
            with self._redis.pipeline() as pipeline:
                for name in unfit:
                    limit = RateLimitRegistry(name.decode(), self._redis)
                    limit.register(share, pipeline)
                    limit.acquire_and_enqueue(share, pipeline=pipeline)
                pipeline.execute()

    def _keys(self, form: str) -> list[str]:
        return [form % name for names in self._names_in.values() for name in names]
