import pytest

import easthaven
from harness.tables import reference

ROWS = reference("verdicts.csv")


@pytest.mark.parametrize(
    ("rules", "seeds", "least_decided"),
    [
        ("open", 3000, 0.998),
        ("classic", 1000, 0.998),
        ("one_card", 120, 0.9),
        ("pysol", 300, 0.99),
    ],
)
def test_no_verdict_contradicts_the_reference(rules, seeds, least_decided):
    known = {row["seed"]: row["verdict"] for row in ROWS if row["rules"] == rules}
    assert len(known.keys() & set(map(str, range(1, seeds + 1)))) > 0.98 * seeds
    decided = 0
    for seed in map(str, range(1, seeds + 1)):
        verdict = easthaven.solve(seed, rules=rules).verdict
        if verdict != "undecided":
            decided += 1
            assert verdict == known.get(seed, verdict), seed
    assert decided >= least_decided * seeds


@pytest.mark.parametrize("game", reference("wrong_losses.json"), ids=lambda game: game["rules"])
def test_a_card_that_passes_through_a_dealt_column_holds_up_the_last_deal(game):
    """Solver version 1 called these decks lost."""
    deal = {"deck": game["deck"], "rules": game["rules"]}
    assert easthaven.replay(moves=game["solution"], **deal).status == "won"
    assert easthaven.solve(**deal).verdict == "winnable"


@pytest.mark.parametrize("trap", reference("traps.json"), ids=lambda trap: trap["seed"])
def test_no_trap_is_called_unwinnable(trap):
    game = {"seed": trap["seed"], "moves": trap.get("moves", ""), "rules": trap["rules"]}
    assert easthaven.solve(**game, budget=2_000_000).verdict == "winnable"
