"""The functions that tasks name. Queued tasks outlive a release, so these names stay."""

from collections.abc import Callable
from contextvars import ContextVar

from easthaven.app import deals, proofs, reviews, solves, surveys
from easthaven.store import kinds

# `running.perform`, as the worker that runs a function has set it up.
perform: ContextVar[Callable[..., None]] = ContextVar("perform")


def solve(job_id: str) -> None:
    perform.get()(kinds.SOLVE, job_id, solves.run)


def proof(job_id: str) -> None:
    perform.get()(kinds.PROOF, job_id, proofs.run)


def review(job_id: str) -> None:
    perform.get()(kinds.REVIEW, job_id, reviews.run)


def survey(job_id: str, start: int = 0, stop: int | None = None) -> None:
    perform.get()(kinds.SURVEY, job_id, lambda job: surveys.run_chunk(job, start, stop))


def find_deal(job_id: str) -> None:
    perform.get()(kinds.FIND_DEAL, job_id, deals.find)
