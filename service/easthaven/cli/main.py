"""The `easthaven` command."""

import sys
from typing import NoReturn

import click

from easthaven.cli import playing, serving, survey
from easthaven.config import SetupError
from easthaven.rules.errors import IllegalMove, InvalidInput


@click.group(
    commands=[
        serving.serve,
        serving.worker,
        playing.deal,
        playing.replay,
        playing.hint,
        playing.review,
        playing.solve,
        survey.survey,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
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
    except MemoryError:
        _stop("the search ran out of memory: use a smaller --budget", 1)
    except click.Abort:
        sys.exit(130)


def _stop(cause: str, status: int) -> NoReturn:
    click.echo(f"easthaven: {' '.join(cause.splitlines())}", err=True)
    sys.exit(status)
