"""Arguments and options that several commands share."""

import json
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click

from easthaven.rules.errors import InvalidInput
from easthaven.rules.notation import parse_moves
from easthaven.rules.options import DEFAULT_PRESET, PRESETS, parse_rules
from easthaven.rules.seeds import parse_seed
from easthaven.solver.verdict import DEFAULT_BUDGET, LARGEST_BUDGET

Command = TypeVar("Command", bound=Callable[..., Any])

_LARGEST_FILE = 256 * 1024


class Whole(click.IntRange):
    name = "integer"  # click's messages would call 1e6 "not a valid integer range"


class _Parsed(click.ParamType[Any]):
    def __init__(self, name: str, parse: Callable[[object], Any]) -> None:
        self.name = name
        self._parse = parse

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        try:
            return self._parse(value)
        except InvalidInput as fault:
            self.fail(str(fault), param, ctx)


class _Output(click.Path):
    """Is checked before the work, and not after it."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        file = Path(value)
        if value == "-":
            self.fail("give a file's name, not -", param, ctx)
        is_device = file.exists() and not file.is_file()
        if not is_device and not (file.parent.is_dir() and os.access(file.parent, os.W_OK)):
            self.fail(f"cannot write {file}: its folder is missing or read-only", param, ctx)
        return super().convert(value, param, ctx)


OUTPUT = _Output(dir_okay=False, writable=True, readable=False, path_type=Path)
SEED = _Parsed("seed", parse_seed)
MOVES_FILE = click.File("rb")

rules_option = click.option(
    "--rules",
    type=_Parsed("rules", parse_rules),
    default=DEFAULT_PRESET,
    help=f"{', '.join(PRESETS)}, or options as in space=any,deal=any_time.",
    show_default=True,
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the API's answer.")


def budget_option(default: int = DEFAULT_BUDGET) -> Callable[[Command], Command]:
    return click.option(
        "--budget",
        type=Whole(1, LARGEST_BUDGET),
        default=default,
        help="The most positions to search.",
        show_default=True,
    )


def read_moves(file: BinaryIO) -> list[str]:
    content = file.read(_LARGEST_FILE + 1)
    name = click.format_filename(getattr(file, "name", "<stdin>"))
    if len(content) > _LARGEST_FILE:
        raise InvalidInput(f"{name} is larger than {_LARGEST_FILE // 1024} KiB")
    try:
        # The standard library's way to read a byte-order mark, as in Notepad's "Unicode" files.
        text = content.decode(json.detect_encoding(content))
        return parse_moves(json.loads(text) if text.lstrip().startswith("[") else text)
    except UnicodeDecodeError:
        raise InvalidInput(f"{name} is not UTF-8 text: save it as UTF-8") from None
    except InvalidInput as fault:
        raise InvalidInput(f"{name}: {fault}") from None
    except (ValueError, RecursionError) as fault:
        raise InvalidInput(f"{name} starts like a JSON array but is none: {fault}") from None
