"""An API process shares a few connections to Redis among all its requests."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import patch

import psutil
import pytest
import redis
from redis import Redis

from easthaven.analysis.games import SearchRequest
from easthaven.jobs import endings
from easthaven.jobs.records import Caller, Jobs
from easthaven.jobs.searches import SolveJob
from easthaven.rules.options import Rules
from easthaven.store import Store, pool
from easthaven.store.connection import connect
from easthaven.store.pool import MOST_CONNECTIONS, FewConnections
from easthaven.store.troubles import NoFreeConnection
from harness.service import Service, eventually, free_port, own_redis
from tests.support.redises import redis_url


def wait_in_numbers(service, count):
    """Gives the answers, and how many connections each API process had in the middle."""
    with ThreadPoolExecutor(count) as clients:
        bodies = [{"seed": seed, "rules": "loose"} for seed in range(count)]
        answers = clients.map(lambda body: service.post("/v1/solves?wait=30", body), bodies)
        eventually(lambda: service.metrics()["queue_depth"] == count)
        port = service.redis.get_connection_kwargs()["port"]
        held = [
            sum(each.raddr[1:] == (port,) for each in process.net_connections())
            for process in service.processes("gunicorn")
        ]
        with service.more_workers(1):
            return [answer.json().get("state", answer.text) for answer in answers], held


def test_more_waiting_requests_than_redis_has_connections(tmp_path):
    with (
        redis_url(tmp_path, "--maxclients", "30") as url,
        Service(tmp_path, workers=0, REDIS_URL=url, EASTHAVEN_API_PROCESSES="2") as service,
    ):
        states, held = wait_in_numbers(service, 60)
        assert (states, 0 < max(held) <= MOST_CONNECTIONS) == (["done"] * 60, True)
        assert Redis.from_url(url).ping()


def test_many_waiting_requests_over_tls(tmp_path):
    make = ["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", "/CN=localhost"]
    make += ["-keyout", "key", "-out", "cert"]
    subprocess.run(make, cwd=tmp_path, check=True, capture_output=True)
    options = ["--tls-port", str(port := free_port()), "--tls-auth-clients", "no"]
    options += ["--tls-cert-file", "cert", "--tls-key-file", "key"]
    url = f"rediss://localhost:{port}?ssl_ca_certs={tmp_path}/cert"
    with redis_url(tmp_path, *options), Service(tmp_path, workers=0, REDIS_URL=url) as service:
        states, held = wait_in_numbers(service, 150)
        assert (states, 0 < max(held) <= MOST_CONNECTIONS) == (["done"] * 150, True)


def test_a_request_waits_for_an_open_connection_where_redis_allows_no_more(tmp_path):
    with redis_url(tmp_path, "--maxclients", "2") as url, ThreadPoolExecutor(20) as requests:
        shared = connect(url, FewConnections)
        eventually(shared.ping)
        assert (
            list(requests.map(lambda _: shared.blpop(["absent"], 0.01), range(20))) == [None] * 20
        )
        assert shared.info("stats")["rejected_connections"]


def test_it_is_refused_once_it_has_waited_too_long(tmp_path):
    with redis_url(tmp_path) as url, patch.object(pool, "_SECONDS_TO_WAIT", 0.05):
        shared = connect(url, FewConnections)
        taken = [shared.connection_pool.get_connection() for _ in range(MOST_CONNECTIONS)]
        with pytest.raises(NoFreeConnection):
            shared.ping()
        shared.connection_pool.release(taken[0])
        assert shared.ping()


def test_when_redis_hangs_those_in_line_do_not_each_wait_for_a_time_out(tmp_path):
    with own_redis(tmp_path, port := free_port()) as server, ThreadPoolExecutor(40) as requests:
        shared = connect(f"redis://127.0.0.1:{port}", FewConnections)
        psutil.Process(server.pid).suspend()
        faults = [each.exception() for each in [requests.submit(shared.ping) for _ in range(40)]]
        assert all(isinstance(fault, redis.TimeoutError) for fault in faults)
        assert sum(type(fault) is redis.TimeoutError for fault in faults) <= MOST_CONNECTIONS
        psutil.Process(server.pid).resume()


@pytest.mark.parametrize("is_announced", [True, False], ids=["by the stream", "by a roll call"])
def test_an_ending_reaches_its_waiter(tmp_path, is_announced):
    with (
        redis_url(tmp_path) as url,
        patch.object(endings, "_SECONDS_BETWEEN_ROLL_CALLS", 3600 if is_announced else 0),
        ThreadPoolExecutor(1) as requests,
    ):
        jobs, request = Jobs(Store.at(url)), SearchRequest("1", rules=Rules(), budget=9)
        job = jobs.submit(SolveJob, request, Caller("shop", "shop", 9))
        waiter = requests.submit(jobs.wait, job, 60, lambda: True)
        eventually(lambda: jobs.store.redis.info("commandstats").get("cmdstat_hgetall"))
        if is_announced:
            jobs.cancel(job.id)
        else:
            jobs.store.redis.hset(f"easthaven:job:{job.id}", "state", "cancelled")
        assert waiter.result(timeout=30).state == "cancelled"
