"""What a survey asks for, what it notes of each deal, and the figures and CSV that follow."""

import csv
import io
import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, NamedTuple

from easthaven.player.hints import PLAYER_VERSION
from easthaven.reading.cards import parse_deck
from easthaven.rules.errors import InvalidInput, parse_each, quoted
from easthaven.rules.options import Rules
from easthaven.rules.seeds import parse_seed, start_of
from easthaven.rules.table import Table
from easthaven.solver.verdict import SOLVER_VERSION, VERDICTS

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
    # The caller's own list, as it was written. Then `first_seed` and `prefix` mean nothing.
    seeds: Sequence[str] | None = None
    decks: Sequence[str] | None = None  # each as cards with spaces between

    @property
    def version(self) -> str:
        """The version of the solver or the fair player, whichever plays the deals."""
        return SOLVER_VERSION if self.player == SOLVER else PLAYER_VERSION

    @property
    def outcomes(self) -> tuple[str, ...]:
        return VERDICTS if self.player == SOLVER else FAIR_OUTCOMES

    def seed_at(self, index: int) -> str:
        return self.seeds[index] if self.seeds else f"{self.prefix}{self.first_seed + index}"

    def start_at(self, index: int) -> Table:
        if self.decks:
            return Table.from_deck(self.decks[index].split())
        return start_of(self.seed_at(index))

    def deal_at(self, index: int, row: "Row", line: list[str] | None = None) -> "SurveyedDeal":
        seed, deck = (
            (None, self.decks[index].split()) if self.decks else (self.seed_at(index), None)
        )
        return SurveyedDeal(seed, row.outcome, row.positions, row.moves, deck, line)

    def only(self, indexes: Sequence[int]) -> "SurveyRequest":
        """Gives the same survey of just these deals."""
        if self.decks:
            return replace(self, count=len(indexes), decks=[self.decks[i] for i in indexes])
        return replace(self, count=len(indexes), seeds=[self.seed_at(i) for i in indexes])


class Row(NamedTuple):
    """What is noted of one deal."""

    outcome: str
    frozen: bool  # whether its only first move is the deal
    hidden_aces: int
    moves: int | None
    positions: int | None


@dataclass(frozen=True)
class SurveyedDeal:
    """A deal as a caller is shown it, with a `seed` or a `deck`. `moves` is its line's length."""

    seed: str | None
    outcome: str
    positions: int | None
    moves: int | None
    deck: list[str] | None
    line: list[str] | None  # the solution or the game, if it was asked for


def survey_of(
    rules: Rules,
    budget: int,
    player: str,
    *,
    count: int | None = None,
    first_seed: int | None = None,
    prefix: str | None = None,
    seeds: Sequence[str] | None = None,
    decks: Sequence[str] | None = None,
) -> SurveyRequest:
    """Takes values that are each valid, and raises InvalidInput unless they go together."""
    choices = {"count": count, "seeds": seeds, "decks": decks}
    given = [name for name, value in choices.items() if value is not None]
    if not given:
        raise InvalidInput("is required, unless seeds or decks is given", "count")
    if len(given) > 1:
        raise InvalidInput(f"cannot be given with {given[0]}", given[1])
    if count is None:
        for name, value in {"first_seed": first_seed, "prefix": prefix}.items():
            if value is not None:
                raise InvalidInput(f"goes with count, and not with {given[0]}", name)
        return SurveyRequest(rules, len(seeds or decks or ()), 1, "", budget, player, seeds, decks)
    first_seed = 1 if first_seed is None else first_seed
    _check_seeds(prefix or "", first_seed, count)
    return SurveyRequest(rules, count, first_seed, prefix or "", budget, player)


def parse_seed_list(seeds: object) -> list[str]:
    """Checks a list of seeds, and keeps each as it was written."""
    return parse_each(_list_of("seeds", seeds), lambda seed: parse_seed(seed) and str(seed))


def parse_deck_list(decks: object) -> list[str]:
    return parse_each(_list_of("decks", decks), lambda deck: " ".join(parse_deck(deck)))


def _list_of(kind: str, value: object) -> list[object]:
    if not isinstance(value, list) or not value:
        raise InvalidInput(f"must be a list of one or more {kind}, not {quoted(value)}")
    return value


def _check_seeds(prefix: str, first_seed: int, count: int) -> None:
    """Checks the first seed and the last. Seeds only grow, so the rest are then valid too."""
    blamed_for = {"prefix": 1, "first_seed": first_seed, "count": first_seed + count - 1}
    for field, number in blamed_for.items():
        try:
            parse_seed(f"{prefix}{number}")
        except InvalidInput as fault:
            raise InvalidInput(f"makes a seed that is not valid: {fault}", field) from None


class Totals(NamedTuple):
    """The sums of the rows so far, and the version that made them."""

    done: int
    outcomes: Mapping[str, int]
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

    def as_dict(self) -> dict[str, Any]:
        own = {field.name: getattr(self, field.name) for field in fields(Figures)}
        return {name: part for name, part in asdict(Figures(**own)).items() if part is not None}


def figures_of(totals: Totals, request: SurveyRequest) -> Figures:
    by_solver = request.player == SOLVER
    return Figures(
        deals=totals.done,
        outcomes={name: share(totals.outcomes[name], totals.done) for name in request.outcomes},
        frozen_openings=share(totals.frozen, totals.done),
        hidden_aces=round(totals.hidden_aces / totals.done, 6),
        solver=totals.version if by_solver else None,
        player_version=None if by_solver else totals.version or None,
    )


def totals_of(rows: Sequence[Row], version: str) -> Totals:
    frozen, aces = sum(row.frozen for row in rows), sum(row.hidden_aces for row in rows)
    return Totals(len(rows), Counter(row.outcome for row in rows), frozen, aces, version)


def share(count: int, total: int) -> Share:
    """Gives a share with its 95% Wilson interval."""
    weight = total + _Z_95**2
    centre = (count + _Z_95**2 / 2) / weight
    reach = _Z_95 * math.sqrt(count * (total - count) / total + _Z_95**2 / 4) / weight
    low, high = max(0.0, centre - reach), min(1.0, centre + reach)
    return Share(count, round(count / total, 6), round(low, 6), round(high, 6))


def columns_for(request: SurveyRequest, with_lines: bool) -> list[str]:
    return (
        ["seed", "outcome", "positions", "moves"]
        + ["deck"] * bool(request.decks)
        + ["line"] * with_lines
    )


def as_csv(pages: Iterable[Sequence[SurveyedDeal]], columns: list[str]) -> Iterator[str]:
    """Writes rows as CSV. Every cell starts with a letter or a digit, so none is a formula."""
    yield ",".join(columns) + "\r\n"
    for page in pages:
        text = io.StringIO()
        csv.writer(text).writerows(
            [_cell(getattr(deal, name)) for name in columns] for deal in page
        )
        yield text.getvalue()


def _cell(value: object) -> object:
    return " ".join(value) if isinstance(value, list) else value
