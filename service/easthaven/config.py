"""Every setting, read once from the environment. docs/operating.md lists them."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import pbkdf2_hmac

from easthaven.solver.verdict import LARGEST_BUDGET

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[^/\s*]+")


class SetupError(Exception):
    """The service cannot start as asked. The message says what to do."""


@dataclass(frozen=True)
class Settings:
    # Secrets stay out of the repr, and so out of any traceback or log.
    redis_url: str | None = field(default=None, repr=False)
    api_keys: tuple[str, ...] = field(default=(), repr=False)
    cors_origins: tuple[str, ...] = ()
    max_budget: int = 10_000_000
    max_queued: int = 10_000
    proxies: int = 0
    api_processes: int = min(4, os.cpu_count() or 1)
    log_level: str = "info"

    def as_environment(self) -> dict[str, str]:
        """For child processes, which read these back."""
        return {
            "REDIS_URL": self.redis_url or "",
            "EASTHAVEN_API_KEYS": ",".join(self.api_keys),
            "EASTHAVEN_CORS_ORIGINS": ",".join(self.cors_origins),
            "EASTHAVEN_MAX_BUDGET": str(self.max_budget),
            "EASTHAVEN_MAX_QUEUED": str(self.max_queued),
            "EASTHAVEN_PROXIES": str(self.proxies),
            "EASTHAVEN_API_PROCESSES": str(self.api_processes),
            "EASTHAVEN_LOG_LEVEL": self.log_level,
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
        return cls(
            redis_url=_redis_url(text("REDIS_URL")),
            api_keys=items("EASTHAVEN_API_KEYS"),
            cors_origins=tuple(map(_origin, items("EASTHAVEN_CORS_ORIGINS"))),
            max_budget=number("EASTHAVEN_MAX_BUDGET", cls.max_budget, 1, LARGEST_BUDGET),
            max_queued=number("EASTHAVEN_MAX_QUEUED", cls.max_queued, 0, 10**9),
            proxies=number("EASTHAVEN_PROXIES", cls.proxies, 0, 9),
            api_processes=number("EASTHAVEN_API_PROCESSES", cls.api_processes, 1, 256),
            log_level=log_level,
        )


def name_of_key(key: str) -> str:
    """Slow to make, so that whoever reads a log cannot cheaply try guesses against it."""
    return "key-" + pbkdf2_hmac("sha256", key.encode(), b"easthaven", 20_000, 6).hex()


def _redis_url(url: str) -> str | None:
    # Imported here, so that the commands that need no Redis start quickly.
    from redis.connection import parse_url

    try:
        return url if url and parse_url(url) is not None else None
    except ValueError:
        # The library's own message may quote a part of the password.
        raise SetupError(
            "REDIS_URL is no Redis address: write redis://[:PASSWORD@]HOST:PORT/DB, rediss://... "
            "or unix:///PATH, with any special characters in the password percent-encoded"
        ) from None


def _origin(text: str) -> str:
    origin = text.lower().removesuffix("/")
    if not _ORIGIN.fullmatch(origin):
        raise SetupError(
            f"EASTHAVEN_CORS_ORIGINS: {text!r} is no origin: write each as https://games.example"
        )
    return origin
