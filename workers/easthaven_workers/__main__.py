"""One worker process for the queues named. `easthaven serve` and `easthaven worker` start it."""

import gc
import logging
import sys
import time
from contextlib import suppress
from itertools import chain, repeat

from redis import RedisError
from rq.exceptions import InvalidJobOperation, NoSuchJobError, StopRequested
from rq.serializers import JSONSerializer
from rq.worker import DequeueStrategy

from easthaven.config import Settings
from easthaven.jobs.scheduling import Queue
from easthaven.logs import log_to_stderr
from easthaven.store.connection import connect
from easthaven_workers.turns import stopping
from easthaven_workers.worker import Worker

gc.freeze()  # No collection need look at what was imported, not even the one at the exit.
settings = Settings.from_environment()
log_to_stderr(settings.log_level)
# The supervisor says once that Redis is away, and that a silent worker's task was given to another.
_SAID_ELSEWHERE = (RedisError, InvalidJobOperation, NoSuchJobError)
logging.getLogger("rq.worker").addFilter(lambda _: not isinstance(sys.exception(), _SAID_ELSEWHERE))
redis = connect(settings.redis_url or "")
queues = [Queue(name).name_in_rq for name in sys.argv[1:]]

# RQ's worker quits when Redis hangs or is full. Its signal handlers outlive it.
for pause in chain([0], repeat(0.5)):
    with suppress(RedisError, StopRequested):
        time.sleep(pause)
        worker = Worker(queues, connection=redis, serializer=JSONSerializer)
        worker.work(logging_level="WARNING", dequeue_strategy=DequeueStrategy.ROUND_ROBIN)
    if stopping.is_set():
        break
