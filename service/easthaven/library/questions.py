"""What can be asked about one game. Each starts from one of a seed, a deck and a table."""

from collections.abc import Mapping
from typing import Any

from easthaven import checker, quick_checker
from easthaven.analysis import games, proofs, ratings, reviews
from easthaven.analysis.games import Deal
from easthaven.analysis.proofs import DEFAULT_PROOF_BUDGET, Evidence
from easthaven.analysis.ratings import Rating
from easthaven.analysis.reviews import Review
from easthaven.library.inputs import (
    AnyDeck,
    AnyMoves,
    AnyRules,
    AnySeed,
    AnyTable,
    budget_from,
    exact,
    game_from,
)
from easthaven.player import hints
from easthaven.reading.answers import unwrap
from easthaven.reading.tables import parse_position
from easthaven.rules.errors import InvalidInput, parse_flag, quoted
from easthaven.rules.game import Replay
from easthaven.rules.options import DEFAULT_PRESET, parse_rules
from easthaven.rules.seeds import parse_seed
from easthaven.solver.search import search
from easthaven.solver.verdict import DEFAULT_BUDGET, UNWINNABLE, Verdict


def deal(seed: AnySeed) -> Deal:
    """Gives the deck that a seed names, and the table as a player first sees it."""
    return games.deal(parse_seed(exact(seed)))


def replay(
    seed: AnySeed | None = None,
    moves: AnyMoves = (),
    *,
    rules: AnyRules = DEFAULT_PRESET,
    deck: AnyDeck | None = None,
    table: AnyTable | None = None,
) -> Replay:
    """Checks moves. An illegal one is reported in the answer."""
    return games.replay(game_from(seed, deck, table, rules, moves))


def solve(
    seed: AnySeed | None = None,
    moves: AnyMoves = (),
    *,
    rules: AnyRules = DEFAULT_PRESET,
    deck: AnyDeck | None = None,
    table: AnyTable | None = None,
    budget: int = DEFAULT_BUDGET,
) -> Verdict:
    """Finds whether the game can be won after these moves. It may raise IllegalMove."""
    game = game_from(seed, deck, table, rules, moves)
    return search(game.table(), game.rules, budget_from(budget))


def prove(
    seed: AnySeed | None = None,
    moves: AnyMoves = (),
    *,
    rules: AnyRules = DEFAULT_PRESET,
    deck: AnyDeck | None = None,
    table: AnyTable | None = None,
    budget: int = DEFAULT_PROOF_BUDGET,
) -> Evidence:
    """Does as `solve` does, but a loss comes with a proof that `check` accepts."""
    game = game_from(seed, deck, table, rules, moves)
    return proofs.prove(game.table(), game.rules, budget_from(budget))


def review(
    seed: AnySeed | None = None,
    moves: AnyMoves = (),
    *,
    rules: AnyRules = DEFAULT_PRESET,
    deck: AnyDeck | None = None,
    table: AnyTable | None = None,
    budget: int = DEFAULT_BUDGET,
    fair: bool = True,
) -> Review:
    """Finds which move lost the game and, if `fair`, how good the moves were.

    `budget` is for each search.
    """
    game, most = game_from(seed, deck, table, rules, moves), budget_from(budget)
    return reviews.review(
        game, lambda after: search(after, game.rules, most), fair=parse_flag(fair, "fair")
    )


def rate(
    seed: AnySeed | None = None,
    moves: AnyMoves = (),
    *,
    rules: AnyRules = DEFAULT_PRESET,
    deck: AnyDeck | None = None,
    table: AnyTable | None = None,
    budget: int = DEFAULT_BUDGET,
) -> Rating:
    """Gives a winnable game's par, its grade and its ease. It may raise IllegalMove."""
    game = game_from(seed, deck, table, rules, moves)
    return ratings.rate(game.table(), game.rules, budget_from(budget))


def hint(position: Mapping[str, Any], rules: AnyRules = DEFAULT_PRESET) -> list[str]:
    """Gives the fair player's moves up to a new card or the win, or none if it sees no way."""
    return hints.hint(parse_position(position), parse_rules(rules))


def odds(position: Mapping[str, Any], rules: AnyRules = DEFAULT_PRESET) -> float:
    """Gives the fair player's chance of a win. It is 1 or 0 only where the result is sure."""
    return games.hint(parse_position(position), parse_rules(rules)).odds


def check(proof: Evidence | Mapping[str, Any] | None) -> bool:
    """Says whether the proof holds. Any seed that is named beside it must lead to its table."""
    data = proof.as_dict() if isinstance(proof, Evidence) else proof
    try:
        claim = checker.read(data)
    except ValueError as fault:
        raise InvalidInput(f"this is no proof: {fault}") from None
    try:
        quick_checker.check(claim)
        require_the_named_game(data, claim)
    except checker.NotProven:
        return False
    return True


def require_the_named_game(data: object, _: checker.Proof) -> None:
    """Raises NotProven unless all that is said around a proof is true of its game."""
    try:
        if (verdict := unwrap(data).verdict) not in (None, UNWINNABLE):
            raise InvalidInput(f"the file says {quoted(verdict)}")
    except InvalidInput as fault:
        cause = f"the proof is of the table and the rules above, and {fault}"
        raise checker.NotProven(cause) from None
