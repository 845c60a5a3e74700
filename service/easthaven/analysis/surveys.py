"""A survey: which deals it plays, and what it notes of each."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from easthaven.player.hints import PLAYER_VERSION
from easthaven.rules.errors import InvalidInput, quoted
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import DEAL, parse_deck, parse_each
from easthaven.rules.options import Rules
from easthaven.rules.seeds import parse_seed, start_of
from easthaven.rules.table import Table
from easthaven.solver.verdict import SOLVER_VERSION, VERDICTS, Verdict

MOST_DEALS = 1_000_000
SOLVER, FAIR = PLAYERS = ("solver", "fair")
WON, LOST = FAIR_OUTCOMES = ("won", "lost")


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
        """Of whoever plays its deals."""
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
        """The same survey of just these of its deals."""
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
    """It has a `seed` or a `deck`. `moves` counts those of its `line`."""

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
    """Each value is valid by itself. Raises InvalidInput unless they go together."""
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
    """Each stays as it was written."""
    return parse_each(_list_of("seeds", seeds), lambda seed: parse_seed(seed) and str(seed))


def parse_deck_list(decks: object) -> list[str]:
    return parse_each(_list_of("decks", decks), lambda deck: " ".join(parse_deck(deck)))


def _list_of(kind: str, value: object) -> list[object]:
    if not isinstance(value, list) or not value:
        raise InvalidInput(f"must be a list of one or more {kind}, not {quoted(value)}")
    return value


def _check_seeds(prefix: str, first_seed: int, count: int) -> None:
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


def fair_row(start: Table, rules: Rules, won: bool, moves: Sequence[str]) -> Row:
    return Row(WON if won else LOST, *_opening(start, rules), len(moves), None)


def _opening(start: Table, rules: Rules) -> tuple[bool, int]:
    hidden_aces = sum(card[0] == "A" for column in start.columns for card in column[:-1])
    return legal_moves(start, rules) == [DEAL], hidden_aces
