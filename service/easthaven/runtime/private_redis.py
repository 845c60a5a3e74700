"""The Redis that `serve` runs for itself, in the data folder."""

import logging
import os
import re
import shutil
import subprocess
import threading
import time
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path
from typing import Any

import redis

from easthaven import machine
from easthaven.config import SetupError
from easthaven.runtime.children import Child, Children
from easthaven.runtime.data_folder import LOG, SOCKET, DataFolder
from easthaven.store import server
from easthaven.store.capacity import disk_is_full
from easthaven.store.connection import connect
from easthaven.store.keys import ERASED
from easthaven.store.troubles import UnknownFormat

log = logging.getLogger(__name__)

_SECONDS_UNTIL_HUNG = 15
_SECONDS_BETWEEN_LOOKS = 0.5
_SHARE_OF_TIME_FOR_REWRITES = 0.01
_MOST_SECONDS_BETWEEN_REWRITES = 30 * 60

# Unless it syncs first, Redis answers a write that then fails to reach the disk. If it syncs, a
# failed write makes it exit. So on a full disk it is told to take no writes, for want of a replica,
# and stays up for reads. Each of these is in the order in which it is safe to set.
_WITH_ROOM = {"appendfsync": "always", "min-replicas-to-write": "0"}
_ON_A_FULL_DISK = {"min-replicas-to-write": "1", "appendfsync": "no"}


class PrivateRedis:
    def __init__(self, folder: Path, store_limit: int | None, cleanup: ExitStack) -> None:
        """Takes the folder for this service alone."""
        program = _program()
        self._folder = DataFolder(folder, cleanup)
        self.home, self.url = self._folder.home, self._folder.url
        settings = {
            "port": "0",
            "unixsocket": SOCKET,
            "unixsocketperm": "600",
            "save": "",
            "appendonly": "yes",
            # It may need as much again to rewrite its file.
            "maxmemory": str(max(machine.memory() // 2, (store_limit or 0) * 5 // 4)),
            "maxmemory-policy": "noeviction",
            "logfile": LOG,
            "loglevel": "warning",
        }
        enter = ["/bin/sh", "-c", 'umask 077 && cd "$0" && exec "$@"', str(self.home)]
        self._command = [*enter, os.path.abspath(program), *_as_options(settings)]
        # From 7.2 on, Redis will not start under a locale that is not installed.
        self.child = Child("Redis", [], {"LC_ALL": "C"}, [self._folder.take()])
        self._fit_to_the_disk()

    def start(self, children: Children, stopping: threading.Event) -> None:
        children.start(self.child)
        while not stopping.is_set():
            try:
                connect(self.url).dbsize()
                break
            except UnknownFormat as fault:
                raise SetupError(str(fault)) from None
            except redis.RedisError:
                if not self.child.alive:
                    why = self._folder.why_redis_ended()
                    raise SetupError(f"Redis did not start: {why}") from None
                time.sleep(0.01)
        self.child.why_it_failed = self._folder.why_redis_ended
        threading.Thread(target=self._watch, args=[stopping], daemon=True).start()

    def keep_erasing(self, stopping: threading.Event) -> None:
        """Rewrites Redis's file after an erasure, since the file holds all that was ever stored."""
        client, pause = connect(self.url), 0.0
        while not stopping.wait(_SECONDS_BETWEEN_LOOKS + pause):
            pause, began = 0.0, time.monotonic()
            with suppress(redis.RedisError):
                erasures: Any = client.get(ERASED)
                if int(erasures or 0) and not disk_is_full(self.home):
                    if server.rewrite_its_file(client):
                        client.decrby(ERASED, int(erasures))
                    rest = (time.monotonic() - began) / _SHARE_OF_TIME_FOR_REWRITES
                    pause = min(rest, _MOST_SECONDS_BETWEEN_REWRITES)

    def _fit_to_the_disk(self) -> dict[str, str]:
        """Gives the settings that suit it, with which Redis will next be started too."""
        settings = _ON_A_FULL_DISK if disk_is_full(self.home) else _WITH_ROOM
        self.child.command = [*self._command, *_as_options(settings)]
        return settings

    def _watch(self, stopping: threading.Event) -> None:
        """Sees that Redis suits its disk, and has not hung."""
        client = connect(self.url)
        answered = time.monotonic()
        while not stopping.wait(_SECONDS_BETWEEN_LOOKS):
            self._folder.mend_the_way_in()
            try:
                for name, value in self._fit_to_the_disk().items():
                    client.config_set(name, value)
            except redis.TimeoutError:
                if time.monotonic() - answered < _SECONDS_UNTIL_HUNG or not self.child.process:
                    continue
                log.warning("Redis has not answered for %d s; killing it", _SECONDS_UNTIL_HUNG)
                self.child.process.kill()
            except redis.RedisError:
                pass  # it is loading, or has died and is being restarted
            answered = time.monotonic()


def _program() -> str:
    """Finds a server that is new enough. An older one must not touch the folder at all."""
    trouble = "redis-server is not on the PATH"
    for program in filter(None, map(shutil.which, ("redis-server", "valkey-server"))):
        said = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
        version = re.search(r"v=(\S+)", said)
        # If it cannot even say that, starting it will show why.
        if version is None or server.is_new_enough(version[1]):
            return program
        trouble = f"{program} is version {version[1]}"
    raise SetupError(
        f"{trouble}, and {server.NEEDED}: install it (apt install redis-server on Debian 12 or "
        "Ubuntu 24.04, brew install redis, or conda install -c conda-forge redis-server), or set "
        "REDIS_URL to use a Redis that runs elsewhere"
    )


def _as_options(settings: dict[str, str]) -> list[str]:
    return list(chain.from_iterable((f"--{name}", value) for name, value in settings.items()))
