"""The names of the keys in Redis. A change here would lose what is stored."""

from base64 import urlsafe_b64encode
from hashlib import sha256

from easthaven import apps
from easthaven.rules.options import Rules
from easthaven.rules.table import Table

EVERYTHING = "easthaven:"

FORMAT = "easthaven:format"
FORMAT_VERSION = 3
RESTORING = "easthaven:restoring"  # is there from a restore's first write to its last
MIGRATING = "easthaven:migrating"  # likewise, and says which stage is next
UNCLAIMED = "easthaven:unclaimed"  # is there until an API has taken what belongs to its apps
APPS = "easthaven:apps"  # the apps that have stored something
# The ids of the tasks that unfinished jobs wait for. All score 0, so a job's are side by side.
DUE_TASKS = "easthaven:tasks"
ENDINGS = "easthaven:endings"  # a stream of the jobs that have lately ended
TOTALS = "easthaven:totals"  # counts for the metrics. An app's are named "WHAT APP MORE".
CLOCK = "easthaven:clock"  # when Redis's clock was last seen, and how far it has stepped back
SWEPT = "easthaven:swept"  # is there while sweeps succeed
SHARES = "easthaven:shares"  # is there while an API runs: how many apps it has, and their limits
EVICTED = "easthaven:evicted"  # how many keys Redis had evicted when an API last started
ERASED = "easthaven:erased"  # how many erasures may have left something in Redis's file
BUSY = "easthaven:busy:"  # and a game's id: is there while a costly check of that game is at work
ABSENT = "easthaven:probe"  # is never written, and so can be used to try a command

# These are the ledger. An owner is an app, or SHEDDABLE.
STORED = "easthaven:stored"  # owner -> bytes
EXPIRING = "easthaven:expiring"  # "MINUTE OWNER" -> the bytes that are gone by then
EXPIRIES = "easthaven:expiries"  # "MINUTE OWNER" -> that minute
SHEDDABLE = apps.EVERYONE  # owns the verdicts

VERDICTS = "easthaven:v:"  # and a digest of the rules and the table
# A job has an `input` only if its request must leave out a held game's cards or a survey's games.
JOBS = "easthaven:job:"
GAMES = "easthaven:game:"  # `contests.encoding` has the form
# These follow a survey's key. A row is nine bytes, and each game's details are compressed apart.
ROWS, DETAILS = ":rows", ":details"
JOB_LISTS = "easthaven:jobs:"  # and an app, a state and a kind: job -> when it was submitted
LOAD = "easthaven:load:"  # and an unfinished state: caller -> how many jobs
# This is followed by an app, and then by one of these:
#   name:DIGEST             a named deal's seed
#   terms:DIGEST            a contest's terms
#   attempt:DIGEST          the game in which a player tried a named deal
#   standings:DIGEST:ORDER  a contest's games; by `expiry` too, so that a read can drop the expired
#   player:DIGEST           a player's games
#   closed:CLOSES.DIGEST    a mark that a contest has been seen closed
#   closing:CLOSES.DIGEST   the games that its close will change; `closing:all` has those contests
#   feed:games, feed:marks  the feed, and what tells whether a reader's place in it still holds
#   receipt:DIGEST          what the request with an idempotency key has made
OF_AN_APP = "easthaven:app:"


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
