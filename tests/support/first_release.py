"""Jobs as the first release stored them, with its own queues and claims."""

import json
import secrets
import time

from rq import Queue
from rq.serializers import JSONSerializer


def leave_job(redis, kind, request, *, claimed_by=None, lease=-1, **fields):
    """Queued, or claimed by a worker whose lease runs out in so many seconds. Gives its address."""
    job_id = secrets.token_hex(16)
    name = "easthaven-surveys" if kind == "survey" else "easthaven-interactive"
    queue = Queue(name, connection=redis, serializer=JSONSerializer)
    record = {
        "kind": kind,
        "state": "running" if claimed_by else "queued",
        "created": "2026-11-01T00:00:00.000Z",
        "kept": 604800,
        "queue": queue.key,
        "request": json.dumps(request),
    }
    with redis.pipeline() as pipeline:
        function = f"easthaven_workers.functions.{kind}"
        queue.enqueue_call(function, args=[job_id], job_id=job_id, pipeline=pipeline)
        pipeline.hset(f"easthaven:job:{job_id}", mapping=record | fields)
        if claimed_by:
            pipeline.lrem(queue.key, 0, job_id)
            pipeline.hset(f"easthaven:claims:{claimed_by}", name, job_id)
            pipeline.zadd("easthaven:workers", {claimed_by: int(time.time()) + lease})
        else:
            pipeline.zadd("easthaven:waiting", {job_id: time.time()})
        pipeline.execute()
    return f"/v1/{kind}s/{job_id}"
