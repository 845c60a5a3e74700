"""Runs the Lua that stands in a `.lua` file beside the module that calls it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from redis import Redis
from redis.commands.core import Script

from easthaven.store import keys

Argument = bytes | str | int

# Redis 7.2.0 to 7.2.4 pass the number 100000000 to a command as 1e+8, which it then refuses.
_PRELUDE = "local function whole(number) return string.format('%.0f', number) end\n"


class Scripts:
    """Each function of a file can be called as a script, which Redis runs as one step.

    A file may use the names in `keys.py` as constants. A number that it has worked out must go
    through `whole` on its way to a command.
    """

    def __init__(self, *files: Path) -> None:
        source = "\n".join(file.read_text() for file in files)
        used = sorted(set(re.findall(r"\b[A-Z_]+\b", source)) & vars(keys).keys())
        constants = "".join(f"local {name} = {getattr(keys, name)!r}\n" for name in used)
        self._source = _PRELUDE + constants + source
        self._scripts: dict[str, Script] = {}

    def call(
        self, redis: Redis, name: str, keys: Sequence[Argument], arguments: Sequence[Argument] = ()
    ) -> Any:
        """`redis` may be a pipeline."""
        if name not in self._scripts:
            self._scripts[name] = redis.register_script(f"{self._source}\nreturn {name}()")
        return self._scripts[name](keys, arguments, redis)  # type: ignore[arg-type]
