"""A survey: which deals it plays, what it notes of each, and the figures that follow."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from easthaven.analysis.fair_play import play_out
from easthaven.player.hints import PLAYER_VERSION
from easthaven.rules.errors import InvalidInput
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import DEAL
from easthaven.rules.options import Rules
from easthaven.rules.seeds import parse_seed
from easthaven.rules.table import Table
from easthaven.solver.verdict import SOLVER_VERSION, VERDICTS, Verdict

MOST_DEALS = 1_000_000
SOLVER, FAIR = PLAYERS = ("solver", "fair")
WON, LOST = FAIR_OUTCOMES = ("won", "lost")

_Z_95 = 1.959963984540054


@dataclass(frozen=True)
class SurveyRequest:
    rules: Rules
    count: int
    first_seed: int
    prefix: str
    budget: int
    player: str

    @property
    def version(self) -> str:
        """Of whoever plays its deals."""
        return SOLVER_VERSION if self.player == SOLVER else PLAYER_VERSION

    def seed_at(self, index: int) -> str:
        return f"{self.prefix}{self.first_seed + index}"

    def deal_at(self, index: int, row: "Row") -> "SurveyedDeal":
        return SurveyedDeal(self.seed_at(index), row.outcome, row.positions, row.moves)


class Row(NamedTuple):
    """What is noted of one deal."""

    outcome: str
    frozen: bool  # whether its only first move is the deal
    hidden_aces: int
    moves: int | None
    positions: int | None


@dataclass(frozen=True)
class SurveyedDeal:
    seed: str
    outcome: str
    positions: int | None
    moves: int | None


class Totals(NamedTuple):
    """The sums of the rows so far, and the version that made them."""

    done: int
    outcomes: dict[str, int]
    frozen: int
    hidden_aces: int
    version: str


@dataclass(frozen=True)
class Share:
    count: int
    share: float
    low: float
    high: float


@dataclass(frozen=True)
class Figures:
    deals: int
    outcomes: dict[str, Share]
    frozen_openings: Share
    hidden_aces: float
    solver: str | None  # the version of whichever played
    player_version: str | None


def check_seeds(prefix: str, first_seed: int, count: int) -> None:
    """Seeds only grow, so all are valid if the first and the last are."""
    blamed_for = {"prefix": 1, "first_seed": first_seed, "count": first_seed + count - 1}
    for field, number in blamed_for.items():
        try:
            parse_seed(f"{prefix}{number}")
        except InvalidInput as fault:
            raise InvalidInput(f"makes a seed that is not valid: {fault}", field) from None


def solver_row(start: Table, rules: Rules, verdict: Verdict) -> Row:
    moves = len(verdict.solution or ()) or None
    return Row(verdict.verdict, *_opening(start, rules), moves, verdict.positions)


def fair_row(start: Table, rules: Rules) -> Row:
    won, moves = play_out(start, rules)
    return Row(WON if won else LOST, *_opening(start, rules), moves, None)


def figures_of(totals: Totals, player: str) -> Figures:
    outcomes = VERDICTS if player == SOLVER else FAIR_OUTCOMES
    return Figures(
        deals=totals.done,
        outcomes={name: share(totals.outcomes[name], totals.done) for name in outcomes},
        frozen_openings=share(totals.frozen, totals.done),
        hidden_aces=round(totals.hidden_aces / totals.done, 6),
        solver=totals.version if player == SOLVER else None,
        player_version=None if player == SOLVER else totals.version,
    )


def totals_of(rows: list[Row], version: str) -> Totals:
    outcomes = {name: sum(r.outcome == name for r in rows) for name in (*VERDICTS, *FAIR_OUTCOMES)}
    frozen, aces = sum(row.frozen for row in rows), sum(row.hidden_aces for row in rows)
    return Totals(len(rows), outcomes, frozen, aces, version)


def share(count: int, total: int) -> Share:
    """With its 95% Wilson interval."""
    weight = total + _Z_95**2
    centre = (count + _Z_95**2 / 2) / weight
    reach = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4) / weight
    low, high = max(0.0, centre - reach), min(1.0, centre + reach)
    return Share(count, round(count / total, 6), round(low, 6), round(high, 6))


def _opening(start: Table, rules: Rules) -> tuple[bool, int]:
    hidden_aces = sum(card[0] == "A" for column in start.columns for card in column[:-1])
    return legal_moves(start, rules) == [DEAL], hidden_aces
