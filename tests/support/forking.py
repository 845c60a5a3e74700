"""Real processes that start at once, being forks of one that has imported the whole service.

A new Python spends up to a second on imports, and a service is five or six of them.
"""

import ctypes
import gc
import logging
import multiprocessing.forkserver
import os
import runpy
import signal
import subprocess
import sys
import traceback
from pathlib import Path

_STATUS = Path("/proc/self/stat")
CAN_FORK = _STATUS.exists()

_PYTHON = [sys.executable, "-P", "-m"]
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["tests.support.preloaded"])


class Forked:
    """Is `python -m easthaven`, with as much of `Popen` as the tests use. It writes to files."""

    def __init__(self, arguments, env, stdout, stderr, stdin=os.devnull, cwd=None):
        self.args = [*_PYTHON, "easthaven", *arguments]
        place = (env, cwd or Path.cwd(), stdin, stdout, stderr)
        self._process = _FORKS.Process(target=_start, args=(self.args, *place), daemon=True)
        self._process.start()
        self.pid = self._process.pid

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.wait()

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self._process.terminate()

    def kill(self):
        self._process.kill()


def stop_forking():
    """Until its source has been waited for, `time` leaves out the processor time of every fork."""
    for process in multiprocessing.active_children():
        process.terminate()
        process.join()
    multiprocessing.forkserver._forkserver._stop()


def _start(command, env, cwd, stdin, stdout, stderr):
    os.chdir(cwd)
    writing = os.O_WRONLY | os.O_CREAT | os.O_APPEND
    for number, file in enumerate([stdin, stdout, stderr]):
        os.dup2(os.open(file, writing if number else os.O_RDONLY, 0o666), number)
    subprocess.Popen = _ForkingPopen
    _become(command, env)


class _ForkingPopen(subprocess.Popen):
    """A supervisor's own children are forks too, since they never come to their `exec`."""

    def __init__(self, command, **options):
        if list(command[: len(_PYTHON)]) == _PYTHON:
            kept = options.get("pass_fds", ())
            options["preexec_fn"] = lambda: _become(command, options["env"], kept)
            options["restore_signals"] = False
        super().__init__(command, **options)


def _become(command, env, kept_files=()):
    """Sheds what an `exec` would, runs the command's module, and never returns."""
    status = 1
    try:
        # If an inherited object were collected, it would close a file that is now another's.
        gc.freeze()
        gc.enable()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        signal.signal(signal.SIGHUP, signal.SIG_DFL)
        _show_as(command)
        # `Popen` returns once its pipe is closed here.
        for number in set(map(int, os.listdir("/proc/self/fd"))) - {0, 1, 2, *kept_files}:
            os.closerange(number, number + 1)
        sys.stdin, sys.stdout, sys.stderr = (
            os.fdopen(number, mode, buffering=1, closefd=False) for number, mode in enumerate("rww")
        )
        sys.stdin.buffer.raw.name = "<stdin>"
        logging.root.handlers.clear()
        os.environ.clear()
        os.environ.update(env)
        sys.argv = list(command[len(_PYTHON) :])
        runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
        status = 0
    except SystemExit as end:
        status = end.code or 0
    except BaseException:
        traceback.print_exc()
    finally:
        try:
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(status if isinstance(status, int) else 1)


def _show_as(command):
    """Writes over the arguments that `ps` shows, by which tests tell the processes apart."""
    start, end = map(int, _STATUS.read_text().rpartition(")")[2].split()[45:47])
    shown = b"\0".join(map(os.fsencode, command))[: end - start - 1]
    ctypes.memmove(start, shown.ljust(end - start, b"\0"), end - start)
