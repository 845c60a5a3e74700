"""The room on the private Redis's disk."""

import shutil
from pathlib import Path

_FULL_BELOW = 128 * 1024


def free_bytes(folder: Path | None) -> int | None:
    """None if it is not known."""
    try:
        disk = shutil.disk_usage(folder) if folder else None
    except OSError:
        return None
    return disk.free if disk and disk.total else None


def is_full(folder: Path | None) -> bool:
    free = free_bytes(folder)
    return free is not None and free < _FULL_BELOW
