"""One worker process, as `easthaven serve` and `easthaven worker` start it."""

import time

from redis import RedisError

from easthaven.config import Settings
from easthaven.logs import log_to_stderr
from easthaven.store import Store
from easthaven_workers.worker import Worker

settings = Settings.from_environment()
log_to_stderr(settings.log_level)
store = Store(settings.redis_url or "")
while True:
    try:
        Worker(store).work()
        break
    except RedisError:  # only from starting up: once it runs, a worker waits for Redis itself
        time.sleep(0.5)
