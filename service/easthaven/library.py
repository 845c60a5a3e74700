"""The public functions. Each takes its input as people write it, and raises InvalidInput."""

from collections.abc import Mapping, Sequence

from easthaven.analysis import games, proofs
from easthaven.analysis.games import Deal
from easthaven.analysis.proofs import DEFAULT_PROOF_BUDGET, Evidence
from easthaven.analysis.requests import GameRequest
from easthaven.rules.errors import InvalidInput, parse_whole
from easthaven.rules.game import Game, Replay
from easthaven.rules.notation import parse_deck, parse_moves
from easthaven.rules.options import DEFAULT_PRESET, Rules, parse_rules
from easthaven.rules.seeds import parse_seed
from easthaven.solver.search import search
from easthaven.solver.verdict import DEFAULT_BUDGET, LARGEST_BUDGET, Verdict

AnyRules = str | Rules | Mapping[str, object]


def deal(seed: str | int) -> Deal:
    """The deck that a seed names, and the table as a player first sees it."""
    return games.deal(_seed(seed))


def replay(
    seed: str | int | None = None,
    moves: Sequence[str] = (),
    *,
    rules: AnyRules = DEFAULT_PRESET,
    deck: Sequence[str] | None = None,
) -> Replay:
    """Checks moves from a seed or a deck. An illegal one is reported in the answer."""
    return games.replay(_game(seed, deck, rules, moves))


def solve(
    seed: str | int | None = None,
    moves: Sequence[str] = (),
    *,
    rules: AnyRules = DEFAULT_PRESET,
    deck: Sequence[str] | None = None,
    budget: int = DEFAULT_BUDGET,
) -> Verdict:
    """Whether the game can be won after these moves. Raises IllegalMove if one is illegal."""
    parse_whole(budget, 1, LARGEST_BUDGET, "budget")
    game = _game(seed, deck, rules, moves)
    return search(game.table(), game.rules, budget)


def prove(
    seed: str | int | None = None,
    moves: Sequence[str] = (),
    *,
    rules: AnyRules = DEFAULT_PRESET,
    deck: Sequence[str] | None = None,
    budget: int = DEFAULT_PROOF_BUDGET,
) -> Evidence:
    """As `solve`, but a loss comes with a proof that `easthaven check` accepts."""
    parse_whole(budget, 1, LARGEST_BUDGET, "budget")
    game = _game(seed, deck, rules, moves)
    return proofs.prove(game.table(), game.rules, budget)


def _game(seed: object, deck: object, rules: object, moves: object) -> Game:
    if (seed is None) == (deck is None):
        raise InvalidInput("give exactly one of seed and deck")
    name, cards = (None, parse_deck(deck)) if seed is None else (_seed(seed), None)
    return GameRequest(name, cards, parse_rules(rules), parse_moves(moves)).game()


def _seed(seed: object) -> str:
    # Python, unlike JSON's readers, keeps a large integer exact.
    return parse_seed(str(seed) if type(seed) is int and 0 <= seed < 10**128 else seed)
