import math
from typing import Any

from marshmallow import Schema, fields
from marshmallow.validate import OneOf

from easthaven.api.context import context
from easthaven.api.schemas.fields import Parsed, Request
from easthaven.rules.errors import InvalidInput, parse_whole, shown
from easthaven.solver.verdict import DEFAULT_BUDGET
from easthaven.store.jobs import STATES

LONGEST_WAIT = 30


def _parse_wait(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds <= LONGEST_WAIT:
        raise InvalidInput(
            f"must be a number of seconds from 0 to {LONGEST_WAIT}, not {shown(text)}"
        )
    return seconds


class WaitSchema(Request):
    wait = Parsed(
        _parse_wait,
        {
            "type": "number",
            "minimum": 0,
            "maximum": LONGEST_WAIT,
            "description": "Seconds to wait for the job to end. A busy service may return sooner.",
        },
        load_default=0,
    )


def budget_field(default: int = DEFAULT_BUDGET) -> Parsed:
    description = (
        f"The most positions to search: {default:,} by default, and no more than the "
        "operator allows, which is 10,000,000 by default."
    )
    return Parsed(
        lambda value: parse_whole(value, 1, context().settings.max_budget),
        {"type": "integer", "minimum": 1, "description": description},
    )


def budget_of(body: dict[str, Any], default: int = DEFAULT_BUDGET) -> int:
    return int(body.get("budget", min(default, context().settings.max_budget)))


class JobErrorSchema(Schema):
    code = fields.String(required=True, metadata={"examples": ["out_of_memory", "worker_lost"]})
    message = fields.String(required=True)


class JobSchema(Schema):
    id = fields.String(
        required=True, allow_none=True, metadata={"description": "Null if no job was needed."}
    )
    state = fields.String(required=True, validate=OneOf(STATES))
    created = fields.DateTime(required=True)
    request = fields.Dict(required=True, metadata={"description": "With its defaults filled in."})
    error = fields.Nested(JobErrorSchema, required=True, allow_none=True)
