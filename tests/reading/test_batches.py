"""A file of games, as `replay --batch` reads it."""

import json
import random
import sys
from itertools import chain

import pytest
from click.testing import CliRunner

import easthaven
from easthaven.cli.main import commands
from tests.support.local import refused
from tests.support.saving import as_csv, saved

# On 3.11 this much can be read, and not written again. Later Pythons manage both.
TOO_DEEP = 700 if sys.version_info < (3, 12) else 5000
DECK = easthaven.deal(1).deck


def batch(content, *options):
    done = CliRunner().invoke(commands, ["replay", "--batch", "-", *options], input=content)
    assert isinstance(done.exception, SystemExit | None), done.exception
    return done.stdout.splitlines()


def test_a_batch_in_any_form_gives_the_same_replays():
    games = [
        {"id": "Zoë, 1", "seed": "1", "moves": "2C-2 deal", "rules": "open", "Player": "p;17"},
        {"id": "#2", "deck": " ".join(DECK), "moves": "#1 2C-2\n#2 QS-1", "Player": "q"},
    ]

    def answers(text, chance):
        return [json.loads(line) | {"line_number": 0} for line in batch(saved(text, chance))]

    names = list(dict.fromkeys(chain(*games)))
    for chance in map(random.Random, range(20)):
        wanted = answers("\n".join(json.dumps(game, ensure_ascii=False) for game in games), chance)
        assert [(each["id"], each["extra"], each["applied"]) for each in wanted] == [
            ("Zoë, 1", {"Player": "p;17"}, 2),
            ("#2", {"Player": "q"}, 1),
        ]
        assert answers(json.dumps(games, indent=chance.choice([None, 2])), chance) == wanted
        chance.shuffle(names)
        rows = [[name.title() for name in names], *([g.get(n, "") for n in names] for g in games)]
        assert answers(as_csv([["Games"]] * chance.randrange(2) + rows, chance), chance) == wanted


def test_a_row_that_a_spreadsheet_spoilt_keeps_its_id():
    [line] = map(json.loads, batch("id,seed\ngame-7,1E+05"))
    assert (line["id"], line["valid"]) == ("game-7", False)


@pytest.mark.parametrize(
    "written", ["1.10", "1e400", "12345678901234567890123", '[0.10, {"a": 1E2}]']
)
def test_an_id_comes_back_as_it_was_written(written):
    [line] = batch(f'{{"id": {written}, "seed": 1, "seconds": {written}}}')
    assert line.startswith(f'{{"id": {written}, "extra": {{"seconds": {written}}}, ')
    assert json.loads(line)["valid"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"seed": 1, "rule": "open"}', "'rule' may be meant as rules"),
        ('{"seed": 1, "variant": "open"}', "'variant' may be meant as rules"),
        ('{"seed": 1, "actions": ["QS-1"]}', "'actions' may be meant as moves"),
        ("seed,moves,Column1\n1,2C-2,QS-1", "'Column1' may be meant as moves"),
        ("seed,moves\n1,#NAME?", "'#NAME?' is no move"),
        ('{"seed": 1, "space": "any"}', "'space' may be meant as rules"),
        ('{"seed": 1, "moves": "deal", "Moves": "QS-1"}', "'Moves' may be meant as moves"),
        ('{"seed": 1, "mvoes": "QS-1"}', "'mvoes' may be meant as moves"),
        ('{"seed": 1, "id": NaN}', "NaN is not a JSON value"),
        ('{"seed": 1.0}', "not 1.0"),
        (f'{{"seed": 1, "id": {"[" * TOO_DEEP}{"]" * TOO_DEEP}}}', "too deep"),
        ("seed,move\n1,QS-1", "'move' may be meant as moves"),
        ("seed,moves\n1.0,deal", "spreadsheet"),
        ("seed,moves\n1,deal,QS-1", "3 cells"),
    ],
)
def test_a_game_that_could_be_another_is_refused(text, cause):
    [answer] = map(json.loads, batch(text))
    assert (answer["valid"], cause in answer["error"]["message"]) == (False, True), answer


@pytest.mark.parametrize("text", ["", "\r\n", "[]", "id,seed,moves\r\n"])
def test_an_empty_batch_is_an_error(tmp_path, text):
    (tmp_path / "games").write_text(text)
    assert "holds no game" in refused("replay", "--batch", tmp_path / "games")


def test_a_footer_is_no_game():
    lines = batch("seed,moves,points\n5,deal,7\n6,deal deal,8\nTotal,,15")
    assert [json.loads(line)["applied"] for line in lines] == [1, 2]
    *_, last = map(json.loads, batch("seed,moves,points\n5,deal,7\n6,deal,8\nBoth,,15"))
    assert "delete any header or footer" in last["error"]["message"]


@pytest.mark.parametrize("spoilt", ['"deal" twice', '"deal', "deal,deal", "banana"])
def test_a_bad_row_stops_no_other(spoilt):
    lines = batch(f'id,seed,moves\np,4,deal\nq,5,{spoilt}\nr,6,"deal deal"\ns,7,deal')
    rows = [(row["id"], row["line_number"], row.get("applied")) for row in map(json.loads, lines)]
    assert rows == [("p", 2, 1), ("q", 3, None), ("r", 4, 2), ("s", 5, 1)]


def test_the_rows_of_a_survey_are_replayed_by_their_lines(tmp_path):
    easthaven.survey(seeds=[1, 25], lines=True, workers=1).write_csv(tmp_path / "rows")
    replays = map(json.loads, batch((tmp_path / "rows").read_text()))
    assert [(each["valid"], each["status"]) for each in replays] == [
        (True, "won"),
        (True, "in_progress"),
    ]
    [line] = map(json.loads, batch("seed,outcome,moves\n1,winnable,90"))
    assert "--include moves" in line["error"]["message"]
