"""Stores of format 1, as commits 708f581 and 56137f7 wrote them."""

import json
import secrets
import shutil
import time

from rq import Queue
from rq.serializers import JSONSerializer

import easthaven
from easthaven.analysis.deals import DealRequest
from easthaven.contests.attempts import attempt_digest, deal_digest
from easthaven.rules.notation import packed
from easthaven.rules.seeds import start_of
from easthaven.store.codecs import written_table
from easthaven.store.keys import short_digest
from harness.service import run_apart

NINETY_DAYS = 90 * 86_400
STARTED = 1_798_000_000_000


def from_snapshot(snapshot, data_dir):
    """As docs/operating.md says."""
    (data_dir / "redis").mkdir(parents=True)
    shutil.copy(snapshot, data_dir / "redis/appendonly.aof")


def from_backup(file, data_dir):
    done = run_apart("store", "restore", file, "--data-dir", data_dir)
    assert done.returncode == 0, done.stderr


def leave_job(redis, kind, request, *, claimed_by=None, **fields):
    """Leaves one of 708f581's, queued or claimed by a worker, and gives its address."""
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
        pipeline.set("easthaven:format", 1)
        pipeline.hset(f"easthaven:job:{job_id}", mapping=record | fields)
        if claimed_by:
            pipeline.lrem(queue.key, 0, job_id)
            pipeline.hset(f"easthaven:claims:{claimed_by}", name, job_id)
            pipeline.zadd("easthaven:workers", {claimed_by: int(time.time()) + 1000})
        else:
            pipeline.zadd("easthaven:waiting", {job_id: time.time()})
        pipeline.execute()
    return f"/v1/{kind}s/{job_id}"


def leave_contest(redis, name, caller, players):
    """Leaves 56137f7's games of `player-0` and so on, by turns won and just begun."""
    request = DealRequest(easthaven.Rules(), False, None, name)
    won = [["won", STARTED + 10**6, 1, 0, 0], ["0123456789ab"], None], easthaven.solve(1).solution
    begun = [["playing", None, 0, 0, 0], None, [written_table(start_of("1")), 0]], []
    redis.mset({"easthaven:format": 1, f"easthaven:name:{deal_digest(request)}": "1"})
    with redis.pipeline() as pipeline:
        for number in range(players):
            game_id, player = secrets.token_hex(12), f"player-{number}"
            started = STARTED + number
            header = [started, "1", ["rkk0", player, 0, 0]]
            header += [[caller, short_digest(game_id), short_digest(name)]]
            progress, moves = begun if number % 2 else won
            record = f"{json.dumps(header + progress, separators=(',', ':'))}\n{packed(moves)}"
            pipeline.set(f"easthaven:game:{game_id}", record, ex=NINETY_DAYS)
            pipeline.set(
                f"easthaven:attempt:{attempt_digest(request, player)}", f"{started},{game_id}"
            )
            for listed in (f"n:{short_digest(name)}", f"p:{short_digest(player)}"):
                pipeline.zadd(f"easthaven:games:{listed}", {f"{number:08}{game_id}": 0})
            if number % 1000 == 999:
                pipeline.execute()
        pipeline.execute()
