import math
import random

import pytest

from easthaven import Rules, Verdict
from easthaven.analysis.reviews import LosingMove, review
from easthaven.rules.game import GameRecord
from easthaven.rules.options import PRESETS
from easthaven.solver.search import search
from harness.tables import random_line, start_of


def test_a_review_finds_the_losing_move_in_few_searches():
    rules, lost_by_a_move = PRESETS["open"], 0
    for seed in map(str, range(25)):
        moves = random_line(start_of(seed), rules, random.Random(seed), 40)
        tables = [
            GameRecord(start_of(seed), rules, moves[:n]).table() for n in range(len(moves) + 1)
        ]
        searched = []

        def judge(table, searched=searched):
            searched.append(table)
            return search(table, rules, 200_000)

        result = review(GameRecord(start_of(seed), rules, moves), judge)
        assert len(searched) <= 2 + math.log2(len(tables))
        until, since = result.winnable_until, result.unwinnable_from
        assert (since or 0) - 1 == until or None in (since, until)
        assert until is None or judge(tables[until]).solution == result.solution
        assert since is None or judge(tables[since]).verdict == "unwinnable"
        if result.losing_move:
            lost_by_a_move += 1
            assert result.losing_move == LosingMove(until, moves[until])
    assert lost_by_a_move > 10


@pytest.mark.parametrize(
    ("verdicts", "until", "since"),
    [
        ("ww??ll", 1, 4),
        ("??????", None, None),
        ("llllll", None, 0),
        ("???wll", 3, 4),
        ("w?????", 0, None),
    ],
)
def test_what_is_not_proven_is_null(verdicts, until, since):
    kinds = {"w": "winnable", "l": "unwinnable", "?": "undecided"}

    def judge(table):
        kind = kinds[verdicts[(31 - len(table.stock) + 6) // 7]]
        return Verdict(kind, ["deal"] if kind == "winnable" else None, 1, 0)

    result = review(GameRecord(start_of("1"), Rules(deal="any_time"), ["deal"] * 5), judge)
    assert (result.winnable_until, result.unwinnable_from) == (until, since)
    assert bool(result.losing_move) == (verdicts == "???wll")
    assert bool(result.solution) == (until is not None)
