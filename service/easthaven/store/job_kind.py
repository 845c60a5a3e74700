"""What the store needs to know of a kind of job. `app/kinds.py` declares the kinds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from easthaven.store.codecs import Codec
from easthaven.store.lanes import Size

Request = TypeVar("Request")
Input = TypeVar("Input")
Result = TypeVar("Result")

KEPT_SECONDS = 7 * 24 * 3600


@dataclass(frozen=True, kw_only=True)
class JobKind(Generic[Request, Input, Result]):
    name: str
    request: Codec[Request]  # what a job shows its caller
    input: Codec[Input]  # what its worker is given, which may hold what the caller must not see
    result: Codec[Result]
    input_from: Callable[[Request], Input]  # for a job that is stored with no input of its own
    size: Callable[[Request], Size]
    kept_seconds: int = KEPT_SECONDS
