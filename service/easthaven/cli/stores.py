"""How the operator's commands find the store."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import click
from platformdirs import user_data_path

from easthaven.config import Settings
from easthaven.store import Store, StoreError, migration

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(path_type=Path),
    help="A service's data folder. Without it, REDIS_URL, or else your user's data folder.",
)


@contextmanager
def opened_store(
    data_dir: Path | None, *, may_be_new: bool = False, migrated: bool = False
) -> Iterator[Store]:
    """`migrated` brings an earlier format up to date, unless a service may be using the store."""
    settings = Settings.from_environment()
    with ExitStack() as cleanup:
        is_ours_alone = False
        if settings.redis_url and data_dir is None:
            store = Store.at(settings.redis_url, settings.store_limit)
        else:
            from easthaven.runtime.visiting import store_in  # which only Unix can import

            folder = (data_dir or user_data_path("easthaven")).expanduser()
            visit = store_in(folder, settings.store_limit, may_be_new)
            store, is_ours_alone = cleanup.enter_context(visit)
        try:
            if migrated and is_ours_alone:
                migration.prepare(store, keys=())
            yield store
        except StoreError as fault:
            raise click.ClickException(store.describe(fault)) from None
