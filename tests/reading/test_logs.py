"""However a game's moves are laid out, they give that game or a refusal."""

import random

import pytest

import easthaven
from easthaven import InvalidInput
from easthaven.reading.answers import moves_in
from easthaven.reading.moves import parse_moves
from easthaven.rules.options import PRESETS
from easthaven.rules.seeds import start_of
from harness.tables import random_line
from tests.support.local import run
from tests.support.saving import as_csv, reopened


@pytest.mark.parametrize(
    "text",
    [
        "#1 best line\n#1 2C-2\n#2. deal # and #3 AS-F?\n",
        "#1 4-2 #2 deal",
        "#TODO? check\n2C-2 deal",
        "#4-2\n# 1 AS-F\n2C-2 deal",
        '1,2C-2\r\n"2";"deal"\r\n',
        "{An opening\nmove\n} 2C-2{or 7S-1} deal {best}",
        "Game 7\nMove,From,To,Seconds\n1,4,2,0.5\n2,deal,,3\n",
        "#\tmove\tfrom\tto\n1\t\t4\t2\n2\tdeal\n",
        "card;from;to\n2C;4;2\n;deal\n",
        "move\n2C-2\ndeal",
        "2C-2 # a good, move\ndeal",
        "\ufeff2C\u20132 deal",
        "1 4-2\n2 deal",
        "(1) 4-2 (2) deal",
        "Step 1: 4-2\nStep 2 deal",
        "1.0,4-2\n2.0,deal",
        "1. 4-2!! 2. deal ?",
        "Action;From;To\nplay;4;2\nDeal;;",
        "n,from,to,count\n0,4.0,2.0,1.0\n1,deal,,",
        '"","x"\n"1","4-2"\n"2","deal"',
        '"x"\n"4-2"\n"deal"',
        ",0\n0,4-2\n1,deal",
        "game,id,move\n9,7,4-2\n9,7,deal",
        "move,at\n4-2,2026-05-01 09:59:58\ndeal,2026-05-01 10:00:01",
    ],
)
def test_a_log_of_moves(text):
    for moves in (moves_in(text, print).moves, parse_moves(text)):
        assert easthaven.replay(1, [getattr(each, "as_sent", each) for each in moves]) == (
            easthaven.replay(1, "2C-2 deal")
        )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *(
            (date, "made a date")
            for date in ("2-Apr", "Apr-02", "4/2/2026", "2026-04-02", "02.04.")
        ),
        ("n,move\n1,04-Feb", "made a date"),
        ("#1 2C-2\n#2 draw", "'#2 draw' could be a numbered move"),
        ("move\n2C-2\n#N/A\ndeal", "'#N/A' is no move"),
        ("n,move\n1,2C-2\n2,########", "line 3: it has no move"),
        ("from,to,num_cards\n4,2,3", "'num_cards' may count the cards"),
        ("#1 2C-9", "'2C-9' is no move"),
        ("2,deal\n1,2C-2", "number 1 follows 2"),
        ("n,from,to\n10,4,2\n9,4,2", "number 9 follows 10"),
        ("7) deal\n6) 4-2", "number 6 follows 7"),
        ("1 4-2 2 deal\n\n1 deal", "number 1 follows 2.*two games"),
        ("4-2 deal\n1. deal", "number 1 follows 1"),
        ("move,order\ndeal,2\n4-2,1", "number 1 follows 2"),
        ("move,at\ndeal,2026-05-01 10:00:01\n4-2,2026-05-01 09:59:58", "'at' goes back in time"),
        ("move,game_uuid\n4-2,9f\ndeal,c3", "'game_uuid' shows a list of games"),
        ("move\n4-2\nmove\ndeal", "a header or a footer stands between"),
        ("op,from,to\ndo,4,2\nundo,4,2", "write each undo as a move"),
        ("n,from,to\n1,4,2\n2,4,9", "line 3: '4-9' is no move"),
        ("My game\n1. deal", "'My' is no move"),
        ("4-2 3 deal", "'3 ' is no move"),
        ("4,2", "'4' is no move"),
        ("from,to\n4,", "'4' is no move"),
        ("n,move\n1,", "line 2: it has no move"),
        ("seed,moves\n1,deal\n2,deal", "a list of games"),
        ("deal\nmove\n2C-2", "'move' is no move"),
        ("2C-2 {unclosed deal", "'{' is no move"),
        ("{2C-2, deal}", "all the moves are in braces"),
        ('deal {"from": 4, "to": 2}', "is no move"),
        ("deal {from: 4, to: 2}", "is no move"),
    ],
)
def test_a_log_that_could_be_another_game_is_refused(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        parse_moves(text)


def test_a_footer_is_passed_over_with_a_note():
    done = run("replay", 1, "-", input="n,move\n1,4-2\n2,deal\nTotal,2\n")
    assert done.stdout.startswith("valid: 2 move(s)")
    assert "line 4: 'Total,2' was passed over" in done.stderr


def test_the_api_sees_a_numbered_move_and_keeps_a_long_player_whole(keyed):
    answer = keyed.post("/v1/replays", {"seed": 1, "moves": "#1 2C-2\n#2 deal\n#3 KS-F"}).json()
    assert (answer["valid"], answer["error"]["index"]) == (False, 2)
    for player in (10**50, 10**50 + 1, 10**255):
        game = keyed.post("/v1/games", {"name": "long-numbers", "player": player})
        assert (game.status_code, game.json()["player"]) == (201, str(player))
    assert keyed.post("/v1/games", {"player": 10**400}).status_code == 422


def test_no_layout_of_a_log_is_another_game():
    for seed in range(300):
        chance = random.Random(seed)
        moves = random_line(start_of(str(seed)), PRESETS["open"], chance, 12)
        if seed % 2:
            header = chance.choice([[], [["n", "move"]], [["Game of Zoë"], ["#", "Move"]]])
            text = as_csv([*header, *enumerate(moves, 1)], chance)
        else:
            number = chance.choice(["", "#{} ", "#{}. ", "#{}: ", "{}. ", "{}) ", "- "])
            remark = chance.choice(["", " # 2C-2?", " {or AS-F}", "{hm}", ","])
            dash = chance.choice(["-", "\u2013", " - ", "->"])
            lines = (
                number.format(n) + m.replace("-", dash) + remark for n, m in enumerate(moves, 1)
            )
            text = "\n".join(lines)
        assert moves_in(reopened(text, chance), print).moves == moves, text
