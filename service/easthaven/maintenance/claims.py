"""Gives records to the apps that they belong to, which only an API can know, from its keys."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from redis import Redis

from easthaven import apps
from easthaven.config import Settings
from easthaven.contests.attempts import game_id_in
from easthaven.contests.records import Stored
from easthaven.maintenance.records import Record, app_of, kind_of, records_at
from easthaven.store.keys import GAMES, app_key


class Claim(NamedTuple):
    renamed: dict[str, str]  # a key's bare name -> the app that has the key now
    heirs: list[str]  # the apps that get what has no owner

    @property
    def former_apps(self) -> list[str]:
        return [*self.renamed, apps.OWNERLESS]


def may_be_claimed(stored_apps: Iterable[str]) -> bool:
    return any(app == apps.OWNERLESS or apps.NAME_OF_A_KEY.fullmatch(app) for app in stored_apps)


def claim_of(api: Settings, stored_apps: set[str]) -> Claim | None:
    """Gives None if there is nothing for an API with these settings to take."""
    if not may_be_claimed(stored_apps):
        return None
    renamed = {
        key.bare_name: key.app
        for key in api.api_keys
        if key.given_name and key.bare_name in stored_apps
    }
    if not renamed and apps.OWNERLESS not in stored_apps:
        return None
    heirs = (api.apps | stored_apps | {apps.DEFAULT}) - {*renamed, apps.OWNERLESS, apps.UNKNOWN}
    return Claim(renamed, sorted(heirs))


def claimed(records: list[Record], claim: Claim, redis: Redis) -> Iterator[Record]:
    """Gives the records that take the place of these."""
    owners = list(map(app_of, records))
    # An attempt goes to its game's app. If its game has expired, it is spent in every app.
    game_of = {
        record.key: f"{GAMES}{game_id_in(record.value)}".encode()
        for record, app in zip(records, owners, strict=True)
        if app == apps.OWNERLESS and kind_of(record.key) == "attempt"
    }
    app_of_game = {game.key: app_of(game) for game in records_at(redis, list(game_of.values()))}
    for record, app in zip(records, owners, strict=True):
        if app not in claim.former_apps:
            yield record
        elif owner := app_of_game.get(game_of.get(record.key, b"")):
            yield _given_to(claim.renamed.get(owner, owner), record)
        elif app == apps.OWNERLESS:
            yield from (_given_to(heir, record) for heir in claim.heirs)
        else:
            yield _given_to(claim.renamed[app], record)


def _given_to(app: str, record: Record) -> Record:
    match kind_of(record.key):
        case "game":
            game, ownership, *_ = Stored.read(record.id, record.value)
            return record._replace(value=Stored.of(game, ownership._replace(app=app)).record)
        case "job":
            owner = dict.fromkeys([b"app", b"caller"], app.encode())
            return record._replace(value=record.value | owner)
    *_, kind, digest = record.key.decode().split(":", 4)
    return record._replace(key=app_key(app, kind, digest).encode())
