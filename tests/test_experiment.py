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


def test_it_goes_on_where_it_was_stopped_and_leaves_none_undecided(tmp_path, monkeypatch):
    file, survey, asked = tmp_path / "progress.json", easthaven.survey, []

    def stopped_once(seeds, **options):
        asked.append(len(seeds))
        if len(asked) == 2:
            raise KeyboardInterrupt
        return survey(seeds=seeds, **options, workers=1)

    monkeypatch.setattr(easthaven, "survey", stopped_once)
    monkeypatch.setattr(experiment, "DEALS_BETWEEN_SAVES", 20)
    monkeypatch.setattr(experiment, "BUDGETS", (300, 1_000_000))
    with pytest.raises(KeyboardInterrupt):
        experiment.finished(file, 50, 12)
    progress = experiment.finished(file, 50, 12)

    rows = survey(50, prefix="solvitaire:", rules="pysol", budget=1_000_000, workers=1).rows
    assert asked == [20, 20, 20, 10, sum(row.positions > 300 for row in rows)]
    assert (progress.decided, progress.undecided) == (Counter(row.outcome for row in rows), {})
    assert progress.proofs_checked == sum(row.outcome == "unwinnable" for row in rows[:12]) > 0
    with pytest.raises(click.ClickException, match="another experiment"):
        experiment.finished(file, 60, 12)
