"""Each setting is declared once, in `Settings`. A test holds the manual and Compose to that."""

# ruff: noqa: RUF009 (`_setting` gives a field, as `field` itself does)

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl, urlsplit

from easthaven import apps
from easthaven.apps import ApiKey, Limits
from easthaven.machine import cores, parse_size
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.solver.verdict import LARGEST_BUDGET

Value = TypeVar("Value")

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


class Setting(NamedTuple):
    name: str  # of its environment variable. One that starts with _ is for our own processes.
    default: str  # in words
    parse: Callable[[str], Any]  # raises InvalidInput
    help: str


def _setting(
    name: str, default: Value, parse: Callable[[str], Value], help: str = "", in_words: str = ""
) -> Value:
    setting = Setting(
        name, in_words or ("none" if default in (None, ()) else str(default)), parse, help
    )
    return field(default=default, metadata={Setting: setting})


def _whole(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not re.fullmatch(r"[0-9]{1,18}", text) or not least <= int(text) <= most:
            raise InvalidInput(f"write a whole number from {least} to {most}, not {quoted(text)}")
        return int(text)

    return parse


def _each(parse_item: Callable[[str], Value]) -> Callable[[str], tuple[Value, ...]]:
    def parse(text: str) -> tuple[Value, ...]:
        if not (items := list(filter(None, map(str.strip, text.split(","))))):
            raise InvalidInput("it holds only commas: give it a value, or unset it")
        return tuple(map(parse_item, items))

    return parse


def _api_keys(text: str) -> tuple[ApiKey, ...]:
    """Reads the keys. No message quotes an item, since a name may be the start of a key."""
    keys = _each(ApiKey.parse)(text)
    secrets = [key.secret for key in keys]
    for number, key in enumerate(keys, start=1):
        item, name = f"item {number}", key.given_name
        if (first := secrets.index(key.secret) + 1) < number:
            raise InvalidInput(f"{item} has the same key as item {first}: give each key once")
        if name is not None and not apps.NAME.fullmatch(name):
            raise InvalidInput(
                f"{item} has no app's name before its first =: write NAME=KEY, where NAME is "
                f"{apps.RULE_FOR_NAMES}. A key with = in its middle needs a name"
            )
        if name is not None and apps.RESERVED_NAME.fullmatch(name):
            raise InvalidInput(
                f"{item} has a name that Easthaven uses itself ({apps.RESERVED_NAMES}): "
                "choose another"
            )
    return keys


def _redis_url(url: str) -> str:
    # Imported here, so that the commands that need no Redis start quickly.
    from redis import ConnectionPool, RedisError
    from redis.connection import parse_url

    try:
        options = parse_url(url)
    except ValueError as fault:
        if str(fault).startswith("Invalid value for"):
            raise InvalidInput(f"{fault}") from None
        # The library's own message may quote a part of the password.
        raise InvalidInput(
            "this is no Redis address: write redis://[:PASSWORD@]HOST:PORT/DB, rediss://... "
            "or unix:///PATH, with any special characters in the password percent-encoded"
        ) from None
    parts = urlsplit(url)
    # redis-py would take any other path for database 0, which may be another service's.
    if parts.scheme != "unix" and not re.fullmatch("/?[0-9]*/?", parts.path):
        raise InvalidInput("after the port, write a database's number, as in /0, or nothing")
    for name, value in parse_qsl(parts.query):
        if name.startswith("ssl") and not url.lower().startswith("rediss:"):
            raise InvalidInput(f"{quoted(name)} is for TLS, so start it with rediss://")
        if not _HARMLESS_OPTION.fullmatch(f"{name}={value}"):
            raise InvalidInput(
                f"remove the option {quoted(name)}, which cannot be used as it is. "
                "Easthaven chooses its own protocol, time-outs and retries"
            )
    try:
        ConnectionPool(**options).make_connection()  # which does not connect yet
    except (TypeError, ValueError, LookupError, RedisError) as fault:
        raise InvalidInput(f"remove or correct an option after the ? ({fault})") from None
    return url


def _origin(text: str) -> str:
    origin = text.lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise InvalidInput(f"{text!r} is no origin: write each as https://games.example")
    return without_default_port(origin)


def without_default_port(origin: str) -> str:
    """Spells an origin as browsers send it."""
    return origin.removesuffix(_DEFAULT_PORTS.get(origin.partition(":")[0], ""))


def _host(text: str) -> str:
    if not (name := host_name(text)):
        raise InvalidInput(
            f"{text!r} is no host: write each as games.example, as .games.example to take in the "
            "names below it, or as an address such as 127.0.0.1 or [::1]"
        )
    return name


def host_name(host: str) -> str | None:
    """Gives a host without its port or a final dot, or None if it is no host."""
    match = _HOST.fullmatch(host.lower())
    return match[1].removesuffix(".") if match else None


def _store_limit(text: str) -> int:
    if (limit := parse_size(text)) < parse_size(_SMALLEST_STORE_LIMIT):
        raise InvalidInput(
            f"it is {limit} bytes, and must be {_SMALLEST_STORE_LIMIT} or more: write as in 512MB, "
            "or unset it"
        )
    return limit


def _log_level(text: str) -> str:
    if text.lower() not in ("info", "warning"):
        raise InvalidInput(f"write info or warning, not {quoted(text)}")
    return text.lower()


# With no repr, no secret can reach a traceback or a log.
@dataclass(frozen=True, repr=False)
class Settings:
    redis_url: str | None = _setting(
        "REDIS_URL", None, _redis_url, "The address of your own Redis.", "a private Redis"
    )
    redis_policy: str | None = _setting(
        "EASTHAVEN_REDIS_POLICY",
        None,
        str.lower,
        "noeviction, for your own Redis if it does not tell its policy.",
    )
    api_keys: tuple[ApiKey, ...] = _setting(
        "EASTHAVEN_API_KEYS",
        (),
        _api_keys,
        "Apps and their keys. If there are any, /v1 and /metrics need a key.",
    )
    apps_file: Path | None = _setting(
        "EASTHAVEN_APPS",
        None,
        lambda text: Path(os.path.expanduser(text)),
        "A file of apps, with their keys and limits, in place of EASTHAVEN_API_KEYS.",
    )
    metrics_key: ApiKey | None = _setting(
        "EASTHAVEN_METRICS_KEY",
        None,
        ApiKey,
        "A key that reads every app's metrics, and can do nothing else.",
    )
    cors_origins: tuple[str, ...] = _setting(
        "EASTHAVEN_CORS_ORIGINS",
        (),
        _each(_origin),
        "Origins whose pages may call, such as https://games.example, separated by commas.",
    )
    hosts: tuple[str, ...] = _setting(
        "EASTHAVEN_HOSTS",
        (),
        _each(_host),
        "The hosts that the service answers to, separated by commas.",
        "any host, if there are keys",
    )
    store_limit: int | None = _setting(
        "EASTHAVEN_STORE_LIMIT",
        None,
        _store_limit,
        f"The store's size, in bytes or as in 512MB. The least is {_SMALLEST_STORE_LIMIT}. "
        "A KB is 1,024 bytes.",
    )
    game_days: int = _setting(
        "EASTHAVEN_GAME_DAYS",
        90,
        _whole(1, 36_500),
        "Days that a held game is kept after its last change.",
    )
    max_budget: int = _setting(
        "EASTHAVEN_MAX_BUDGET",
        10_000_000,
        _whole(1, LARGEST_BUDGET),
        f"The largest budget, up to {LARGEST_BUDGET}.",
    )
    max_queued: int = _setting(
        "EASTHAVEN_MAX_QUEUED",
        10_000,
        _whole(0, apps.LARGEST_QUEUE),
        "How many queued jobs one caller may have. Stored verdicts are served even beyond that.",
    )
    proxies: int = _setting(
        "EASTHAVEN_PROXIES", 0, _whole(0, 9), "How many proxies a request passes through."
    )
    api_processes: int = _setting(
        "EASTHAVEN_API_PROCESSES",
        min(4, cores()),
        _whole(1, 256),
        "gunicorn's processes.",
        "the cores, up to 4",
    )
    log_level: str = _setting(
        "EASTHAVEN_LOG_LEVEL",
        "info",
        _log_level,
        "warning leaves out the lines for requests and jobs.",
    )

    # The supervisor tells its children of the private Redis's folder, and of its noticeboard.
    redis_folder: Path | None = _setting("_EASTHAVEN_REDIS_FOLDER", None, Path)
    noticeboard: int | None = _setting("_EASTHAVEN_NOTICEBOARD", None, int)

    # The file of apps fills in these, and `api_keys` too.
    own_limits: Mapping[str, Limits] = field(default_factory=dict, hash=False)
    apps_file_is_refused: bool = False

    def __post_init__(self) -> None:
        if self.metrics_key and self.metrics_key.secret in (key.secret for key in self.api_keys):
            raise SetupError("EASTHAVEN_METRICS_KEY is an app's key too: give it one of its own")

    @classmethod
    def from_environment(cls, environment: Mapping[str, str] = os.environ) -> "Settings":
        given = {}
        for attribute, setting in SETTINGS.items():
            text = environment.get(setting.name, "")
            try:
                if text := text if setting.name.startswith("_") else text.strip():
                    given[attribute] = setting.parse(text)
            except InvalidInput as fault:
                raise SetupError(f"{setting.name}: {fault}") from None
        if given.keys() >= {"api_keys", "apps_file"}:
            raise SetupError("EASTHAVEN_APPS and EASTHAVEN_API_KEYS are both set: unset one")
        return cls(**given)

    def for_a_child(self) -> dict[str, str]:
        """Gives the variables that a supervisor has worked out. Its children inherit the rest."""
        values = {
            each: getattr(self, each) for each in ("redis_url", "redis_folder", "noticeboard")
        }
        return {SETTINGS[each].name: str(value or "") for each, value in values.items()}

    @property
    def apps(self) -> set[str]:
        """The apps that can call the service."""
        return {key.app for key in self.api_keys} or {apps.DEFAULT}

    def limits_of(self, app: str) -> Limits:
        return self.own_limits.get(app) or Limits(self.max_budget, self.max_queued)


SETTINGS: dict[str, Setting] = {
    each.name: each.metadata[Setting] for each in fields(Settings) if each.metadata
}
PUBLIC_SETTINGS = [each for each in SETTINGS.values() if not each.name.startswith("_")]
