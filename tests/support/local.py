"""The API and the commands in the test's own process, which spares a new Python for each."""

import logging
import os
import subprocess
import sys
import threading
from contextlib import ExitStack, chdir, contextmanager
from unittest.mock import patch

import psutil
import redis
from click.testing import CliRunner
from werkzeug.serving import make_server

from easthaven.api.factory import create_app
from easthaven.cli.main import main
from easthaven.config import Settings
from easthaven.jobs.scheduling import Queue, Tasks
from easthaven.runtime.supervisor import Supervisor
from harness.service import Client, environment, eventually, run_apart

logging.getLogger("werkzeug").setLevel(logging.ERROR)


class LocalService(Client):
    """Has a real Redis and real workers, but no gunicorn, and no workers kept for small work."""

    def __init__(self, folder, workers=2, **settings):
        super().__init__(folder)
        self.settings, self._worker_count = settings, workers

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            timeouts = {name: value for name, value in self.settings.items() if name[0] == "_"}
            stack.enter_context(patch.dict(os.environ, timeouts))
            stack.enter_context(_logging_to(self.folder / "log"))
            supervisor = stack.enter_context(Supervisor(Settings.from_environment(self.settings)))
            if not supervisor.redis_url:
                supervisor.start_redis(self.data_dir)
            supervisor.start_workers(0, beside_an_api=True)
            self.redis_url = supervisor.redis_url
            self.redis = stack.enter_context(redis.Redis.from_url(self.redis_url))
            self.url = stack.enter_context(_served(create_app(supervisor.settings)))
            self._workers = stack.enter_context(self.more_workers(self._worker_count))
            self._started = stack.pop_all()
        return self

    def stop(self):
        self._started.close()

    def workers(self):
        return [psutil.Process(worker.pid) for worker in self._workers]

    @contextmanager
    def more_workers(self, count):
        command = [sys.executable, "-m", "easthaven_workers", *Queue]
        env, tasks = environment(**self.settings | {"REDIS_URL": self.redis_url}), Tasks(self.redis)
        wanted = count and count + tasks.live_workers(Queue.LONG)
        with (self.folder / "log").open("a") as log:
            workers = [subprocess.Popen(command, env=env, stderr=log) for _ in range(count)]
        try:
            eventually(lambda: not count or tasks.live_workers(Queue.LONG) >= wanted)
            yield workers
        finally:
            for worker in workers:
                worker.terminate()
                worker.wait(30)


@contextmanager
def _logging_to(file):
    file.write_text("")
    logger, handler = logging.getLogger("easthaven"), logging.FileHandler(file)
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        handler.close()


@contextmanager
def _served(app):
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.port}"
    finally:
        server.shutdown()


def run(*arguments, settings=None, input=None, cwd="."):
    """Runs a command. Only those that serve get a process of their own."""
    arguments = list(map(str, arguments))
    if arguments[:1] in (["serve"], ["worker"]):
        return run_apart(*arguments, settings=settings, input=input, cwd=cwd)
    with (
        chdir(cwd),
        patch.dict(os.environ, environment(**settings or {}), clear=True),
        patch.object(sys, "argv", ["easthaven", *arguments]),
        patch.object(logging.root, "handlers", []),
        patch("signal.signal"),
        CliRunner().isolation(input) as streams,
    ):
        try:
            main()
        except SystemExit as end:
            status = end.code or 0
        sys.stdout.flush()
        sys.stderr.flush()
        stdout, stderr = (stream.getvalue().decode() for stream in streams[:2])
    return subprocess.CompletedProcess(arguments, status, stdout, stderr)


def refused(*arguments, **settings):
    """The one line of a command that cannot be done as asked."""
    done = run(*arguments, settings=settings)
    assert done.returncode == 2, done.stderr
    [line] = done.stderr.splitlines()
    return line
