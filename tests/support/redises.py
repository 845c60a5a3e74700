"""Redises that differ from the usual one, and what the tests ask of any."""

import os
import re
import socket
import subprocess
import threading
from collections import Counter
from contextlib import contextmanager, suppress
from pathlib import Path

from easthaven.maintenance.records import SCRIPTS, batches_of_keys
from easthaven.store import Store
from easthaven.store.keys import SHEDDABLE
from harness.service import free_port, own_redis


@contextmanager
def redis_url(folder, *options, **more):
    with own_redis(folder, port := free_port(), *options, **more):
        yield f"redis://127.0.0.1:{port}"


@contextmanager
def with_its_own_clock(folder):
    """Gives its address, and a function that puts its clock so many seconds from the machine's."""
    library, file = folder / "clock.so", folder / "clock"
    source = Path(__file__).with_name("clock.c")
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source], check=True)

    def set_clock(seconds):
        (draft := folder / "next-clock").write_text(str(seconds))
        draft.replace(file)

    set_clock(0)
    env = os.environ | {"LD_PRELOAD": str(library), "CLOCK_FILE": str(file)}
    with redis_url(folder, env=env) as url:
        yield url, set_clock


@contextmanager
def hosted(url, *untold):
    """Gives the address of a proxy that leaves these fields out of INFO, as hosts do."""
    field = re.compile(b"\n(%s):" % "|".join(untold).encode())

    def relay(source, target):
        with source, suppress(OSError):
            while chunk := source.recv(2**20):
                target.sendall(field.sub(lambda name: b"\n" + b"x" * len(name[1]) + b":", chunk))
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    def serve():
        with suppress(OSError):
            while True:
                client, _ = listener.accept()
                server = socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2])))
                for ends in [(client, server), (server, client)]:
                    threading.Thread(target=relay, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield f"redis://127.0.0.1:{listener.getsockname()[1]}"
        listener.shutdown(socket.SHUT_RDWR)


def commands_since_the_reset(redis):
    """Leaves out the two with which the time is noted now and then."""
    counts = redis.info("commandstats")
    return sum(counts[name]["calls"] for name in counts.keys() - {"cmdstat_set", "cmdstat_del"})


def assert_the_ledger_is_true(redis):
    """Weighs every key afresh."""
    sizes, usage = Counter(), Store(redis).capacity.usage()
    keys = list({key for keys in batches_of_keys(redis) for key in keys})
    for owner, size, _ in SCRIPTS.call(redis, "weigh", keys):
        sizes[owner.decode()] += size if owner else 0
    assert Counter(usage.by_app | {SHEDDABLE: usage.verdicts}) == sizes
