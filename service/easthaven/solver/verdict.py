"""What a search answers."""

from dataclasses import dataclass
from typing import Any

# Moves with any change to which positions a search visits, or to the solutions that it gives.
SOLVER_VERSION = "4"
# Versions whose `unwinnable` is no longer trusted. Stored ones are searched again.
WITHDRAWN_VERSIONS = frozenset({"1"})

WINNABLE, UNWINNABLE, UNDECIDED = VERDICTS = ("winnable", "unwinnable", "undecided")

DEFAULT_BUDGET = 100_000
LARGEST_BUDGET = 1_000_000_000  # the kernel numbers its positions in 32 bits


@dataclass(frozen=True)
class Verdict:
    """`solution` is None unless `verdict` is `winnable`."""

    verdict: str
    solution: list[str] | None
    positions: int
    seconds: float
    cached: bool = False
    solver: str = SOLVER_VERSION

    def answers(self, budget: int) -> bool:
        """Says whether this stored verdict makes a search under the budget needless."""
        return self.verdict != UNDECIDED or (
            self.solver == SOLVER_VERSION and budget <= self.positions
        )

    def as_dict(self) -> dict[str, Any]:
        return dict(vars(self))
