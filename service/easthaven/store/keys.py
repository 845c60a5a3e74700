"""The keys that several parts of the store use. A change here would lose what is stored."""

from base64 import urlsafe_b64encode
from hashlib import sha256

from easthaven.analysis.choosing import DealRequest
from easthaven.rules.options import Rules
from easthaven.rules.table import Table

EVERYTHING = "easthaven:"

FORMAT = "easthaven:format"
RESTORING = "easthaven:restoring"  # is there from a restore's first write to its last
MIGRATING = "easthaven:migrating"  # likewise
APPS = "easthaven:apps"  # the apps that have stored something
# The ids of the tasks that unfinished jobs wait for. All score 0, so a job's are side by side.
DUE_TASKS = "easthaven:tasks"
TOTALS = "easthaven:totals"
ABSENT = "easthaven:probe"  # is never written, and so can be used to try a command

VERDICTS = "easthaven:v:"
JOBS = "easthaven:job:"
GAMES = "easthaven:game:"
PARTS_OF_A_JOB = (":rows",)  # after its key, and kept for as long as it is
OF_AN_APP = "easthaven:app:"

# Format 1 did not say whose these were, so they hold for every app. No new ones are made.
SHARED_NAMES = "easthaven:name:"
SHARED_ATTEMPTS = "easthaven:attempt:"


def job_key(job_id: str) -> str:
    return JOBS + job_id


def app_key(app: str, kind: str, digest: str) -> str:
    return f"{OF_AN_APP}{app}:{kind}:{digest}"


def verdict_key(table: Table, rules: Rules) -> bytes:
    piles = [
        " ".join([*map(str.lower, column[:hidden]), *column[hidden:]])
        for column, hidden in zip(table.columns, table.hidden, strict=True)
    ]
    text = "|".join([_spelt(rules), *piles, " ".join(table.stock)])
    return VERDICTS.encode() + sha256(text.encode()).digest()


def deal_digest(request: DealRequest) -> str:
    """A name may hold a contest's secret, so only digests of it are stored."""
    grade = request.difficulty or "any"
    text = f"{request.name} {_spelt(request.rules)} {request.winnable:d} {grade}"
    return sha256(text.encode()).hexdigest()


def attempt_digest(request: DealRequest, player: str) -> str:
    return short_digest(f"{SHARED_NAMES}{deal_digest(request)} {player}")


def short_digest(text: str) -> str:
    """128 bits, in 22 characters."""
    return urlsafe_b64encode(sha256(text.encode()).digest()[:16]).decode().rstrip("=")


def _spelt(rules: Rules) -> str:
    # Unpacked, so that a new option is an error here, and never shares another rule set's keys.
    move, space, deal, foundation_return = vars(rules).values()
    return f"{move} {space} {deal} {foundation_return:d}"
