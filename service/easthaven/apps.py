"""Apps, and the keys that belong to them."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import pbkdf2_hmac

DEFAULT = "default"  # has what is stored with no keys
UNKNOWN = "unknown"  # has the jobs whose owner is not known, which open to any app
OWNERLESS = "key-unknown"  # has such named deals and attempts, until an API claims them
EVERYONE = "everyone"  # stands for all apps in the lists of jobs

NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9._-]{0,63}")
NAME_OF_A_KEY = re.compile(r"key-[0-9a-f]{12}")
# The last is how an address reads, which is a caller's name too.
RESERVED_NAME = re.compile(rf"{UNKNOWN}|{EVERYONE}|key-.*|[0-9]+(\.[0-9]+){{3}}")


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

    @cached_property
    def bare_name(self) -> str:
        """Names a key by a slow digest, so that a log's reader cannot cheaply try guesses."""
        return "key-" + pbkdf2_hmac("sha256", self.secret.encode(), b"easthaven", 20_000, 6).hex()

    def as_item(self) -> str:
        return f"{self.given_name}={self.secret}" if self.given_name else self.secret
