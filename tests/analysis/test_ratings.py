"""Par, grade and ease: in the library, on the command line and through the service."""

import csv
import json
import random
import re
import subprocess
from pathlib import Path
from statistics import fmean

import pytest

import easthaven
from easthaven.analysis.ease import DIFFICULTIES, ease_of, grade_for, has_grade
from easthaven.analysis.fair_play import play_out
from easthaven.analysis.ratings import Rating
from easthaven.player.hints import PLAYER_VERSION
from easthaven.rules.cards import CARDS
from easthaven.rules.game import wins
from easthaven.rules.moves import legal_moves
from easthaven.rules.options import ALL_RULES, PRESETS
from easthaven.solver import par
from easthaven.solver.search import search
from easthaven.solver.verdict import SOLVER_VERSION
from harness.claims import in_order
from harness.players import beginner_wins
from harness.service import shell_environment
from harness.tables import random_line, small_table, start_of, table_of
from tests.support.local import refused, run

DOCS = Path(__file__).parents[2] / "docs"
# The pars and the eases of `bench`. A change needs a new version, with a new line here.
BENCH = {
    ("4", "3"): ([85, 81, 92], [0.641756, 0.551766, 0.229549]),
    ("4", "4"): ([85, 81, 92], [0.409338, 0.277742, 0.347246]),
}


def nothing():
    pass


def winnable(rules, wanted):
    tables = (start_of(f"rated-{number}") for number in range(1000))
    return [
        next(each for each in tables if search(each, rules, 2000).solution) for _ in range(wanted)
    ]


def test_a_rating_is_that_of_its_versions():
    ratings = [easthaven.rate(1, rules=rules) for rules in ("classic", "open", "deal=no_spaces")]
    bench = [each.par for each in ratings], [each.ease for each in ratings]
    assert bench == BENCH[SOLVER_VERSION, PLAYER_VERSION]


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_a_par_wins_and_is_no_longer_than_a_solve(rules):
    tables = [start_of(f"par-{rules}"), *(small_table(f"par-{rules}-{n}") for n in range(12))]
    solved = [(table, line) for table in tables if (line := search(table, rules, 3000).solution)]
    assert solved
    for table, line in solved:
        shorter = par.shortest_found(table, rules, line, 3000, nothing)
        assert (wins(table, rules, shorter), len(shorter) <= len(line)) == (True, True)


def can_be_won_in(moves, table, rules):
    """By the rules alone. Each card that is not home needs a move, and so does the deal."""
    tables = [table]
    for left in reversed(range(moves)):
        reached = (each.after([move]) for each in tables for move in legal_moves(each, rules))
        in_time = (each for each in reached if 52 - each.home + bool(each.stock) <= left)
        tables = list({in_order(each): each for each in in_time}.values())
        if any(each.won for each in tables):
            return True
    return False


def test_on_a_small_table_the_par_is_the_fewest_moves_though_the_known_win_wanders():
    rules, saved = PRESETS["classic"], []
    for chance in map(random.Random, range(12)):
        cards = chance.sample([card for card in CARDS if card[0] in "JQK"], 12)
        table = table_of("|".join(" ".join(cards[n : n + 3]) for n in (0, 3, 6, 12, 12, 12, 12, 9)))
        wandering = random_line(astray := table.copy(), rules, chance, 6)
        if rest := search(astray, rules, 500).solution:
            shortest = par.shortest_found(table, rules, wandering + rest, 100_000, nothing)
            assert can_be_won_in(len(shortest), table, rules)
            assert not can_be_won_in(len(shortest) - 1, table, rules)
            saved.append(len(wandering + rest) - len(shortest))
    assert sum(map(bool, saved)) > 4


def test_a_larger_budget_saves_more_and_never_less(monkeypatch):
    rules, saved = PRESETS["open"], []
    for table in winnable(rules, 6):
        solution = search(table, rules, 2000).solution
        lines = [
            par.shortest_found(table, rules, solution, n, nothing) for n in (2999, 3000, 10**5)
        ]
        assert lines[0] == solution
        assert len(lines[0]) >= len(lines[1]) >= len(lines[2])
        saved.append(len(solution) - len(lines[2]))
    assert fmean(saved) > 3
    monkeypatch.setattr(par, "_WORK_BETWEEN_CHECKPOINTS", 7)
    assert par.shortest_found(table, rules, solution, 3000, nothing) == lines[1]


