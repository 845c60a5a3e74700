"""Starts the parts of the service, keeps them running and stops them in order."""

import ipaddress
import logging
import math
import resource
import signal
import socket
import sys
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from redis import RedisError

from easthaven.config import Settings, SetupError
from easthaven.jobs.scheduling import Queue, Tasks
from easthaven.jobs.sweeper import is_swept
from easthaven.runtime.children import Child, Children
from easthaven.runtime.chores import Chores
from easthaven.runtime.listening import listen
from easthaven.runtime.log_relay import LogRelay
from easthaven.runtime.private_redis import PrivateRedis
from easthaven.store import Store
from easthaven.store.troubles import is_in_the_settings

log = logging.getLogger(__name__)

# -P keeps a folder named easthaven, in the working directory, from standing in for the package.
_PYTHON = [sys.executable, "-P", "-m"]
_OPEN_FILES = 8192
_WORKERS_FOR_A_RESERVED_PAIR = 8
_SECONDS_TO_WAIT_FOR_WORKERS = 10


class Supervisor:
    """A context that stops whatever was started in it."""

    def __init__(self, settings: Settings, relay: LogRelay | None = None) -> None:
        self.stopping = threading.Event()
        self._settings, self._relay = settings, relay
        self._private: PrivateRedis | None = None
        self._cleanup = ExitStack()

    @property
    def redis_url(self) -> str:
        return self._settings.redis_url or ""

    def __enter__(self) -> "Supervisor":
        self._children = Children()
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
        return self

    def __exit__(self, *_: object) -> None:
        self.stopping.set()
        self._children.stop(last=self._private.child if self._private else None)
        self._cleanup.close()

    def stop_on_signals(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # Under nohup, SIGHUP is ignored, and must stay so.
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                signal.signal(number, lambda *_: self.stopping.set())

    def start_redis(self, data_dir: Path) -> Store:
        """Starts the private Redis alone, and returns once it answers."""
        self._take(data_dir).start(self._children, self.stopping)
        return self._store()

    def start_service(self, host: str, port: int, data_dir: Path, workers: int) -> str:
        """Returns the service's address once it takes requests."""
        if not self.redis_url:
            self._take(data_dir)
        listener = self._cleanup.enter_context(listen(host, port))
        bound, port = listener.getsockname()[:2]
        address = ipaddress.ip_address(bound)
        if not address.is_loopback and not self._settings.api_keys:
            log.warning(
                "warning: listening on %s with no keys, so anyone who can reach this machine can "
                "use the service. Set EASTHAVEN_API_KEYS.",
                host,
            )
        if self._private:
            self._private.start(self._children, self.stopping)
        redis_is_ready = self.start_workers(workers, beside_an_api=True)
        if self._private:
            erase = self._private.keep_erasing
            threading.Thread(target=erase, args=[self.stopping], daemon=True).start()

        command = [*_PYTHON, "gunicorn", "-c", "python:easthaven.runtime.gunicorn_config"]
        command += ["--bind", f"fd://{listener.fileno()}", "--chdir", "/"]
        api = Child("the API", command, self._settings.as_environment(), [listener.fileno()])
        self._children.start(api)

        if address.is_unspecified:
            bound = "127.0.0.1" if address.version == 4 else "::1"
        self._await_api(api, bound, port)
        if redis_is_ready:
            self._await_workers(workers)
        return f"http://[{bound}]:{port}" if address.version == 6 else f"http://{bound}:{port}"

    def start_workers(self, count: int, beside_an_api: bool = False) -> bool:
        """Says whether Redis can have them. If it cannot yet, they wait for it."""
        store, is_ready = self._store(), False
        chores = Chores(store, beside_an_api, self.stopping, self._relay)
        try:
            chores.prepare()
            is_ready = True
        except RedisError as fault:
            if is_in_the_settings(fault):
                raise SetupError(store.describe(fault)) from None
        for queues in _queues_of_workers(count):
            command = [*_PYTHON, "easthaven_workers", *queues]
            self._children.start(Child("a worker", command, self._settings.as_environment()))
        chores.start()
        return is_ready

    def supervise(self) -> None:
        """Runs until `stopping` is set."""
        while not self.stopping.is_set():
            self._children.restart_dead()
            time.sleep(0.1)

    def _take(self, data_dir: Path) -> PrivateRedis:
        private = self._private = PrivateRedis(data_dir, self._settings.store_limit, self._cleanup)
        self._settings = replace(self._settings, redis_url=private.url, redis_folder=private.home)
        return private

    def _store(self) -> Store:
        return Store.at(self.redis_url, self._settings)

    def _await_api(self, api: Child, host: str, port: int) -> None:
        with socket.create_connection((host, port)) as probe:
            probe.settimeout(0.1)
            probe.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
            while not self.stopping.is_set():
                with suppress(TimeoutError):
                    probe.recv(4096)
                    return
                if not api.alive:
                    raise SetupError("the API did not start: its error is above")

    def _await_workers(self, count: int) -> None:
        deadline = time.monotonic() + _SECONDS_TO_WAIT_FOR_WORKERS
        wanted = Counter(queue for queues in _queues_of_workers(count) for queue in queues)
        redis = self._store().redis
        tasks = Tasks(redis)
        with suppress(RedisError):
            while not is_swept(redis) or any(tasks.live_workers(q) < wanted[q] for q in Queue):
                if self.stopping.is_set() or time.monotonic() > deadline:
                    break
                time.sleep(0.02)


def _queues_of_workers(count: int) -> list[list[Queue]]:
    """Gives each worker's queues. Those beyond `count` keep small work from waiting."""
    reserved = math.ceil(count / _WORKERS_FOR_A_RESERVED_PAIR)
    return [list(Queue)] * count + [[Queue.QUICK], [Queue.MEDIUM]] * reserved
