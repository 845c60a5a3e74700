"""The Redis that `serve` runs for itself, in the data folder."""

import fcntl
import logging
import os
import shutil
import threading
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote

import redis

from easthaven.config import SetupError
from easthaven.runtime.children import Child, Children
from easthaven.store.connection import UnknownFormat, connect

log = logging.getLogger(__name__)

_SOCKET = "redis.sock"
_LONGEST_SOCKET_PATH = 100
_SECONDS_UNTIL_HUNG = 15


def home_in(data_dir: Path) -> Path:
    return data_dir.absolute() / "redis"


def url_of(home: Path, scratch: Path) -> str:
    """By way of a link in `scratch`, if the path is too long for a socket."""
    socket = home / _SOCKET
    if len(os.fsencode(socket)) > _LONGEST_SOCKET_PATH:
        (scratch / "redis").symlink_to(home)
        socket = scratch / "redis" / _SOCKET
    return f"unix://{quote(str(socket))}"


class PrivateRedis:
    def __init__(self, folder: Path, scratch: Path, cleanup: ExitStack) -> None:
        """Takes the folder for this service alone."""
        program = shutil.which("redis-server")
        if program is None:
            raise SetupError(
                "redis-server is not on the PATH: install it (apt install redis-server, or brew "
                "install redis), or set REDIS_URL to use a Redis that runs elsewhere"
            )
        # Whoever can reach Redis can run code on the workers, so its folder is ours alone.
        self._home = home_in(folder)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._home.mkdir(mode=0o700, exist_ok=True)
            self._home.chmod(0o700)
            self._lock(self._home / "service.lock", 0.3, cleanup)
            # Redis inherits this one, so that one left by a killed service has time to end.
            self.lock = self._lock(self._home / "redis.lock", 10, cleanup)
        except BlockingIOError:
            raise SetupError(
                f"another Easthaven is using {folder}: stop it, or choose another --data-dir"
            ) from None
        except OSError as fault:
            raise SetupError(
                f"cannot use {folder} ({fault.strerror}): choose another --data-dir"
            ) from None

        self._check_for_stray_backup()
        self.url = url_of(self._home, scratch)
        settings = {
            "port": "0",
            "unixsocket": _SOCKET,
            "unixsocketperm": "600",
            "save": "",
            "appendonly": "yes",
            # With "everysec" a reply can come before its write; `watch` does the syncing instead.
            "appendfsync": "no",
            "logfile": "redis.log",
            "loglevel": "warning",
        }
        options = [word for name, value in settings.items() for word in (f"--{name}", value)]
        enter = ["/bin/sh", "-c", 'umask 077 && cd "$0" && exec "$@"', str(self._home)]
        command = [*enter, os.path.abspath(program), *options]
        self.child = Child("Redis", command, files=[self.lock])

    def start(self, children: Children, stopping: threading.Event) -> None:
        children.start(self.child)
        while not stopping.is_set():
            try:
                connect(self.url).ping()
                break
            except UnknownFormat as fault:
                raise SetupError(str(fault)) from None
            except redis.RedisError:
                if not self.child.alive:
                    raise SetupError(f"Redis did not start: see {self._home}/redis.log") from None
                time.sleep(0.01)
        threading.Thread(target=self._watch, args=[stopping], daemon=True).start()

    def _check_for_stray_backup(self) -> None:
        """Redis would pass over either of these without a word."""
        names = {path.name for path in self._home.iterdir()}
        in_use = names & {"appendonly.aof", "appendonlydir"}
        if len(in_use) == 2 or ("dump.rdb" in names and not in_use):
            raise SetupError(
                f"{self._home} has a backup that would be ignored: to restore one, put it in a "
                "new data folder as redis/appendonly.aof"
            )

    def _watch(self, stopping: threading.Event) -> None:
        """Each second, gets the data onto the disk, and sees that Redis has not hung."""
        client = connect(self.url)
        answered = time.monotonic()
        while not stopping.wait(1):
            for path in self._home.glob("**/*.aof"):
                with suppress(OSError), path.open("rb") as file:
                    os.fsync(file.fileno())
            try:
                client.ping()
            except redis.TimeoutError:
                if time.monotonic() - answered < _SECONDS_UNTIL_HUNG or not self.child.process:
                    continue
                log.warning("Redis has not answered for %d s; killing it", _SECONDS_UNTIL_HUNG)
                self.child.process.kill()
            except redis.RedisError:
                pass  # it is loading, or has died and is being restarted
            answered = time.monotonic()

    @staticmethod
    def _lock(path: Path, patience: float, cleanup: ExitStack) -> int:
        descriptor = os.open(path, os.O_CREAT | os.O_RDWR, 0o600)
        cleanup.callback(os.close, descriptor)
        deadline = time.monotonic() + patience
        while True:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return descriptor
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.05)
