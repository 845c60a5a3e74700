"""How a supervisor tells its API processes of a change, those that start later included."""

import fcntl
import os
import pickle
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Noticeboard:
    """Holds one notice in a file with no name, which only those who inherit it can open."""

    def __init__(self, descriptor: int) -> None:
        self.descriptor = descriptor
        self._among_threads = threading.Lock()  # The file's own lock is the whole process's.
        self._as_read, self._notice = b"", None

    @classmethod
    def new(cls) -> "Noticeboard":
        # In memory where that can be, so that no key reaches a disk, and a full one stops nothing.
        if hasattr(os, "memfd_create"):
            return cls(os.memfd_create("easthaven"))
        with tempfile.TemporaryFile() as file:
            return cls(os.dup(file.fileno()))

    def post(self, notice: object) -> None:
        written = pickle.dumps(notice)
        with self._locked():
            os.pwrite(self.descriptor, written, 0)
            os.ftruncate(self.descriptor, len(written))

    def read(self) -> Any:
        with self._locked():
            written = os.pread(self.descriptor, os.fstat(self.descriptor).st_size, 0)
            if written != self._as_read:
                self._as_read, self._notice = written, pickle.loads(written)
            return self._notice

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with self._among_threads:
            fcntl.lockf(self.descriptor, fcntl.LOCK_EX)
            try:
                yield
            finally:
                fcntl.lockf(self.descriptor, fcntl.LOCK_UN)
