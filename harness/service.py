"""A real service and the commands, started as a user would start them."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import redis
import requests
from prometheus_client.parser import text_string_to_metric_families

EASTHAVEN = [sys.executable, "-m", "easthaven"]
# A search that is still undecided at the largest budget, and so runs for many seconds.
ENDLESS = {"seed": "slow-2189", "rules": "one_card", "budget": 10_000_000}
NO_STORE = "unix:///never-used"
ORIGIN = "https://games.example"


def bearing(key_or_token):
    return {"Authorization": f"Bearer {key_or_token}"}


APPS = "shop=key-of-the-shop,shop=its-other-key,lab=key-of-the-lab"
SHOP, SHOPS_OTHER_KEY, LAB = (bearing(item.partition("=")[2]) for item in APPS.split(","))
METRICS_KEY = "key-of-prometheus"


def environment(**settings):
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("EASTHAVEN_", "REDIS_"))}
    return inherited | settings


def shortened(**seconds):
    """Settings for a service, by the names that it gives to `timeouts.seconds`."""
    return {f"_EASTHAVEN_SECONDS_{name.upper()}": str(value) for name, value in seconds.items()}


def shell_environment():
    """As for a user who has activated the virtual environment."""
    path = f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}"
    return environment(PATH=path, no_proxy="*")


def run_apart(*arguments, settings=None, timeout=90, **options):
    """Runs a command in a process of its own."""
    command, env = [*EASTHAVEN, *map(str, arguments)], environment(**settings or {})
    return subprocess.run(
        command, capture_output=True, text=True, env=env, timeout=timeout, **options
    )


def _started(command, env, log):
    log.write_text("")
    with log.open("a") as file:
        return subprocess.Popen(command, stdout=file, stderr=file, env=env, cwd="/")


def eventually(check, seconds=30):
    """The first true value of `check`."""
    deadline, pause = time.monotonic() + seconds, 0.02
    while not (value := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause := min(1.2 * pause, 0.15))
    return value


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Client:
    """Calls a service, which a subclass starts and stops."""

    def __init__(self, folder):
        self.folder, self.data_dir = folder, folder / "data"
        self.session = requests.Session()
        self.session.trust_env = False

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.session.close()
        self.stop()

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def get(self, path, **options):
        return self.session.get(self.url + path, timeout=60, **options)

    def post(self, path, body=None, **options):
        return self.session.post(self.url + path, json=body, timeout=60, **options)

    def delete(self, path, **options):
        return self.session.delete(self.url + path, timeout=60, **options)

    def metrics(self, **options):
        """By name without its prefix, or by that and the values of its labels."""
        found = {}
        for family in text_string_to_metric_families(self.get("/metrics", **options).text):
            for name, labels, value, *_ in family.samples:
                name, values = name.removeprefix("easthaven_"), map(labels.get, sorted(labels))
                found[(name, *values) if labels else name] = value
        return found

    def submit(self, kind, body):
        """The address of a new job."""
        answer = self.post(f"/v1/{kind}", body)
        assert answer.status_code == 202, answer.text
        return answer.headers["Location"]

    def ended(self, location, seconds=90):
        def job_if_ended():
            job = self.get(f"{location}?wait=5").json()
            return job.get("state") in ("done", "failed", "cancelled") and job

        return eventually(job_if_ended, seconds)

    def running(self, kind, body):
        location = self.submit(kind, body)
        eventually(lambda: self.get(location).json()["state"] == "running")
        return location

    def result(self, kind, body):
        answer = self.post(f"/v1/{kind}?wait=30", body)
        assert answer.ok, answer.text
        job = answer.json() if answer.status_code == 200 else self.ended(answer.headers["Location"])
        assert job["state"] == "done", job
        return job["result"]


class Service(Client):
    def __init__(self, folder, *options, port=0, workers=2, command=EASTHAVEN, **settings):
        super().__init__(folder)
        self.command = [*command, "serve", "--port", str(port), "--data-dir", str(self.data_dir)]
        self.command += ["--workers", str(workers), *options]
        self.settings = settings

    def start(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        env = environment(**self.settings)
        self.process = _started(self.command, env, self.folder / "log")
        eventually(lambda: "Read:" in self.log or self.process.poll() is not None)
        assert self.process.poll() is None, self.log
        self.url = re.search(r"Easthaven is at (\S+)", self.log)[1]
        self.redis_url = self.settings.get("REDIS_URL") or re.search(r"=(unix:\S+)\)", self.log)[1]
        self.redis = redis.Redis.from_url(self.redis_url)
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(30)

    def processes(self, word=""):
        """This service's own living processes that have the word in their command."""
        found = []
        for child in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                if word in " ".join(child.cmdline()) and not is_gone(child):
                    found.append(child)
        return found

    def workers(self):
        """With the two that are kept for small work."""
        return self.processes("easthaven_workers")

    @contextmanager
    def more_workers(self, count):
        """As on another machine."""
        command = [*EASTHAVEN, "worker", "--workers", str(count)]
        env = environment(REDIS_URL=self.redis_url)
        with _started(command, env, self.folder / "worker.log") as process:
            try:
                yield process
            finally:
                process.terminate()


@contextmanager
def own_redis(folder, port, *options, program="redis-server", env=None):
    """A Redis of the test's own, for a service that is given REDIS_URL."""
    if "--sentinel" in options:  # It must have a file to write its state to.
        (folder / "sentinel.conf").touch()
        command = [program, "sentinel.conf"]
    else:
        command = [program, "--save", ""]
    command += ["--bind", "127.0.0.1", "--port", str(port), *options]
    with subprocess.Popen(command, cwd=folder, env=env, stdout=subprocess.DEVNULL) as server:
        try:
            eventually(lambda: listens(port))
            yield server
        finally:
            server.kill()
