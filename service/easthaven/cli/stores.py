"""How the operator's commands find the store."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click
from platformdirs import user_data_path

from easthaven.config import Settings
from easthaven.runtime.visiting import store_in
from easthaven.store import Store, StoreError

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    help="A service's data folder. Without it, REDIS_URL, or else your user's data folder.",
)


@contextmanager
def opened_store(data_dir: Path | None) -> Iterator[Store]:
    url = Settings.from_environment().redis_url
    try:
        if url and data_dir is None:
            yield Store.at(url)
        else:
            with store_in((data_dir or user_data_path("easthaven")).expanduser()) as store:
                yield store
    except StoreError as fault:
        raise click.ClickException(f"cannot use the store: {fault}") from None
