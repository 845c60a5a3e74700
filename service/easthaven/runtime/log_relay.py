"""Stands between the service and its standard error, which may stop being read."""

import os
import queue
import stat
import threading
import time
from contextlib import AbstractContextManager, nullcontext, suppress

_STDERR = 2
_MOST_WAITING_BYTES = 64 * 1024
_SECONDS_BETWEEN_READS = 0.005  # so that a busy service's lines are passed on in batches
_SECONDS_TO_FINISH = 1


def relay_if_needed() -> AbstractContextManager["LogRelay | None"]:
    """Relays the log unless it goes to a file, which never blocks."""
    return nullcontext() if stat.S_ISREG(os.fstat(_STDERR).st_mode) else LogRelay()


class LogRelay:
    """A context in which this process and its children write to a pipe that is always read."""

    def __init__(self) -> None:
        self._waiting = queue.SimpleQueue[bytes]()
        # Each count is written by one thread only.
        self._taken = self._passed = self._overflowed = self._refused = 0

    @property
    def dropped(self) -> int:
        """Lines, so far."""
        return self._overflowed + self._refused

    def __enter__(self) -> "LogRelay":
        self._real = os.dup(_STDERR)
        self._pipe, inlet = os.pipe()
        os.dup2(inlet, _STDERR)
        os.close(inlet)
        threading.Thread(target=self._read, daemon=True).start()
        self._writer = threading.Thread(target=self._write, daemon=True)
        self._writer.start()
        return self

    def __exit__(self, *_: object) -> None:
        os.dup2(self._real, _STDERR)
        self._writer.join(_SECONDS_TO_FINISH)

    def _read(self) -> None:
        unfinished = b""
        while chunk := os.read(self._pipe, _MOST_WAITING_BYTES):
            lines, newline, unfinished = (unfinished + chunk).rpartition(b"\n")
            if self._taken - self._passed >= _MOST_WAITING_BYTES:
                self._overflowed += chunk.count(b"\n")
            elif newline:
                self._taken += len(lines) + 1
                self._waiting.put(lines + newline)
            time.sleep(_SECONDS_BETWEEN_READS)
        self._waiting.put(b"")

    def _write(self) -> None:
        reported = 0
        while lines := self._waiting.get():
            self._refused += self._unwritten(lines).count(b"\n")
            self._passed += len(lines)
            if (unreported := self.dropped - reported) and self._waiting.empty():
                notice = b"%d log line(s) were dropped: standard error did not take them\n"
                reported += 0 if self._unwritten(notice % unreported) else unreported

    def _unwritten(self, text: bytes) -> bytes:
        """Writes as much as it can. The reader may have gone."""
        with suppress(OSError):
            while text:
                text = text[os.write(self._real, text) :]
        return text
