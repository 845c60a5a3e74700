"""Arguments and options that several commands share."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.options import DEFAULT_PRESET, PRESETS, parse_rules
from easthaven.solver.verdict import LARGEST_BUDGET

Command = TypeVar("Command", bound=Callable[..., Any])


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
    """A file to write, which is checked before the work and not after it."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        file = Path(value)
        if value == "-":
            self.fail("give a file's name, not -", param, ctx)
        is_device = file.exists() and not file.is_file()
        if not is_device and not (file.parent.is_dir() and os.access(file.parent, os.W_OK)):
            self.fail(f"cannot write {file}: its folder is missing or read-only", param, ctx)
        return super().convert(value, param, ctx)


OUTPUT = _Output(dir_okay=False, writable=True, readable=False, path_type=Path)
INPUT = click.File("rb")

rules_option = click.option(
    "--rules",
    type=_Parsed("rules", parse_rules),
    default=DEFAULT_PRESET,
    help=f"{', '.join(PRESETS)}, or options as in space=any,deal=any_time.",
    show_default=True,
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print the API's answer.")


def remedy_for_memory(command: click.Command) -> str:
    """Names only the options that this command has."""
    remedies = {"budget": "use a smaller --budget", "workers": "use fewer --workers"}
    own = [remedies[option.name] for option in command.params if option.name in remedies]
    return ", or ".join(own) or "close other programs, or give it a smaller file"


def budget_option(default: int) -> Callable[[Command], Command]:
    """Gives None unless it is used, since a service may allow less than the default."""
    about = f"The most positions for each search; {default:,} by default."
    return click.option("--budget", type=Whole(1, LARGEST_BUDGET), help=about)


def refuse_repeated_options(command: click.Command, arguments: Sequence[str]) -> None:
    """Parses the arguments once more, keeping every value, since click would keep the last."""
    options = [each for each in command.params if isinstance(each, click.Option)]
    keepers = {
        option: click.Option(option.opts, multiple=True) for option in options if not option.is_flag
    }
    rest = click.Argument(["rest"], nargs=-1)
    given = (
        click.Command(None, params=[*keepers.values(), rest], add_help_option=False)
        .make_context(
            None,
            list(arguments),
            resilient_parsing=True,
            ignore_unknown_options=True,
            allow_interspersed_args=command.allow_interspersed_args,
        )
        .params
    )
    for option, keeper in keepers.items():
        values = list(dict.fromkeys(given[str(keeper.name)] or ()))
        if values[1:] and not option.multiple:
            both = " and ".join(map(quoted, values[:2]))
            raise click.UsageError(f"{option.opts[0]} is given twice, as {both}: give one")
    name, *others = given["rest"] or [""]
    if isinstance(command, click.Group) and name in command.commands:
        refuse_repeated_options(command.commands[name], others)
