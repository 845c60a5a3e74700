"""However a file is laid out or saved, it gives its clean form's answer or a refusal."""

import csv
import io
import json
import random
import sys
import textwrap
from itertools import chain

import pytest
from click.testing import CliRunner

import easthaven
from easthaven import InvalidInput
from easthaven.cli.lists import read_decks, read_seeds
from easthaven.cli.main import commands
from easthaven.cli.reading import read_moves, read_start, text_of
from easthaven.library.drawing import as_text
from easthaven.reading.moves import parse_moves
from easthaven.rules.options import PRESETS
from easthaven.rules.seeds import start_of
from tests.support.service import refused, run
from tests.support.tables import random_line

# On 3.11 this much can be read, and not written again. Later Pythons manage both.
TOO_DEEP = 700 if sys.version_info < (3, 12) else 5000
DECK = easthaven.deal(1).deck
TABLE = as_text(start_of("1"))
STOCK, *COLUMNS = TABLE.splitlines()
BARE_COLUMNS = [line.replace("<", "").replace(">", "") for line in COLUMNS]
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp1252"]


def file_of(text, encoding="utf-8"):
    return io.BytesIO(text.encode(encoding))


def saved(text, chance):
    return file_of(text.replace("\n", chance.choice(["\n", "\r\n"])), chance.choice(ENCODINGS))


def as_csv(rows, chance):
    text = io.StringIO()
    quoting = chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    writer = csv.writer(text, delimiter=chance.choice(",;\t"), quoting=quoting, lineterminator="\n")
    padding = [""] * chance.choice([0, 0, 2])
    for row in rows:
        writer.writerows([[*row, *padding]] + [["", *padding, ""]] * (chance.random() < 0.1))
    return text.getvalue()


def in_groups(cards, sizes):
    cards = iter(cards)
    return [[next(cards) for _ in range(size)] for size in sizes]


def lines_of(groups, between=" "):
    return "\n".join(map(between.join, groups))


def start_in(file):
    return str(read_start(file)[0].first_table())


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_text_comes_back_as_it_was_written(encoding):
    chance = random.Random(encoding)
    letters = "Zoë Müller é€ß–“”1234,;{}<>:#" + ("♣→李я🂡" * (encoding != "cp1252"))  # noqa: RUF001
    for _ in range(300):
        text = "".join(chance.choices(letters, k=chance.choice([1, 3, 20, 600]))) + " 2C-2\r\n"
        if encoding != "cp1252" or "\ufffd" in text.encode(encoding).decode(errors="replace"):
            assert text_of(file_of(text, encoding)) == text


def solvitaires(spell):
    table = start_of("1")
    piles = [[*map(str.lower, map(spell, pile[:2])), spell(pile[2])] for pile in table.columns]
    return json.dumps({"tableau piles": piles, "stock": list(map(spell, table.stock[::-1]))})


