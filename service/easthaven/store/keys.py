"""The keys of verdicts, named deals and jobs. A change here would lose what is stored."""

from hashlib import sha256

from easthaven.analysis.choosing import DealRequest
from easthaven.rules.options import Rules
from easthaven.rules.table import Table

# The ids of the tasks that unfinished jobs wait for. All score 0, so a job's are side by side.
DUE_TASKS = "easthaven:tasks"


def job_key(job_id: str) -> str:
    return f"easthaven:job:{job_id}"


def verdict_key(table: Table, rules: Rules) -> bytes:
    piles = [
        " ".join([*map(str.lower, column[:hidden]), *column[hidden:]])
        for column, hidden in zip(table.columns, table.hidden, strict=True)
    ]
    text = "|".join([_spelt(rules), *piles, " ".join(table.stock)])
    return b"easthaven:v:" + sha256(text.encode()).digest()


def name_key(request: DealRequest) -> str:
    grade = request.difficulty or "any"
    text = f"{request.name} {_spelt(request.rules)} {request.winnable:d} {grade}"
    # A name may hold a contest's secret, so only its digest is stored.
    return f"easthaven:name:{sha256(text.encode()).hexdigest()}"


def _spelt(rules: Rules) -> str:
    # Unpacked, so that a new option is an error here, and never shares another rule set's keys.
    move, space, deal, foundation_return = vars(rules).values()
    return f"{move} {space} {deal} {foundation_return:d}"
