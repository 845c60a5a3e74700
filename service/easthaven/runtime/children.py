"""Processes that are restarted if they die, and that never outlive their supervisor."""

import logging
import os
import signal
import subprocess
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_STARTS = 1
_SECONDS_TO_STOP = 8

# Leads the children's process group. Its input ends only when the supervisor does, even by SIGKILL.
_GUARD = """
trap '' TERM INT HUP
read -r _
kill -TERM 0
kill -CONT 0
sleep 5
kill -KILL 0
"""


@dataclass
class Child:
    name: str
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict, repr=False)
    files: Sequence[int] = ()  # descriptors that it inherits
    why_it_failed: Callable[[], str] | None = None  # for one that does not say so itself
    process: subprocess.Popen[bytes] | None = None
    started: float = 0

    @property
    def alive(self) -> bool:
        return self.process is not None and self.process.poll() is None


class Children:
    def __init__(self) -> None:
        self._all: list[Child] = []
        self._guard = subprocess.Popen(
            ["/bin/sh", "-c", _GUARD, "easthaven-guard"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )

    def start(self, child: Child) -> None:
        self._all.append(child)
        self._spawn(child)

    def restart_dead(self) -> None:
        for child in self._all:
            rested = time.monotonic() - child.started > _SECONDS_BETWEEN_STARTS
            if child.process and not child.alive and rested:
                status = child.process.returncode
                why = f": {child.why_it_failed()}" if status > 0 and child.why_it_failed else ""
                log.warning("%s ended with %d%s; restarting it", child.name, status, why)
                self._spawn(child)

    def stop(self, last: Child | None = None) -> None:
        """`last` is kept until the others, which need it, have gone."""
        _stop([child for child in self._all if child is not last])
        _stop([last] if last else [])
        # The guard is not reaped until now, so the group's number cannot have passed to another.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._guard.pid, signal.SIGKILL)
        self._guard.communicate()

    def _spawn(self, child: Child) -> None:
        child.started = time.monotonic()
        child.process = subprocess.Popen(
            child.command,
            env={**os.environ, **child.environment},
            stdin=subprocess.DEVNULL,
            pass_fds=child.files,
            process_group=self._guard.pid,
        )


def _stop(children: Sequence[Child]) -> None:
    processes = [child.process for child in children if child.process]
    for process in processes:
        process.terminate()
        process.send_signal(signal.SIGCONT)
    deadline = time.monotonic() + _SECONDS_TO_STOP
    for process in processes:
        try:
            process.wait(max(0, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()
