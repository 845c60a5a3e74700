"""Unfinished jobs that the first release, with its own queues and claims, has left."""

from redis import Redis
from rq import Queue
from rq.job import Job as RQJob

from easthaven.store.jobs import Jobs

CALLER = "unknown"  # it kept none
_WAITING = "easthaven:waiting"
_IN_ONE_STEP = 500

# Moves the job of each of its tasks to its set of waiting jobs, and gives some of that set.
_GATHER = f"""
local leases, now = 'easthaven:workers', redis.call('TIME')[1]
if redis.call('ZCOUNT', leases, now, '+inf') > 0 then return {{}} end

local function gather(tasks)
  for _, task in ipairs(tasks) do
    redis.call('DEL', '{RQJob.redis_job_namespace_prefix}' .. task)
    redis.call('ZADD', '{_WAITING}', 'NX', 0, string.sub(task, 1, 32))
  end
end
for _, worker in ipairs(redis.call('ZRANGE', leases, 0, -1)) do
  gather(redis.call('HVALS', 'easthaven:claims:' .. worker))
  redis.call('DEL', 'easthaven:claims:' .. worker)
end
for _, name in ipairs({{'easthaven-interactive', 'easthaven-surveys'}}) do
  local queue = '{Queue.redis_queue_namespace_prefix}' .. name
  gather(redis.call('LRANGE', queue, 0, -1))
  redis.call('DEL', queue)
  redis.call('SREM', '{Queue.redis_queues_keys}', queue)
end
redis.call('DEL', leases, 'easthaven:bell')
return redis.call('ZRANGE', '{_WAITING}', 0, {_IN_ONE_STEP - 1})
"""


def adopt_its_jobs(redis: Redis, jobs: Jobs) -> None:
    """Leaves them alone while one of its workers is alive, so the two can run side by side."""
    while job_ids := redis.register_script(_GATHER)():
        for job_id in job_ids:
            jobs.adopt(job_id.decode(), CALLER)
        redis.zrem(_WAITING, *job_ids)
