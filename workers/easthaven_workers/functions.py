"""The functions that tasks name. Queued tasks outlive a release, so these names stay."""

from collections.abc import Callable
from contextvars import ContextVar

from easthaven.app import deals, proofs, reviews, solves, surveys
from easthaven.app.work import Work

# How the worker that runs a function does a job's steps.
perform: ContextVar[Callable[[str, Callable[[Work], None]], None]] = ContextVar("perform")


def solve(job_id: str) -> None:
    perform.get()(job_id, solves.run)


def survey(job_id: str, start: int = 0, stop: int | None = None) -> None:
    perform.get()(job_id, lambda work: surveys.run_chunk(work, start, stop))


def find_deal(job_id: str) -> None:
    perform.get()(job_id, deals.find)


def review(job_id: str) -> None:
    perform.get()(job_id, reviews.run)


def proof(job_id: str) -> None:
    perform.get()(job_id, proofs.run)
