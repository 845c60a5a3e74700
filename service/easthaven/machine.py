"""How much of this machine a process may use, and sizes as people write and read them."""

import os
import re
from contextlib import suppress
from pathlib import Path

from easthaven.rules.errors import InvalidInput, quoted

_CGROUPS = Path("/sys/fs/cgroup")

_BYTES_IN = {"": 1, "K": 2**10, "M": 2**20, "G": 2**30, "T": 2**40}
_SIZE = re.compile(r"([0-9]{1,15}(?:\.[0-9]{1,6})?) *(?:([KMGT])I?)?B?", re.ASCII | re.IGNORECASE)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def memory() -> int:
    """Gives the bytes of memory at hand. A container may have less than its machine."""
    sizes = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    files = [_CGROUPS / "memory/memory.limit_in_bytes"]
    with suppress(OSError):
        own = Path(Path("/proc/self/cgroup").read_text().rpartition(":/")[2].strip())
        files += [_CGROUPS / group / "memory.max" for group in (own, *own.parents)]
    for file in files:
        with suppress(OSError, ValueError):  # there is no such limit
            sizes.append(int(file.read_text()))
    return min(sizes)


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
