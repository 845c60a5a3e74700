"""Machines on one network, each a network namespace. They vanish with this process."""

import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from harness.service import environment

_INSIDE = "EASTHAVEN_BENCHMARK_HAS_ITS_OWN_NETWORK"


def enter_own_network() -> None:
    """Runs this program again where nothing that it does can touch the real network."""
    if _INSIDE not in os.environ:
        command = ["unshare", "--map-root-user", "--net", *sys.orig_argv]
        os.execvpe(command[0], command, os.environ | {_INSIDE: "1"})
    _ip("link set lo up; link add switch up type bridge; address add 10.0.0.1/24 dev switch")


def _ip(commands: str, *prefix: str) -> None:
    lines = commands.replace("; ", "\n")
    subprocess.run([*prefix, "ip", "-batch", "-"], input=lines, text=True, check=True)


class Machine:
    def __init__(self, name: str, number: int, folder: Path, stack: ExitStack) -> None:
        self.name, self.address, self.log = name, f"10.0.0.{number}", folder / f"{name}.log"
        self._program: subprocess.Popen[bytes] | None = None
        command = ["unshare", "--net", "sh", "-c", "echo; exec cat"]
        holder = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        stack.enter_context(holder).stdout.readline()
        stack.callback(self.stop)
        self._enter = ["nsenter", f"--target={holder.pid}", "--net"]
        _ip(f"link add {name} up master switch type veth peer eth0 netns {holder.pid}")
        _ip(
            f"link set lo up; link set eth0 up; address add {self.address}/24 dev eth0",
            *self._enter,
        )

    def run(self, *command: str, **settings: str) -> None:
        """In place of whatever it was running."""
        self.stop()
        with self.log.open("a") as log:
            self._program = subprocess.Popen(
                [*self._enter, *command],
                stdout=log,
                stderr=log,
                cwd=self.log.parent,
                env=environment(**settings),
            )

    def stop(self) -> None:
        if self._program:
            self._program.terminate()
            self._program.wait()

    def cut_off(self) -> None:
        """Its packets are lost without a word."""
        _ip(f"link set {self.name} nomaster")

    def let_back(self) -> None:
        _ip(f"link set {self.name} master switch")
