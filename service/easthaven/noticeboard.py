"""How a supervisor tells its API processes of a change, those that start later included."""

import fcntl
import os
import pickle
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

_SECONDS_TO_TRUST_A_LOOK = 0.1


class Noticeboard:
    """Holds one notice in a file with no name, which only those who inherit it can open."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self._among_threads = threading.Lock()  # The file's own lock is the whole process's.
        self._as_read, self._notice = b"", None
        self._trusted_until = 0.0

    @classmethod
    def new(cls) -> "Noticeboard":
        # In memory where that can be, so that no key reaches a disk, and a full one stops nothing.
        if hasattr(os, "memfd_create"):
            return cls(os.memfd_create("easthaven"))
        with tempfile.TemporaryFile() as file:
            return cls(os.dup(file.fileno()))

    def post(self, notice: object) -> None:
        """Returns once no reader can be given the notice before."""
        written = pickle.dumps(notice)
        with self._locked():
            os.pwrite(self.descriptor, written, 0)
            os.ftruncate(self.descriptor, len(written))
        time.sleep(_SECONDS_TO_TRUST_A_LOOK)

    def read(self) -> Any:
        if time.monotonic() > self._trusted_until:
            with self._locked():
                written = os.pread(self.descriptor, os.fstat(self.descriptor).st_size, 0)
                if written != self._as_read:
                    self._as_read, self._notice = written, pickle.loads(written)
                self._trusted_until = time.monotonic() + _SECONDS_TO_TRUST_A_LOOK
        return self._notice

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._among_threads:
            fcntl.lockf(self.descriptor, fcntl.LOCK_EX)
            try:
                yield
            finally:
                fcntl.lockf(self.descriptor, fcntl.LOCK_UN)
