"""Reads the file of apps. A key may be anywhere in a wrong file, so no message quotes from it."""

import re
import tomllib
from bisect import bisect_left
from contextlib import suppress
from dataclasses import replace
from typing import Any

from easthaven import apps
from easthaven.apps import ApiKey, Limits
from easthaven.config import Settings, SetupError
from easthaven.machine import parse_size
from easthaven.rules.errors import InvalidInput
from easthaven.solver.verdict import LARGEST_BUDGET

_AN_APP = 'write an app as [shop], with keys = ["KEY"] on the line below'
_RANGES = {"max_budget": (1, LARGEST_BUDGET), "max_queued": (0, apps.LARGEST_QUEUE)}
_KEY = re.compile(r"\S(.*\S)?")
_LEAST_STORED = "1KB"
_ENDS_OF_A_VALUE = ("", "]", "]}", '"""', "'''")

Place = tuple[str | int, ...]  # the way to a value, as in ("shop", "keys", 0)


def with_apps_from(content: bytes, settings: Settings) -> Settings:
    """Gives these settings with the file's keys and limits. Raises SetupError."""
    text = _text_of(content)
    tables = _tables_in(text)
    if not tables:
        raise _fault(1, f"the file has no key: {_AN_APP}")
    keys: dict[str, ApiKey] = {}
    limits: dict[str, Limits] = {}
    try:
        for app, table in tables.items():
            _check_app(app, table)
            limits[app] = _limits_in(app, table, settings)
            for index, secret in enumerate(table["keys"]):
                _check_key(secret, keys, settings, (app, "keys", index))
                keys[secret] = ApiKey(secret, app)
    except InvalidInput as fault:
        raise _fault(_line_of(fault.path, text), fault.message) from None
    return replace(
        settings, api_keys=tuple(keys.values()), own_limits=limits, apps_file_is_refused=False
    )


def _fault(line: int, cause: str) -> SetupError:
    return SetupError(f"EASTHAVEN_APPS, line {line}: {cause}")


def _text_of(content: bytes) -> str:
    try:
        return content.decode().removeprefix("\N{BYTE ORDER MARK}").replace("\r\n", "\n")
    except UnicodeDecodeError as fault:
        line = content.count(b"\n", 0, fault.start) + 1
        raise _fault(line, "this is not UTF-8: save the file in that encoding") from None


def _tables_in(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as fault:
        place = re.search(r"\(at line (\d+), column \d+\)$", str(fault))
        line = int(place[1]) if place else text.rstrip().count("\n") + 1
        if str(fault).startswith(("Cannot", "Duplicate")):
            raise _fault(line, "an app or a field is given a second time") from None
        cause = 'this is not TOML: close each bracket, and put a key or a size in "straight quotes"'
        raise _fault(line, cause) from None


def _check_app(app: str, table: object) -> None:
    if not isinstance(table, dict):
        raise InvalidInput(f"this is no app: {_AN_APP}", app)
    if not apps.NAME.fullmatch(app):
        raise InvalidInput(f"an app's name is {apps.RULE_FOR_NAMES}", app)
    if apps.RESERVED_NAME.fullmatch(app):
        raise InvalidInput(f"Easthaven uses this name itself ({apps.RESERVED_NAMES})", app)
    for name, value in table.items():
        if name not in ("keys", *Limits._fields):
            cause = f"an app has no such field, but only keys, {', '.join(Limits._fields)}"
            if isinstance(value, dict):
                cause = 'a name with a dot goes in quotes, as in ["my.shop"]'
            raise InvalidInput(cause, app, name)
    if table.get("keys", []) == []:
        raise InvalidInput('this app has no key: give it keys = ["KEY"], or remove it', app)
    if not isinstance(table["keys"], list):
        raise InvalidInput('keys is a list, as in keys = ["KEY"]', app, "keys")


def _check_key(secret: object, earlier: dict[str, ApiKey], settings: Settings, at: Place) -> None:
    if not isinstance(secret, str) or not _KEY.fullmatch(secret) or not secret.isprintable():
        raise InvalidInput("a key is printable text in quotes, with no space at either end", *at)
    if secret in earlier:
        raise InvalidInput("a key is given a second time: give each key once", *at)
    if ApiKey(secret) == settings.metrics_key:
        raise InvalidInput("an app cannot have the key in EASTHAVEN_METRICS_KEY", *at)


def _limits_in(app: str, table: dict[str, Any], settings: Settings) -> Limits:
    counts = {name: table.get(name, getattr(settings, name)) for name in _RANGES}
    for name, (least, most) in _RANGES.items():
        if type(counts[name]) is not int or not least <= counts[name] <= most:
            cause = f"{name} is a whole number from {least} to {most}, with no quotes"
            raise InvalidInput(cause, app, name)
    if "max_stored" not in table:
        return Limits(**counts)
    with suppress(ValueError):
        if (size := parse_size(str(table["max_stored"]))) >= parse_size(_LEAST_STORED):
            return Limits(**counts, max_stored=size)
    cause = f'max_stored is a size of {_LEAST_STORED} or more, as in "50MB"'
    raise InvalidInput(cause, app, "max_stored")


def _line_of(place: Place, text: str) -> int:
    """tomllib keeps no lines, so this finds the fewest that hold the value."""
    lines = text.split("\n")

    def holds_it(count: int) -> bool:
        for end in _ENDS_OF_A_VALUE:
            with suppress(tomllib.TOMLDecodeError, LookupError):
                found: Any = tomllib.loads("\n".join([*lines[:count], end]))
                for step in place:
                    found = found[step]
                return True
        return False

    return bisect_left(range(len(lines)), True, key=holds_it)
