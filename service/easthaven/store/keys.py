"""The names of the keys in Redis. A change here would lose what is stored."""

from base64 import urlsafe_b64encode
from hashlib import sha256

from easthaven.rules.options import Rules
from easthaven.rules.table import Table

EVERYTHING = "easthaven:"
OWN_PREFIXES = (EVERYTHING.encode(), b"rq:")

FORMAT = "easthaven:format"
RESTORING = "easthaven:restoring"  # is there from a restore's first write to its last
MIGRATING = "easthaven:migrating"  # likewise
APPS = "easthaven:apps"  # the apps that have stored something
# The ids of the tasks that unfinished jobs wait for. All score 0, so a job's are side by side.
DUE_TASKS = "easthaven:tasks"
TOTALS = "easthaven:totals"
OVERHEAD = "easthaven:overhead"  # the bytes of Redis's memory that are not our data
SWEPT = "easthaven:swept"  # is there while sweeps succeed
ABSENT = "easthaven:probe"  # is never written, and so can be used to try a command

VERDICTS = "easthaven:v:"
JOBS = "easthaven:job:"
GAMES = "easthaven:game:"
ROWS = ":rows"  # follows a survey's key
JOB_LISTS = "easthaven:jobs:"  # and an app, a state and a kind: job -> when it was submitted
LOAD = "easthaven:load:"  # and an unfinished state: caller -> how many jobs
OF_AN_APP = "easthaven:app:"

# Format 1 did not say whose these were, so they hold for every app. No new ones are made.
SHARED_NAMES = "easthaven:name:"
SHARED_ATTEMPTS = "easthaven:attempt:"
LATER_TOKENS = ":tokens"  # followed a game's key in format 1


def app_key(app: str, kind: str, digest: str) -> str:
    return f"{OF_AN_APP}{app}:{kind}:{digest}"


def verdict_key(table: Table, rules: Rules) -> bytes:
    piles = [
        " ".join([*map(str.lower, column[:hidden]), *column[hidden:]])
        for column, hidden in zip(table.columns, table.hidden, strict=True)
    ]
    text = "|".join([rules.stored_form(), *piles, " ".join(table.stock)])
    return VERDICTS.encode() + sha256(text.encode()).digest()


def short_digest(text: str) -> str:
    """Gives 128 bits of a digest, in 22 characters."""
    return urlsafe_b64encode(sha256(text.encode()).digest()[:16]).decode().rstrip("=")
