"""Follows the file of apps. The supervisor alone reads it, so its API processes always agree."""

import logging
import math
import stat
import threading
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from easthaven import timeouts
from easthaven.apps import ApiKey, labels_by_app
from easthaven.config import Settings, SetupError
from easthaven.maintenance.claims import may_be_claimed
from easthaven.maintenance.migrating import stored_apps
from easthaven.noticeboard import Noticeboard
from easthaven.runtime.apps_file import with_apps_from
from easthaven.store import Store, StoreError

log = logging.getLogger(__name__)

# A file that is still being written may be valid, and lack an app or a limit.
_SECONDS_TO_STAND_STILL = 2
_LOOKS_IN_THAT_TIME = 10
_LARGEST_FILE = 2**20

Content = bytes | str  # Text says why the file could not be read.


class Follower:
    """Goes by the file's content alone, so it does not matter how the file was changed."""

    def __init__(self, path: Path, stopping: threading.Event) -> None:
        self._path, self._stopping = path, stopping
        self._patience = timeouts.seconds("TO_STAND_STILL", _SECONDS_TO_STAND_STILL)
        self._seen = _content_of(path)
        self._seen_since = time.monotonic() - _age_of(path)
        self._judged: Content | None = None
        self._stored_apps: set[str] = set()
        self.noticeboard = Noticeboard.new()

    def first_settings(self, settings: Settings) -> Settings:
        """Raises SetupError."""
        self._await_a_change()
        return self._as_seen(replace(settings, noticeboard=self.noticeboard.descriptor))

    def start(self, store: Store) -> None:
        """From now on, the store and the noticeboard have the settings that are in force."""
        self.noticeboard.post(store.settings)
        threading.Thread(target=self._follow, args=[store], daemon=True).start()

    def _follow(self, store: Store) -> None:
        self._note_who_has_data(store)
        while self._await_a_change():
            try:
                changed = self._as_seen(store.settings)
            except SetupError as fault:
                self._enforce(replace(store.settings, apps_file_is_refused=True), store)
                log.warning("%s. The last good file stays in force", fault)
            else:
                self._note_who_has_data(store)
                self._enforce(self._with_names_put_off(changed, store.settings), store)
                # Labels are slow to work out, so the change does not wait for them.
                labels = labels_by_app(store.settings.api_keys)
                log.warning("EASTHAVEN_APPS has changed: %s", labels)

    def _enforce(self, settings: Settings, store: Store) -> None:
        store.settings = settings
        self.noticeboard.post(settings)

    def _await_a_change(self) -> bool:
        """Returns once a new content has stood still, or gives False if the service is stopping."""
        while self._seen == self._judged or time.monotonic() - self._seen_since < self._patience:
            if self._stopping.wait(self._patience / _LOOKS_IN_THAT_TIME):
                return False
            if (content := _content_of(self._path)) != self._seen:
                self._seen, self._seen_since = content, time.monotonic()
        self._judged = self._seen
        return True

    def _as_seen(self, settings: Settings) -> Settings:
        if isinstance(self._seen, str):
            raise SetupError(f"EASTHAVEN_APPS names {self._seen}")
        return with_apps_from(self._seen, settings)

    def _note_who_has_data(self, store: Store) -> None:
        # A key must be stopped even while Redis is away, so the last answer may have to do.
        with suppress(StoreError):
            self._stored_apps = stored_apps(store.redis)

    def _with_names_put_off(self, after: Settings, before: Settings) -> Settings:
        """Leaves a key nameless if it has data as such, since moving that would stop the store."""
        if not may_be_claimed(self._stored_apps):
            return after
        named = {key.secret for key in before.api_keys if key.given_name}
        keys, limits = list(after.api_keys), dict(after.own_limits)
        for index, key in enumerate(keys):
            if key.secret not in named and key.bare_name in self._stored_apps:
                keys[index], limits[key.bare_name] = ApiKey(key.secret), limits[key.app]
                line = "the key %s has data as the app %s, and joins %s only at the next restart"
                log.warning(line, key.label, key.bare_name, key.app)
        return replace(after, api_keys=tuple(keys), own_limits=limits)


def _content_of(path: Path) -> Content:
    """No message has the path, which may be keys that were meant for EASTHAVEN_API_KEYS."""
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            return "a folder or a pipe, and not a plain file"
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE + 1)
    except OSError as fault:
        return f"a file that cannot be read: {fault.strerror}"
    return content if len(content) <= _LARGEST_FILE else "a file of over 1 MB"


def _age_of(path: Path) -> float:
    try:
        return max(0, time.time() - path.stat().st_mtime)
    except OSError:
        return math.inf
