"""The commands that run the service."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click
from platformdirs import user_data_path

from easthaven.apps import labels_by_app
from easthaven.cli.options import Whole
from easthaven.config import PUBLIC_SETTINGS, Settings, SetupError
from easthaven.logs import log_to_stderr
from easthaven.machine import cores

if TYPE_CHECKING:
    from easthaven.runtime.supervisor import Supervisor


@contextmanager
def _supervising(settings: Settings) -> Iterator["Supervisor"]:
    # Only Unix can import these, and `--help` imports every command.
    from easthaven.runtime.log_relay import relay_if_needed
    from easthaven.runtime.supervisor import Supervisor

    log_to_stderr(settings.log_level)
    with relay_if_needed() as relay, Supervisor(settings, relay) as supervisor:
        supervisor.stop_on_signals()
        yield supervisor


class _WithSettings(click.Command):
    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Environment"):
            formatter.write_dl(
                [(each.name, f"{each.help}  [default: {each.default}]") for each in PUBLIC_SETTINGS]
            )


@click.command(cls=_WithSettings)
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=Whole(0, 65535), default=8000, help="8000 by default; 0 for any.")
@click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    default=lambda: user_data_path("easthaven"),
    help="Where the private Redis keeps its data. Your user's data folder by default.",
)
@click.option(
    "--workers",
    type=Whole(0, 1024),
    default=cores,
    help="One for each core by default; 0 for the API alone.",
)
def serve(host: str, port: int, data_dir: Path, workers: int) -> None:
    """Run the API, the workers and, unless REDIS_URL is set, a private Redis."""
    settings = Settings.from_environment()
    with _supervising(settings) as supervisor:
        url = supervisor.start_service(host, port, data_dir.expanduser(), workers)
        keys = supervisor.settings.api_keys
        if os.environ.get("EASTHAVEN_API_KEY") and not keys:
            click.echo("warning: no key is needed: the service reads EASTHAVEN_API_KEYS", err=True)
        key = " -H 'Authorization: Bearer KEY'" if keys else ""
        lines = [
            f"Easthaven is at {url} with {workers} worker(s). Ctrl-C stops it.",
            f"  Try:   curl{key} {url}/v1/deals/1",
            f"  Play:  {url}/",
            f"  Read:  {url}/docs",
        ]
        if keys:
            names = ", ".join(key.app for key in keys)
            lines.append(f"  Apps:  the keys belong, in order, to {names}")
            lines.append(f"  Keys:  in the log, {labels_by_app(keys)}")
        if not settings.redis_url:
            lines.append(f"  Data:  {data_dir} (REDIS_URL={supervisor.redis_url})")
        if not supervisor.stopping.is_set():
            click.echo("\n".join(lines))
        supervisor.supervise()


@click.command()
@click.option("--workers", type=Whole(1, 1024), default=cores, help="One for each core by default.")
def worker(workers: int) -> None:
    """Add workers, on any machine, to the service that uses REDIS_URL."""
    settings = Settings.from_environment()
    if not settings.redis_url:
        raise SetupError("set REDIS_URL to the Redis that the service uses")
    with _supervising(settings) as supervisor:
        supervisor.start_workers(workers)
        click.echo(f"Started {workers} worker(s). Ctrl-C stops them.")
        supervisor.supervise()