@pytest.mark.parametrize(
    "text",
    [
        "\n".join([STOCK, *(f"{number}: {line}" for number, line in enumerate(COLUMNS, 1))]),
        "\n".join([f"Talon: ==> {STOCK[7:]} <==", *(f": {line}" for line in COLUMNS)]),
        "\n".join(["## My game", *COLUMNS, f"==> {STOCK[7:]} <=="]),
        solvitaires(lambda card: f"{'A23456789TJQK'.index(card[0]) + 1}{card[1]}"),
        lines_of(in_groups(DECK, [7] * 7 + [3])),
        "\n".join(f"{number}. {card}" for number, card in enumerate(DECK, 1)),
        lines_of(in_groups(DECK, [13] * 4), ","),
        json.dumps({"deck": lines_of(in_groups(DECK, [8] * 6 + [4]))}),
    ],
)
def test_a_table_or_a_deck_in_another_programs_form(text):
    assert start_in(file_of(text)) == str(start_of("1"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n".join([STOCK[7:], *BARE_COLUMNS]), "uneven length.*Stock:.*face-down"),
        ("; ".join([*BARE_COLUMNS, STOCK[7:]]), "uneven length"),
        ("\n".join([STOCK[7:], *COLUMNS]), "this has 8.*Stock:"),
        (lines_of(in_groups(DECK, [7] * 4 + [6] * 4)), "uneven length"),
        (lines_of(in_groups(DECK, [8] * 6 + [4])), "could be a deck, or a table"),
        (lines_of(in_groups(DECK, [8, 7, 8, 8, 7, 8, 6])), "could be a deck, or a table"),
        ("\n".join([STOCK, *(line[:6].lower() + line[6:] for line in BARE_COLUMNS)]), "lower case"),
        ("\n".join([STOCK, *(f"{7 - n}: {line}" for n, line in enumerate(COLUMNS))]), "numbered"),
        ("\n".join([STOCK, *(f"## ## {line[-2:]}" for line in COLUMNS)]), "needs every card"),
        (TABLE.replace("<", "[").replace(">", "]"), "square brackets"),
        ("\n".join(sorted(f"{n}. {card}" for n, card in enumerate(DECK, 1))), "order of their"),
        (TABLE.replace("<4D>", "<##>"), "needs every card"),
        (solvitaires(lambda card: "##" if card == "4D" else card), "needs every card"),
    ],
)
def test_cards_that_could_be_another_game_are_refused(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_start(file_of(text))


def test_nor_does_a_field_take_piles_for_a_deck_or_a_deck_for_a_table():
    with pytest.raises(InvalidInput, match="uneven length"):
        easthaven.solve(deck="\n".join([STOCK[7:], *BARE_COLUMNS]))
    with pytest.raises(InvalidInput, match="could be a deck"):
        easthaven.solve(table=lines_of(in_groups(DECK, [8] * 6 + [4])))
    face_up = lines_of(in_groups(DECK, [12, 3, 9, 7, 7, 7, 7]))
    assert easthaven.replay(table=face_up).position["stock"] == 0


def test_no_layout_of_a_deck_or_a_table_is_another_game():
    read = 0
    for seed in range(400):
        chance, table = random.Random(seed), start_of(str(seed))
        between = chance.choice([" ", "  ", ",", ", ", ";", "\t"])
        if seed % 2:
            deck = " ".join(easthaven.deal(seed).deck).replace("T", chance.choice(["T", "10"]))
            text = textwrap.fill(deck, chance.randrange(3, 160)).replace(" ", between)
        else:
            random_line(table, PRESETS["open"], chance, chance.randrange(60))
            stock, *columns = (x for x in as_text(table).splitlines() if "Found" not in x)
            if chance.random() < 0.5:
                columns = [
                    f"{number}: {line.lstrip(':')}" for number, line in enumerate(columns, 1)
                ]
            elif chance.random() < 0.5 and table.stock:
                stock = stock.removeprefix("Stock: ")
                columns = [line.replace("<", "").replace(">", "") for line in columns]
            columns.insert(chance.choice([0, 7]), stock)
            text = "\n".join(columns).replace(" ", between)
        try:
            assert start_in(saved(text, chance)) == str(table), text
            read += 1
        except InvalidInput:
            pass
    assert read > 250


@pytest.mark.parametrize(
    ("text", "seeds", "passed_over"),
    [
        ("January\nseed\n1\n25\n", "1 25", "'January'"),
        ("My deals, 2027\nGame\n1\n25\n", "1 25", "2 line(s)"),
        (
            "seed,outcome\nalpha,won\n25,lost\nseed,outcome\n7,won\n",
            "alpha 25 7",
            "'alpha' is a word",
        ),
        ("sep=;\n#;Seed;note\n1;25;easy, really\n", "25", "'sep='"),
        ("# seed, and more\n1 # easy, seed\nalpha\n7,\n", "1 alpha 7", "'alpha' is a word"),
        ("seed\n17\n25\nTotal\n", "17 25 Total", "line 4: 'Total' is a word"),
        ("seed,rules\n25,open\n", "25", "--rules"),
        (
            "12345678901234500000\n12345678901234567891",
            "12345678901234500000 12345678901234567891",
            "",
        ),
        ("alpha\nNA\n1.0\nbeta\n", "alpha NA 1.0 beta", ""),
        ("pysol:7\n1\n", "pysol:7 1", ""),
        ("solvitaire:7\n1\n", "solvitaire:7 1", ""),
    ],
)
def test_a_list_of_seeds(capsys, text, seeds, passed_over):
    assert read_seeds(file_of(text), "", as_written=False) == seeds.split()
    said = capsys.readouterr().err
    assert (passed_over in said, bool(said)) == (True, bool(passed_over))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1.0\n25.0", "line 1: '1.0'.*spreadsheet.*--as-written"),
        ("1\nNA\n#N/A\n25", "line 2: 'NA'"),
        ("NA\n1\n25", "line 1: 'NA'"),
        ("1\n#N/A\n25", "line 2: '#N/A'"),
        ("seed,outcome\n1,won\n#REF!,lost", "line 3: '#REF!'"),
        ("Game\n1\n1E+05", "line 3: '1E\\+05'"),
        ("seed\n7\n100.000", "line 3: '100.000'"),
        ('7\n"100,000"', "line 2: '100,000'"),
        ("7\n100,000", "line 2: it has 2 cells"),
        ("seed,outcome\n100,000,won", "line 2: it has 3 cells"),
        ("seed,outcome\n,won", "line 2: it has no seed"),
        ("1\nseed\n2", "line 1: it could be a deal or a title"),
        ("#1234-5678", "--prefix pysol:"),
        ("#1234-5678\n17", "line 1: .*--prefix pysol:"),
        ("seed,outcome\n#17,won\n25,lost", "line 2: .*--prefix pysol:"),
        ("seed,n\n17,1\n########,2", "line 3: it has no seed"),
        ("12345678901234500000\n98765432109876500000", "line 1: .*spreadsheet"),
        ('seed,note\n1,"open\n2,x', "line 2: it is no CSV"),
        ("seed\n", "empty"),
    ],
)
def test_a_list_that_could_be_other_seeds_is_refused(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        read_seeds(file_of(text), "", as_written=False)


def test_the_options_for_a_list_and_our_own_rows_as_one(tmp_path):
    def surveyed(option, text, *options):
        files = [option, "-", "--csv", tmp_path / "rows.csv", "--workers", 1]
        assert run("survey", *files, *options, input=text).returncode == 0
        text = (tmp_path / "rows.csv").read_text()
        return text, [row["seed"] for row in csv.DictReader(text.splitlines())]

    assert surveyed("--seeds", "Game\n1.0\nNA,7", "--as-written")[1] == ["Game", "1.0", "NA", "7"]
    rows, seeds = surveyed("--seeds", "7\n#12-34", "--prefix", "pysol:", "--include", "moves")
    assert seeds == ["pysol:7", "pysol:#12-34"] == surveyed("--seeds", rows)[1]
    rows, _ = surveyed("--decks", ",".join(DECK))
    assert surveyed("--decks", rows)[0] == rows
    assert "another deal" in run("solve", "1.0", "--budget", 1).stderr


def test_any_spreadsheet_of_seeds_or_decks_gives_its_column():
    for seed in range(200):
        chance, name = random.Random(seed), ("seed", "deck")[seed % 2]
        wanted = [str(chance.randrange(10**6)) for _ in range(chance.randrange(1, 5))]
        if name == "deck":
            wanted = [" ".join(easthaven.deal(each).deck) for each in wanted]
        cells = [each.replace(" ", chance.choice([" ", ",", ", "])) for each in wanted]
        before, after = (chance.randrange(3) for _ in range(2))
        others = ["3", 'Zoë\'s; "best", #1', "two\nlines"]
        rows = [[*["n", "who"][:before], chance.choice([name, name.title()]), *["x", "y"][:after]]]
        rows += [[*others[:before], cell, *others[-2:][:after]] for cell in cells]
        rows[:0] = [["Deals of January"], []] * chance.randrange(2)
        file = saved(as_csv(rows, chance), chance)
        assert (read_decks(file) if seed % 2 else read_seeds(file, "", False)) == wanted, rows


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
    ],
)
def test_a_log_of_moves(text):
    for moves in (read_moves(file_of(text)).moves, parse_moves(text)):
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
        assert read_moves(saved(text, chance)).moves == moves, text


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
        return [json.loads(line) | {"line_number": 0} for line in batch(saved(text, chance).read())]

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
        ('{"seed": 1, "id": NaN}', "NaN is not JSON"),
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


def test_a_proof_is_held_to_the_game_that_it_names():
    answer = json.loads(run("prove", 25, "--moves", "-", "--json", input="deal").stdout)
    assert (answer["moves"], easthaven.check(answer)) == (["deal"], True)
    job = {
        "state": "done",
        "request": {"seed": "25", "moves": ["deal"]},
        "result": {"verdict": "unwinnable", "proof": answer["proof"]},
    }
    assert easthaven.check(job)
    for other in ({"seed": "1"}, {"moves": []}, {"moves": ["QS-1"]}, {"rules": "open"}):
        assert not easthaven.check(answer | other)
        assert not easthaven.check(job | {"request": job["request"] | other})

    done = run("check", "-", input=json.dumps(answer | {"seed": "1"}))
    assert (done.returncode, "Proven" in done.stdout) == (1, False)
    assert "<4C> <3D> 5C AS" in done.stdout
    assert "is of the table and the rules above, and seed '1'" in done.stdout


def test_a_win_from_prove_is_replayed_after_its_moves():
    answer = run("prove", 1, "--moves", "-", "--json", input="4-2").stdout
    assert run("replay", 1, "-", "--won", input=answer).returncode == 0
