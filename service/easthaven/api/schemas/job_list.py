from dataclasses import dataclass
from typing import Any

from marshmallow import fields

from easthaven.api.schemas.base import Answer, Request
from easthaven.api.schemas.fields import Word, about, one_of
from easthaven.api.schemas.queries import number_in_query
from easthaven.app.job_lists import ListedJob
from easthaven.rules.seeds import MAX_JSON_INTEGER


class JobListQuerySchema(Request):
    state = one_of("JobState", "Only jobs in this state.", allow_none=False)
    kind = one_of("JobKind", "Only jobs of this kind.", allow_none=False, example="solve")
    limit = number_in_query(1, 200, "The most jobs in a page; 50 by default.")
    before = number_in_query(1, MAX_JSON_INTEGER, "As in the `next` of the page before.")

    def build(
        self,
        state: str | None = None,
        kind: str | None = None,
        limit: int = 50,
        before: int | None = None,
    ) -> dict[str, Any]:
        return {"state": state, "kind": kind, "limit": limit, "before": before}


@dataclass(frozen=True)
class JobList:
    jobs: list[ListedJob]
    next: str | None


class ListedJobSchema(Answer):
    id = fields.String(required=True)
    kind = Word("JobKind", grows=True)
    state = Word("JobState")
    created = fields.String(required=True, metadata={"format": "date-time"})
    budget = fields.Integer(required=True)
    location = fields.String(**about("The job's address, which has its request and result."))

    def get_attribute(self, obj: ListedJob, attr: str, default: Any) -> Any:
        return f"/v1/{obj.kind}s/{obj.id}" if attr == "location" else getattr(obj, attr)


class JobListSchema(Answer):
    jobs = fields.List(fields.Nested(ListedJobSchema), required=True)
    next = fields.String(allow_none=True, **about("The next page's address; null on the last."))