@pytest.mark.parametrize(
    ("rules", "medium_from", "easy_from"),
    [("open", 0.02, 0.5), ("one_card", 0.001, 0.05), ("loose", 0.95, 0.99)],
)
def test_a_grade_is_a_band_of_ease(rules, medium_from, easy_from):
    rules, grades = PRESETS[rules], set()
    assert (
        f"| `{rules.move}` | under {medium_from} | from {medium_from} | from {easy_from} |"
        in (DOCS / "jobs.md").read_text()
    )
    for table in winnable(rules, 40):
        ease = ease_of(table, rules, nothing)
        grade = "easy" if ease >= easy_from else "medium" if ease >= medium_from else "hard"
        assert [each for each in DIFFICULTIES if has_grade(table, rules, each, nothing)] == [grade]
        assert (grade_for(ease, rules), 0 <= ease <= 1) == (grade, True)
        grades.add(grade)
    assert grades == set(DIFFICULTIES)
    edges = (medium_from - 1e-6, medium_from, easy_from - 1e-6, easy_from)
    assert [grade_for(ease, rules) for ease in edges] == ["hard", "medium", "medium", "easy"]


def test_ease_puts_deals_in_order_for_two_other_players():
    rules = PRESETS["open"]
    eases = {ease_of(table, rules, nothing): table for table in winnable(rules, 60)}
    assert len(eases) == 60
    ordered = [eases[ease] for ease in sorted(eases)]
    for wins_it in (beginner_wins, lambda *game: play_out(*game)[0]):
        hardest, easiest = (
            [wins_it(t, rules) for t in part] for part in (ordered[:15], ordered[-15:])
        )
        assert sum(easiest) > sum(hardest) + 5


def test_only_a_winnable_game_is_rated():
    assert easthaven.rate(25) == Rating("unwinnable")
    assert easthaven.rate(1, budget=1) == Rating("undecided")
    solution = easthaven.solve(1).solution
    assert easthaven.rate(1, solution) == Rating("winnable", [], 0, "easy", 1.0)
    assert easthaven.rate(1, solution[:-3]).par == 3
    with pytest.raises(easthaven.IllegalMove):
        easthaven.rate(1, "QS-1")


def test_the_service_gives_the_librarys_result_whatever_it_has_stored(service):
    game = {"seed": "rated-by-the-service", "rules": "loose", "moves": "deal"}
    assert service.result("solves", game)["verdict"] == "winnable"
    assert service.result("ratings", game) == easthaven.rate(**game).as_dict()
    assert service.result("ratings", game | {"budget": 1}) == Rating("undecided").as_dict()


def test_the_manuals_year_of_deals_made_shorter(tmp_path):
    [commands] = re.findall(
        r"```sh\n(easthaven rate --count.*?)```", (DOCS / "commands.md").read_text(), re.S
    )
    shorter = re.sub(r"--count \d+", "--count 14 --budget 3000", commands).replace("365", "5")
    subprocess.run(shorter, shell=True, check=True, env=shell_environment(), cwd=tmp_path)
    every = list(csv.DictReader((tmp_path / "deals.csv").open()))
    assert [row["seed"] for row in every] == [str(seed) for seed in range(1, 15)]
    year = list(csv.DictReader((tmp_path / "year.csv").open(), every[0]))
    eases = [float(row["ease"]) for row in year]
    assert (len(year), eases) == (5, sorted(eases, reverse=True))
    for row in year:
        rating = easthaven.rate(row["seed"], rules="deal=no_spaces", budget=3000)
        facts = row["solution"].split(), int(row["par"]), row["difficulty"], float(row["ease"])
        assert Rating(row["verdict"], *facts) == rating


def test_the_command_takes_seeds_a_list_or_a_game(tmp_path):
    small = ["--budget", 3000, "--workers", 1]
    (tmp_path / "seeds").write_text("1\n25\n")
    rules = PRESETS["classic"].as_dict()
    wanted = [
        {"seed": seed, "rules": rules} | easthaven.rate(seed, budget=3000).as_dict()
        for seed in ("1", "25")
    ]
    for deals in (["1", "25"], ["--seeds", tmp_path / "seeds"]):
        printed = run("rate", *deals, *small, "--json").stdout
        assert list(map(json.loads, printed.splitlines())) == wanted
    said = run("rate", "--deck", " ".join(easthaven.deal(1).deck), *small).stdout
    assert "winnable with par {par} ({difficulty}, ease {ease:.6f})".format(**wanted[0]) in said
    assert run("replay", 1, "-", "--won", input=said).returncode == 0


def test_the_command_refuses_before_it_writes(tmp_path):
    (moves := tmp_path / "moves").write_text("2C-2")
    (seeds := tmp_path / "seeds").write_text("1\n")
    assert "give one of" in refused("rate")
    assert "give one of" in refused("rate", 1, "--count", 2)
    assert "is illegal" in refused("rate", 1, 2, "--moves", moves, "--csv", tmp_path / "out")
    assert "the list itself" in refused("rate", "--seeds", seeds, "--csv", seeds)
    assert sorted(tmp_path.iterdir()) == [moves, seeds]
