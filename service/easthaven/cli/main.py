"""The `easthaven` command."""

import sys
from importlib import import_module
from typing import Any, NoReturn

import click

from easthaven.cli.options import refuse_repeated_options, remedy_for_memory
from easthaven.config import SetupError
from easthaven.rules.errors import IllegalMove, InvalidInput

_MODULE_OF = {
    **dict.fromkeys(["serve", "worker"], "serving"),
    **dict.fromkeys(["deal", "replay", "hint"], "playing"),
    **dict.fromkeys(["solve", "prove", "rate", "review"], "questions"),
    "check": "check",
    "survey": "survey",
    "jobs": "jobs",
    "store": "store",
}


class _Commands(click.Group):
    """Imports only the command that is asked for: the service's libraries are slow to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULE_OF)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULE_OF:
            return None
        module = import_module(f"easthaven.cli.{_MODULE_OF[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            refuse_repeated_options(command, rest)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except MemoryError:
            command = self.get_command(ctx, ctx.invoked_subcommand or "") or self
            raise click.ClickException(
                f"it ran out of memory: {remedy_for_memory(command)}"
            ) from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="easthaven")
def commands() -> None:
    """Deals, replays and proven verdicts for Easthaven solitaire."""


def main() -> None:
    try:
        sys.exit(commands.main(prog_name="easthaven", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as fault:
        fault.show()
        sys.exit(2)
    except click.ClickException as fault:
        _stop(fault.format_message(), fault.exit_code)
    except (InvalidInput, IllegalMove, SetupError) as fault:
        _stop(str(fault), 2)
    except OSError as fault:
        _stop(str(fault), 1)
    except ImportError as fault:
        if fault.name not in ("fcntl", "resource"):
            raise
        _stop("this runs a service, which needs Linux or macOS: try WSL, or Docker", 2)
    except click.Abort:
        sys.exit(130)


def _stop(cause: str, status: int) -> NoReturn:
    click.echo(f"easthaven: {' '.join(cause.splitlines())}", err=True)
    sys.exit(status)
