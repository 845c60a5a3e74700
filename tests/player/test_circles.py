"""Hints get somewhere for one who plays a single move and then asks again."""

import pytest

from easthaven.player.choosing import Chooser
from easthaven.player.hints import advise, hint
from easthaven.rules.options import PRESETS
from easthaven.rules.position import table_seen_in
from harness.players import CIRCLE, one_move_at_a_time
from harness.tables import reference, start_of, table_of

CIRCLES = reference("circles.json")


def first_moves_come_back(table, rules):
    seen, met = table_seen_in(table.position()), set()
    chooser = Chooser(seen, rules, None)
    while str(seen) not in met and len(line := chooser.best_way(seen).line) > 1:
        met.add(str(seen))
        seen.apply(line[0])
    return str(seen) in met


@pytest.mark.parametrize("case", CIRCLES)
def test_hints_lead_out_of_a_circle_of_best_moves(case):
    table, rules = table_of(CIRCLES[case]["table"]), PRESETS[CIRCLES[case]["rules"]]
    assert first_moves_come_back(table, rules)
    before, met = table.unseen, set()
    while table.unseen == before and not table.won:
        assert str(table) not in met
        met.add(str(table))
        line = hint(table.position(), rules)
        if len(met) <= 5:
            assert line == advise(table.position(), rules).moves
        table.apply(line[0])


@pytest.mark.parametrize("preset", PRESETS)
def test_whole_games_end(preset):
    endings = [one_move_at_a_time(start_of(f"circles-{n}"), PRESETS[preset]) for n in range(4)]
    assert CIRCLE not in endings
    assert "won" in endings
