"""Apps, with their keys and their limits."""

import re
from dataclasses import dataclass, field
from functools import cache, cached_property
from hashlib import pbkdf2_hmac, sha256
from typing import NamedTuple

DEFAULT = "default"  # has what is stored with no keys
UNKNOWN = "unknown"  # has the jobs whose owner is not known, which open to any app
OWNERLESS = "key-unknown"  # has such named deals and attempts, until an API claims them
EVERYONE = "everyone"  # stands for all apps in the lists of jobs

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")
NAME_OF_A_KEY = re.compile(r"key-[0-9a-f]{12}")
# The last is how an address reads, which is a caller's name too.
RESERVED_NAME = re.compile(rf"{UNKNOWN}|{EVERYONE}|key-.*|[0-9]+(\.[0-9]+){{3}}")
RULE_FOR_NAMES = "up to 64 letters, digits, '.', '_' and '-'"
RESERVED_NAMES = f"{EVERYONE}, {UNKNOWN}, an address, or one that starts with key-"

LARGEST_QUEUE = 10**9


class Limits(NamedTuple):
    max_budget: int
    max_queued: int
    max_stored: int | None = None  # in bytes


@dataclass(frozen=True)
class ApiKey:
    secret: str = field(repr=False)
    given_name: str | None = None

    @classmethod
    def parse(cls, item: str) -> "ApiKey":
        """Reads `NAME=KEY` or a bare key, which may end in `=` as base64 does."""
        name, _, secret = item.partition("=")
        return cls(secret.strip(), name.strip()) if secret.strip().strip("=") else cls(item)

    @property
    def app(self) -> str:
        return self.given_name or self.bare_name

    @property
    def bare_name(self) -> str:
        return f"key-{self.label}"

    @property
    def label(self) -> str:
        """What the log calls this key."""
        return _slow_digest(self.secret)

    @cached_property
    def digest(self) -> bytes:
        """What a request's key is compared with. All are of one length, which hides the key's."""
        return sha256(self.secret.encode(errors="surrogateescape")).digest()


@cache
def _slow_digest(secret: str) -> str:
    """Is slow so that a log's reader cannot cheaply try guesses."""
    as_sent = secret.encode(errors="surrogateescape")
    return pbkdf2_hmac("sha256", as_sent, b"easthaven", 20_000, 6).hex()


def labels_by_app(keys: tuple[ApiKey, ...]) -> str:
    """Tells an operator what the log calls each key, in the order that they were given in."""
    labels: dict[str, list[str]] = {}
    for key in keys:
        labels.setdefault(key.app, []).append(key.label)
    return "; ".join(f"{app} has {', '.join(own)}" for app, own in labels.items())
