"""Starts the parts of the service, keeps them running and stops them in order."""

import errno
import ipaddress
import logging
import math
import os
import resource
import signal
import socket
import struct
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from redis import AuthenticationError, RedisError

from easthaven.config import Settings, SetupError
from easthaven.runtime.children import Child, Children
from easthaven.runtime.private_redis import PrivateRedis
from easthaven.runtime.sweeping import keep_sweeping
from easthaven.store import Store
from easthaven.store.connection import UnknownFormat
from easthaven.store.lanes import Lane

log = logging.getLogger(__name__)

# -P keeps a folder named easthaven, in the working directory, from standing in for the package.
_PYTHON = [sys.executable, "-P", "-m"]
_OPEN_FILES = 8192
_WORKERS_FOR_A_RESERVED_PAIR = 8
_SECONDS_TO_WAIT_FOR_WORKERS = 10
_SEND_TIMEOUT = struct.pack("ll", 30, 0)  # seconds and microseconds


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Supervisor:
    """Use as a context manager, which stops whatever was started."""

    def __init__(self, settings: Settings) -> None:
        self.stopping = threading.Event()
        self.redis_url = settings.redis_url or ""
        self._settings = settings
        self._private: PrivateRedis | None = None
        self._cleanup = ExitStack()

    def __enter__(self) -> "Supervisor":
        # Not under TMPDIR, which may be too long for a socket's path.
        scratch = tempfile.TemporaryDirectory(prefix="easthaven-", dir="/tmp")
        self._scratch = Path(self._cleanup.enter_context(scratch))
        self._children = Children(self._scratch)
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

    def start_redis(self, data_dir: Path) -> str:
        """The private Redis alone. Returns its address once it answers."""
        self._private = PrivateRedis(data_dir, self._scratch, self._cleanup)
        self._private.start(self._children, self.stopping)
        return self._private.url

    def start_service(self, host: str, port: int, data_dir: Path, workers: int) -> str:
        """Returns the service's address once it takes requests."""
        if not self.redis_url:
            self._private = PrivateRedis(data_dir, self._scratch, self._cleanup)
            self.redis_url = self._private.url
        listener = self._cleanup.enter_context(_listen(host, port))
        # Each connection inherits this, and so is closed if its client stops reading.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, _SEND_TIMEOUT)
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
        reachable = self.start_workers(workers)

        (self._scratch / "metrics").mkdir()
        command = [*_PYTHON, "gunicorn", "-c", "python:easthaven.runtime.gunicorn_config"]
        command += ["--bind", f"fd://{listener.fileno()}", "--chdir", str(self._scratch)]
        environment = self._child_environment()
        environment["PROMETHEUS_MULTIPROC_DIR"] = str(self._scratch / "metrics")
        api = Child("the API", command, environment, [listener.fileno()])
        self._children.start(api)

        if address.is_unspecified:
            bound = "127.0.0.1" if address.version == 4 else "::1"
        self._await_api(api, bound, port)
        if reachable:
            self._await_workers(workers)
        return f"http://[{bound}]:{port}" if address.version == 6 else f"http://{bound}:{port}"

    def start_workers(self, count: int) -> bool:
        """Says whether Redis is there. If it is not, the workers wait for it."""
        store, reachable = Store.at(self.redis_url), True
        try:
            store.redis.ping()
        except UnknownFormat as fault:
            raise SetupError(str(fault)) from None
        except AuthenticationError:
            raise SetupError("Redis refuses the login: check the password in REDIS_URL") from None
        except RedisError as fault:
            log.warning("waiting for the Redis at REDIS_URL: %s", fault)
            reachable = False
        for lanes in _lanes_of_workers(count):
            command = [*_PYTHON, "easthaven_workers", *lanes]
            self._children.start(Child("a worker", command, self._child_environment()))
        sweep = partial(keep_sweeping, store, self.stopping, reachable=reachable)
        threading.Thread(target=sweep, daemon=True).start()
        return reachable

    def supervise(self) -> None:
        """Runs until `stopping` is set."""
        while not self.stopping.is_set():
            self._children.restart_dead()
            time.sleep(0.1)

    def _child_environment(self) -> dict[str, str]:
        return self._settings.as_environment() | {"REDIS_URL": self.redis_url}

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
        wanted = Counter(lane for lanes in _lanes_of_workers(count) for lane in lanes)
        tasks = Store.at(self.redis_url).tasks
        with suppress(RedisError):
            while any(tasks.live_workers(lane) < wanted[lane] for lane in Lane):
                if self.stopping.is_set() or time.monotonic() > deadline:
                    break
                time.sleep(0.02)


def _lanes_of_workers(count: int) -> list[list[Lane]]:
    """Those that are counted serve every lane. The others keep small work from waiting for them."""
    reserved = math.ceil(count / _WORKERS_FOR_A_RESERVED_PAIR)
    return [list(Lane)] * count + [[Lane.QUICK], [Lane.MEDIUM]] * reserved


def _listen(host: str, port: int) -> socket.socket:
    """Here and not in gunicorn, to give a plain error and to keep the port through a restart."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # A service that was killed a moment ago may still hold the port.
    deadline = time.monotonic() + 2
    while True:
        try:
            return socket.create_server((host, port), family=family, backlog=2048)
        except (OSError, TypeError) as fault:
            if getattr(fault, "errno", None) != errno.EADDRINUSE:
                raise SetupError(
                    f"cannot listen on {host!r}, port {port}: check --host and --port ({fault})"
                ) from None
            if time.monotonic() > deadline:
                raise SetupError(
                    f"port {port} is in use: stop what listens there, or choose another --port"
                ) from None
            time.sleep(0.1)
