"""Any commit, built from this repository's history, to run beside the checkout."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import click

from harness.service import Service

CHECKOUT = Path(__file__).resolve().parents[1]


def _short_hash(_context: click.Context, _option: click.Parameter, name: str | None) -> str | None:
    if name is None:
        return None
    command = ["git", "rev-parse", "--verify", "--short", "--end-of-options", f"{name}^{{commit}}"]
    found = subprocess.run(command, cwd=CHECKOUT, capture_output=True, text=True, check=False)
    if found.returncode:
        raise click.BadParameter(f"{name!r} names no commit in this repository")
    return found.stdout.strip()


against_option = click.option(
    "--against",
    metavar="COMMIT",
    callback=_short_hash,
    help="Measure this commit, branch or tag too. Building it takes a few minutes.",
)


@contextmanager
def built(commit: str) -> Iterator[Path]:
    """Gives a temporary folder that holds the commit, with its extensions compiled."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        build = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
        subprocess.run(build, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        yield Path(folder)


class Answer(NamedTuple):
    result: Any  # as JSON
    seconds: float  # of processor time
    bytes_grown: int  # the process's peak memory, less what it held before the question


class Contestant(NamedTuple):
    """One version of the library, in a process of its own."""

    process: subprocess.Popen[str]
    checkout: Path

    def ask(self, question: str, **arguments: object) -> Answer:
        print(json.dumps([question, arguments]), file=self.process.stdin, flush=True)
        return Answer(*json.loads(self.process.stdout.readline()))


@contextmanager
def contestant(checkout: Path) -> Iterator[Contestant]:
    command = [sys.executable, "-P", Path(__file__).with_name("contestant.py")]
    environment = os.environ | {"PYTHONPATH": str(checkout / "service")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
        yield Contestant(process, checkout)


@contextmanager
def contestants(commit: str | None) -> Iterator[dict[str, Contestant]]:
    """Gives the checkout's library and the commit's, by the headings of their figures."""
    with ExitStack() as stack:
        checkouts = {"measured": CHECKOUT}
        if commit:
            checkouts[f"commit {commit}"] = stack.enter_context(built(commit))
        yield {name: stack.enter_context(contestant(each)) for name, each in checkouts.items()}


@contextmanager
def served(commit: str | None, **settings: str) -> Iterator[dict[str, Service]]:
    """Gives the checkout's service and the commit's, by the words that mark their figures."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Service(Path(folder, "ours"), **settings) as ours,
    ):
        if commit is None:
            yield {"": ours}
            return
        with built(commit) as source:
            path = os.pathsep.join(str(source / part) for part in ("service", "workers"))
            settings |= {"PYTHONPATH": path}
            with Service(Path(folder, "other"), **settings) as other:
                yield {"": ours, f" by commit {commit}": other}
