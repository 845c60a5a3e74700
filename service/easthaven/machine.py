"""How much of this machine a process may use, and sizes as people write and read them."""

import math
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from easthaven.rules.errors import InvalidInput, quoted

_CGROUPS = Path("/sys/fs/cgroup")
_OWN_CGROUPS = Path("/proc/self/cgroup")

_BYTES_IN = {"": 1, "K": 2**10, "M": 2**20, "G": 2**30, "T": 2**40}
_SIZE = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,6})?) *(?:([KMGT])I?)?B?", re.ASCII | re.IGNORECASE)


def cores() -> int:
    """Gives how many processes can be kept busy, which a container's quota may limit."""
    has_affinity = hasattr(os, "sched_getaffinity")
    counts = [len(os.sched_getaffinity(0)) if has_affinity else os.cpu_count() or 1]
    for files in (["cpu.max"], ["cpu.cfs_quota_us", "cpu.cfs_period_us"]):
        counts += [math.ceil(quota / period) for quota, period in _limits("cpu", *files)]
    return min(counts)


def memory() -> int:
    """Gives the bytes of memory at hand. A container may have less than its machine."""
    sizes = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    for file in ("memory.max", "memory.limit_in_bytes"):
        sizes += [size for [size] in _limits("memory", file)]
    return min(sizes)


def _limits(controller: str, *files: str) -> Iterator[list[int]]:
    """Gives the numbers in these files for each cgroup that sets a limit. Others say max or -1."""
    for folder in _cgroup_folders(controller):
        with suppress(OSError):
            words = " ".join((folder / file).read_text() for file in files).split()
            if words[0].isdigit():
                yield list(map(int, words))


def _cgroup_folders(controller: str) -> Iterator[Path]:
    """Gives this process's cgroup and those above it, under either version of cgroups."""
    with suppress(OSError):
        for line in _OWN_CGROUPS.read_text().splitlines():
            _, controllers, path = line.split(":", 2)
            if not controllers or controller in controllers.split(","):
                root, own = _CGROUPS / (controllers and controller), Path(path.lstrip("/"))
                yield from (root / group for group in (own, *own.parents))


def parse_size(text: str) -> int:
    """Reads a size such as `512MB`. A kilobyte is 1,024 bytes, as in Redis's own settings."""
    if not (match := _SIZE.fullmatch(text.strip())):
        raise InvalidInput(f"{quoted(text)} is no size: write bytes, or as in 512MB or 1.5GB")
    return int(float(match[1]) * _BYTES_IN[(match[2] or "").upper()])


def size_in_words(size: int) -> str:
    for unit in "TGMK":
        if size >= _BYTES_IN[unit]:
            return f"{size / _BYTES_IN[unit]:.1f} {unit}B"
    return f"{size} B"
