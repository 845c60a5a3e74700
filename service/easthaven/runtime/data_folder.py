"""The folder in which the private Redis keeps its files and its socket."""

import fcntl
import os
import re
import shlex
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote

from easthaven.config import SetupError

SOCKET = "redis.sock"
LOG = "redis.log"
_LONGEST_SOCKET_PATH = 100
_LOG_BYTES_TO_READ = 2000
_SIGNS_OF_DAMAGE = re.compile("redis-check-aof|RDB|append.only file|AOF (file|manifest)")


class DataFolder:
    def __init__(self, folder: Path, cleanup: ExitStack) -> None:
        self._folder, self._cleanup = folder, cleanup
        self.home = self._way_in = folder.absolute() / "redis"
        if len(os.fsencode(self.home / SOCKET)) > _LONGEST_SOCKET_PATH:
            # Not under TMPDIR, which may be too long as well.
            scratch = tempfile.TemporaryDirectory(prefix="easthaven-", dir="/tmp")
            self._way_in = Path(cleanup.enter_context(scratch)) / "redis"
            self._way_in.symlink_to(self.home)
        self.url = f"unix://{quote(str(self._way_in / SOCKET))}"

    def take(self) -> int:
        """Locks the folder for this service alone, and gives a lock that Redis must inherit."""
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Whoever can reach Redis can run code on the workers, so its folder is ours alone.
            self.home.mkdir(mode=0o700, exist_ok=True)
            self.home.chmod(0o700)
            self._lock("service.lock", patience=0.3)
            lock = self._lock("redis.lock", patience=10)  # one that a killed service left must end
        except BlockingIOError:
            raise SetupError(
                f"another Easthaven is using {self._folder}: stop it, or choose another --data-dir"
            ) from None
        except OSError as fault:
            raise SetupError(
                f"cannot use {self._folder} ({fault.strerror}): choose another --data-dir"
            ) from None
        self._check_for_stray_snapshot()
        return lock

    def mend_the_way_in(self) -> None:
        """Makes the link to the folder again, since a cleaner of temporary files may remove it."""
        if self._way_in != self.home and not self._way_in.is_symlink():
            with suppress(OSError):
                self._way_in.parent.mkdir(mode=0o700, exist_ok=True)
                self._way_in.symlink_to(self.home)

    def why_redis_ended(self) -> str:
        """Explains why Redis ended, going by the end of its log."""
        lines = [""]
        with suppress(OSError), (self.home / LOG).open("rb") as log:
            log.seek(max(0, log.seek(0, os.SEEK_END) - _LOG_BYTES_TO_READ))
            lines += log.read().decode(errors="replace").splitlines()
        said = lines[-1]
        same_run = [line for line in lines if line.startswith(said.partition(" ")[0])]
        if any("Can't handle RDB format" in line for line in same_run):
            return (
                f"a newer Redis wrote {self.home}: run that one, or make a backup with it and "
                "restore that into a new folder"
            )
        if not _SIGNS_OF_DAMAGE.search(said) or "write" in said:
            return f"{said.partition(' # ')[2] or 'it gave no reason'} (see {self.home / LOG})"
        file = next(self.home.glob("appendonlydir/*.manifest"), self.home / "appendonly.aof")
        return (
            f"it cannot read its append-only file (see {self.home / LOG}). Restore a backup into a "
            f"new folder; or copy this one and run `redis-check-aof --fix {shlex.quote(str(file))}`"
            ", which drops all that follows the damage"
        )

    def _check_for_stray_snapshot(self) -> None:
        """Redis would pass over either of these without a word."""
        names = {path.name for path in self.home.iterdir()}
        in_use = names & {"appendonly.aof", "appendonlydir"}
        if len(in_use) == 2 or ("dump.rdb" in names and not in_use):
            raise SetupError(
                f"{self.home} has a backup that would be ignored: to restore one, put it in a "
                "new data folder as redis/appendonly.aof"
            )

    def _lock(self, name: str, patience: float) -> int:
        descriptor = os.open(self.home / name, os.O_CREAT | os.O_RDWR, 0o600)
        self._cleanup.callback(os.close, descriptor)
        deadline = time.monotonic() + patience
        while True:
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
                return descriptor
            except BlockingIOError:
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.05)
