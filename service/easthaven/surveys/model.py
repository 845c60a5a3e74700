"""What a survey asks for, and what it notes and shows of each deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from easthaven.analysis.proofs import DEFAULT_PROOF_BUDGET, Evidence
from easthaven.analysis.ratings import Rating
from easthaven.analysis.reviews import REVIEW_OUTCOMES, Review
from easthaven.player.hints import PLAYER_VERSION
from easthaven.reading.cards import parse_deck
from easthaven.reading.verbatim import as_json
from easthaven.rules.errors import InvalidInput, parse_each, quoted
from easthaven.rules.options import Rules
from easthaven.rules.seeds import parse_seed, start_of
from easthaven.rules.table import Table
from easthaven.solver.verdict import DEFAULT_BUDGET, SOLVER_VERSION, VERDICTS, Verdict

MOST_DEALS = 1_000_000
MOST_DEALS_WITH_DETAILS = 100_000  # in one job
SOLVE, PROVE, RATE, REVIEW = QUESTIONS = ("solve", "prove", "rate", "review")
SOLVER, FAIR = PLAYERS = ("solver", "fair")
WON, LOST = FAIR_OUTCOMES = ("won", "lost")
INVALID = "invalid"
OUTCOMES = tuple(dict.fromkeys((*VERDICTS, *FAIR_OUTCOMES, *REVIEW_OUTCOMES, INVALID)))

Result = Verdict | Evidence | Rating | Review
RESULT_OF: dict[str, type[Result]] = {SOLVE: Verdict, PROVE: Evidence, RATE: Rating, REVIEW: Review}

_DIGITS_OF_A_VERSION = 3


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
    games: Sequence[str] | None = None  # each as JSON. Only a job's input has them, so see `shown`.
    question: str = SOLVE
    fair: bool = True

    @property
    def shown(self) -> "SurveyRequest":
        """The request without its games, which are too long to read each time that a job is."""
        return self if self.games is None else replace(self, games=())

    @property
    def has_details(self) -> bool:
        """Whether a deal's row says more than a Row can hold."""
        return self.games is not None or self.question != SOLVE

    @property
    def version(self) -> str:
        """A number that rises with the version of each part that plays."""
        if self.player == FAIR:
            return PLAYER_VERSION
        return SOLVER_VERSION + PLAYER_VERSION.zfill(_DIGITS_OF_A_VERSION) * self._needs_both

    def versions_in(self, version: str) -> tuple[str | None, str | None]:
        """Gives the solver's and the fair player's, or None for one that has no part."""
        if self.player == FAIR:
            return None, version or None
        if not self._needs_both:
            return version, None
        return version[:-_DIGITS_OF_A_VERSION], version[-_DIGITS_OF_A_VERSION:].lstrip("0")

    @property
    def _needs_both(self) -> bool:
        return self.question == RATE or (self.question == REVIEW and self.fair)

    @property
    def outcomes(self) -> tuple[str, ...]:
        by_solver = REVIEW_OUTCOMES if self.question == REVIEW else VERDICTS
        valid = by_solver if self.player == SOLVER else FAIR_OUTCOMES
        return valid if self.games is None else (*valid, INVALID)

    def as_dict(self) -> dict[str, Any]:
        """Gives what a job's answer has as its `request`."""
        fair = self.fair if self.question == REVIEW else None
        fields = vars(self) | {"rules": self.rules.as_dict(), "games": None, "fair": fair}
        return {name: value for name, value in fields.items() if value is not None}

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
    """What is noted of every deal."""

    outcome: str
    frozen: bool = False  # whether its only first move is the deal
    hidden_aces: int = 0
    moves: int | None = None
    positions: int | None = None


@dataclass(frozen=True)
class SurveyedDeal:
    """A deal as a caller is shown it. `moves` is its line's length."""

    seed: str | None
    outcome: str
    positions: int | None = None
    moves: int | None = None
    deck: list[str] | None = None
    line: list[str] | None = None  # the solution or the game, if it was asked for
    id: Any = None
    result: Result | None = None
    error: dict[str, Any] | None = None  # why its game is invalid

    def as_dict(self) -> dict[str, Any]:
        return vars(self) | {"result": self.result and self.result.as_dict()}


def default_budget_for(question: str) -> int:
    return DEFAULT_PROOF_BUDGET if question == PROVE else DEFAULT_BUDGET


def survey_of(
    rules: Rules,
    budget: int,
    player: str = SOLVER,
    question: str = SOLVE,
    *,
    fair: bool | None = None,
    count: int | None = None,
    first_seed: int | None = None,
    prefix: str | None = None,
    seeds: Sequence[str] | None = None,
    decks: Sequence[str] | None = None,
    games: Sequence[str] | None = None,
) -> SurveyRequest:
    """Takes values that are each valid, and raises InvalidInput unless they go together."""
    if player != SOLVER and question != SOLVE:
        raise InvalidInput(f"must be {SOLVER} for the question {question}", "player")
    if fair is not None and question != REVIEW:
        raise InvalidInput(f"goes only with the question {REVIEW}", "fair")
    choices = {"count": count, "seeds": seeds, "decks": decks, "games": games}
    given = [name for name, value in choices.items() if value is not None]
    if not given:
        raise InvalidInput("is required, unless seeds, decks or games is given", "count")
    if len(given) > 1:
        raise InvalidInput(f"cannot be given with {given[0]}", given[1])
    for name, value in {"first_seed": first_seed, "prefix": prefix}.items():
        if count is None and value is not None:
            raise InvalidInput(f"goes with count, and not with {given[0]}", name)
    first_seed, prefix = 1 if first_seed is None else first_seed, prefix or ""
    if count is None:
        count = len(seeds or decks or games or ())
    else:
        _check_seeds(prefix, first_seed, count)
    lists = seeds, decks, games
    return SurveyRequest(
        rules, count, first_seed, prefix, budget, player, *lists, question, fair is not False
    )


def parse_seed_list(seeds: object) -> list[str]:
    """Checks a list of seeds, and keeps each as it was written."""
    return parse_each(_list_of("seeds", seeds), lambda seed: parse_seed(seed) and str(seed))


def parse_deck_list(decks: object) -> list[str]:
    return parse_each(_list_of("decks", decks), lambda deck: " ".join(parse_deck(deck)))


def parse_game_list(games: object) -> list[str]:
    """Leaves the reading of each game to whoever plays it, so that all the cores share that."""
    return parse_each(_list_of("games", games), as_json)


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
