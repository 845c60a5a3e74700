"""The published experiment, on a few of its deals."""

from collections import Counter
from itertools import pairwise

import click
import pytest

import easthaven
from benchmarks import experiment


@pytest.mark.parametrize("number", [11918, 12103])
def test_a_deal_that_solvitaire_calls_lost_is_won_by_moving_a_lone_card_to_a_space(number):
    seed = f"solvitaire:{number}"
    solution = easthaven.solve(seed, rules="pysol", budget=1_000_000).solution
    assert easthaven.replay(seed, solution, rules="pysol").status == "won"
    tables = [easthaven.replay(seed, solution[:n], rules="pysol") for n in range(len(solution))]
    heights = [[len(c["cards"]) + c["hidden"] for c in t.position["columns"]] for t in tables]
    assert any(
        before != after and sorted(before) == sorted(after) and before.count(0)
        for before, after in pairwise(heights)
    )


def test_it_goes_on_where_it_was_stopped_and_proves_every_loss(tmp_path, monkeypatch):
    file, survey, asked = tmp_path / "progress.json", easthaven.survey, []

    def stopped_twice(seeds, question="solve", **options):
        asked.append((question, len(seeds)))
        if len(asked) in (2, 7):
            raise KeyboardInterrupt
        return survey(seeds=seeds, question=question, **options)

    monkeypatch.setattr(easthaven, "survey", stopped_twice)
    monkeypatch.setattr(experiment, "DEALS_BETWEEN_SAVES", 20)
    monkeypatch.setattr(experiment, "BUDGET_BETWEEN_SAVES", 4_000_000)
    monkeypatch.setattr(experiment, "BUDGETS", (3000, 400_000))
    monkeypatch.setattr(experiment, "PROOF_BUDGETS", (5000, 1_000_000))
    for _ in range(2):
        with pytest.raises(KeyboardInterrupt):
            experiment.finished(file, 50, workers=1)
    progress = experiment.finished(file, 50, workers=1)

    rows = survey(50, prefix="solvitaire:", rules="pysol", budget=1_000_000, workers=1).rows
    solved = [count for question, count in asked if question == "solve"]
    assert solved == [20, 20, 20, 10, sum(row.positions > 3000 for row in rows)]
    assert (progress.decided, progress.undecided) == (Counter(row.outcome for row in rows), {})
    assert (progress.proofs_checked, progress.unproven) == (progress.decided["unwinnable"], {})
    assert sum(count for question, count in asked if question == "prove") > progress.proofs_checked
    with pytest.raises(click.ClickException, match="another experiment"):
        experiment.finished(file, 60, workers=1)


@pytest.mark.parametrize(
    ("seed", "fault"),
    [("1", "the prover wins these losses: 1"), ("25", "refuses .* 25")],
)
def test_it_stops_at_a_loss_that_is_won_or_whose_proof_is_of_another_game(monkeypatch, seed, fault):
    survey = easthaven.survey
    monkeypatch.setattr(easthaven, "survey", lambda **asked: survey(**asked | {"rules": "classic"}))
    progress = experiment.Progress(1, "any", unproven={seed: 0})
    with pytest.raises(click.ClickException, match=fault):
        progress.prove([seed], 1_000_000, workers=1)
    assert (progress.proofs_checked, progress.unproven) == (0, {seed: 0})
