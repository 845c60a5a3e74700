"""Every setting, read once from the environment. docs/operating.md lists them."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from easthaven import apps
from easthaven.apps import ApiKey
from easthaven.machine import cores, parse_size
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.solver.verdict import LARGEST_BUDGET

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[^/\s*]+")
_HOST = re.compile(r"(\.?[a-z0-9_-][a-z0-9._-]*|\[[0-9a-f:.]+\])(:[0-9]+)?")
_DEFAULT_PORTS = {"http": ":80", "https": ":443"}
_SMALLEST_STORE_LIMIT = "1MB"
# Any other option in REDIS_URL could change the replies, the time-outs or the retries.
_HARMLESS_OPTION = re.compile(
    r"(db|host|port|path|username|password|ssl_\w+)=.*|(client_name|lib_\w+)=[!-~]+"
    r"|(socket_keepalive|health_check_interval)=.*|protocol=2",
    re.DOTALL,
)


class SetupError(Exception):
    """The service cannot start as asked. The message says what to do."""


@dataclass(frozen=True)
class Settings:
    # Secrets stay out of the repr, and so out of any traceback or log.
    redis_url: str | None = field(default=None, repr=False)
    api_keys: tuple[ApiKey, ...] = field(default=(), repr=False)
    cors_origins: tuple[str, ...] = ()
    hosts: tuple[str, ...] = ()
    store_limit: int | None = None
    redis_policy: str | None = None  # for a Redis that does not tell it
    game_days: int = 90
    max_budget: int = 10_000_000
    max_queued: int = 10_000
    proxies: int = 0
    api_processes: int = min(4, cores())
    log_level: str = "info"
    redis_folder: Path | None = None  # the private Redis's, which the supervisor tells its children

    @property
    def apps(self) -> set[str]:
        """The apps that can call the service."""
        return {key.app for key in self.api_keys} or {apps.DEFAULT}

    def as_environment(self) -> dict[str, str]:
        """Writes the settings for child processes, which read them back."""
        return {
            "REDIS_URL": self.redis_url or "",
            "EASTHAVEN_API_KEYS": ",".join(key.as_item() for key in self.api_keys),
            "EASTHAVEN_CORS_ORIGINS": ",".join(self.cors_origins),
            "EASTHAVEN_HOSTS": ",".join(self.hosts),
            "EASTHAVEN_STORE_LIMIT": str(self.store_limit or ""),
            "EASTHAVEN_REDIS_POLICY": self.redis_policy or "",
            "EASTHAVEN_GAME_DAYS": str(self.game_days),
            "EASTHAVEN_MAX_BUDGET": str(self.max_budget),
            "EASTHAVEN_MAX_QUEUED": str(self.max_queued),
            "EASTHAVEN_PROXIES": str(self.proxies),
            "EASTHAVEN_API_PROCESSES": str(self.api_processes),
            "EASTHAVEN_LOG_LEVEL": self.log_level,
            "_EASTHAVEN_REDIS_FOLDER": str(self.redis_folder or ""),
        }

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        def text(name: str) -> str:
            return environment.get(name, "").strip()

        def items(name: str) -> tuple[str, ...]:
            found = tuple(filter(None, map(str.strip, text(name).split(","))))
            if text(name) and not found:
                raise SetupError(f"{name} holds only commas: give it a value, or unset it")
            return found

        def number(name: str, default: int, least: int, most: int) -> int:
            value = text(name) or str(default)
            if not re.fullmatch(r"[0-9]{1,18}", value) or not least <= int(value) <= most:
                raise SetupError(
                    f"{name} must be a whole number from {least} to {most}, not {value!r}"
                )
            return int(value)

        log_level = text("EASTHAVEN_LOG_LEVEL").lower() or cls.log_level
        if log_level not in ("info", "warning"):
            raise SetupError(f"EASTHAVEN_LOG_LEVEL must be info or warning, not {log_level!r}")
        redis_folder = environment.get("_EASTHAVEN_REDIS_FOLDER")
        return cls(
            redis_url=_redis_url(text("REDIS_URL")),
            api_keys=_api_keys(items("EASTHAVEN_API_KEYS")),
            cors_origins=tuple(map(_origin, items("EASTHAVEN_CORS_ORIGINS"))),
            hosts=tuple(map(_host, items("EASTHAVEN_HOSTS"))),
            store_limit=_store_limit(text("EASTHAVEN_STORE_LIMIT")),
            redis_policy=text("EASTHAVEN_REDIS_POLICY").lower() or None,
            game_days=number("EASTHAVEN_GAME_DAYS", cls.game_days, 1, 36_500),
            max_budget=number("EASTHAVEN_MAX_BUDGET", cls.max_budget, 1, LARGEST_BUDGET),
            max_queued=number("EASTHAVEN_MAX_QUEUED", cls.max_queued, 0, 10**9),
            proxies=number("EASTHAVEN_PROXIES", cls.proxies, 0, 9),
            api_processes=number("EASTHAVEN_API_PROCESSES", cls.api_processes, 1, 256),
            log_level=log_level,
            redis_folder=Path(redis_folder) if redis_folder else None,
        )


def _api_keys(items: tuple[str, ...]) -> tuple[ApiKey, ...]:
    """Reads the keys. No message quotes an item, since a name may be the start of a key."""
    keys = tuple(map(ApiKey.parse, items))
    secrets = [key.secret for key in keys]
    for number, key in enumerate(keys, start=1):
        item, name = f"EASTHAVEN_API_KEYS: item {number}", key.given_name
        if (first := secrets.index(key.secret) + 1) < number:
            raise SetupError(f"{item} has the same key as item {first}: give each key once")
        if name is not None and not apps.NAME.fullmatch(name):
            raise SetupError(
                f"{item} has no app's name before its first =: write NAME=KEY, where NAME is up to "
                "64 letters, digits, '.', '_' and '-'. A key with = in its middle needs a name"
            )
        if name is not None and apps.RESERVED_NAME.fullmatch(name):
            raise SetupError(
                f"{item} has a name that Easthaven uses itself ({apps.EVERYONE}, {apps.UNKNOWN}, "
                "an address, or one that starts with key-): choose another"
            )
    return keys


def _redis_url(url: str) -> str | None:
    if not url:
        return None
    # Imported here, so that the commands that need no Redis start quickly.
    from redis import ConnectionPool, RedisError
    from redis.connection import parse_url

    try:
        options = parse_url(url)
    except ValueError as fault:
        if str(fault).startswith("Invalid value for"):
            raise SetupError(f"REDIS_URL: {fault}") from None
        # The library's own message may quote a part of the password.
        raise SetupError(
            "REDIS_URL is no Redis address: write redis://[:PASSWORD@]HOST:PORT/DB, rediss://... "
            "or unix:///PATH, with any special characters in the password percent-encoded"
        ) from None
    parts = urlsplit(url)
    # redis-py would take any other path for database 0, which may be another service's.
    if parts.scheme != "unix" and not re.fullmatch("/?[0-9]*/?", parts.path):
        raise SetupError(
            "REDIS_URL: after the port, write a database's number, as in /0, or nothing"
        )
    for name, value in parse_qsl(parts.query):
        if name.startswith("ssl") and not url.lower().startswith("rediss:"):
            raise SetupError(f"REDIS_URL: {quoted(name)} is for TLS, so start it with rediss://")
        if not _HARMLESS_OPTION.fullmatch(f"{name}={value}"):
            raise SetupError(
                f"REDIS_URL: remove the option {quoted(name)}, which cannot be used as it is. "
                "Easthaven chooses its own protocol, time-outs and retries"
            )
    try:
        ConnectionPool(**options).make_connection()  # which does not connect yet
    except (TypeError, ValueError, LookupError, RedisError) as fault:
        raise SetupError(f"REDIS_URL: remove or correct an option after the ? ({fault})") from None
    return url


def _origin(text: str) -> str:
    origin = text.lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise SetupError(
            f"EASTHAVEN_CORS_ORIGINS: {text!r} is no origin: write each as https://games.example"
        )
    return without_default_port(origin)


def without_default_port(origin: str) -> str:
    """Spells an origin as browsers send it."""
    return origin.removesuffix(_DEFAULT_PORTS.get(origin.partition(":")[0], ""))


def _host(text: str) -> str:
    if not (name := host_name(text)):
        raise SetupError(
            f"EASTHAVEN_HOSTS: {text!r} is no host: write each as games.example, as .games.example "
            "to take in the names below it, or as an address such as 127.0.0.1 or [::1]"
        )
    return name


def host_name(host: str) -> str | None:
    """Gives a host without its port or a final dot, or None if it is no host."""
    match = _HOST.fullmatch(host.lower())
    return match[1].removesuffix(".") if match else None


def _store_limit(text: str) -> int | None:
    try:
        limit = parse_size(text) if text else None
    except InvalidInput as fault:
        raise SetupError(f"EASTHAVEN_STORE_LIMIT: {fault}") from None
    if limit is not None and limit < parse_size(_SMALLEST_STORE_LIMIT):
        raise SetupError(
            f"EASTHAVEN_STORE_LIMIT is {limit} bytes, and must be {_SMALLEST_STORE_LIMIT} or more: "
            "write as in 512MB, or unset it"
        )
    return limit
