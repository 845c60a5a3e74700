"""Runs the Lua that stands in a `.lua` file beside the module that calls it."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from redis import Redis
from redis.commands.core import Script

from easthaven.store import keys

Argument = bytes | str | int

_PRELUDE = [Path(__file__).with_name(name) for name in ("scripts.lua", "ledger.lua")]


class Scripts:
    """Each function of a file can be called as a script, which Redis runs as one step.

    A file may use the names in `keys.py` as constants. A number that it has worked out must go
    through `whole` on its way to a command.
    """

    def __init__(self, *files: Path) -> None:
        source = "\n".join(file.read_text() for file in (*_PRELUDE, *files))
        used = sorted(set(re.findall(r"\b[A-Z_]+\b", source)) & vars(keys).keys())
        constants = "".join(f"local {name} = {getattr(keys, name)!r}\n" for name in used)
        self._source = constants + source
        self._scripts: dict[str, Script] = {}

    def call(
        self, redis: Redis, name: str, keys: Sequence[Argument], arguments: Sequence[Argument] = ()
    ) -> Any:
        """`redis` may be a pipeline."""
        if name not in self._scripts:
            run = f"local reply = {name}()\nbook_the_changes()\nreturn reply"
            self._scripts[name] = redis.register_script(f"{self._source}\n{run}")
        return self._scripts[name](keys, arguments, redis)  # type: ignore[arg-type]
