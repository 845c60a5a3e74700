"""A damaged file gives a refusal, or just the games that were in it. It never gives another."""

import json
import random
from collections import Counter

import pytest

import easthaven
from easthaven import InvalidInput
from easthaven.library.drawing import as_text
from easthaven.reading.answers import moves_in, start_in
from easthaven.reading.batches import games_in
from easthaven.reading.lists import decks_in, seeds_in
from easthaven.rules.options import PRESETS
from easthaven.rules.seeds import start_of
from harness.tables import random_line
from tests.support.saving import as_csv, reopened

FOOTERS = ["Total", "TOTAL:", "Sum", "Average", "Yhteensä", "end"]
NUMBERS = ["{}. ", "{}) ", "({}) ", "#{} ", "{} ", "{}\t", "{},", "{} - ", "Move {}: ", "{:03}: "]


def chances(count):
    return map(random.Random, range(count))


def outcome_of(read, text, chance):
    """Gives what was read, or None for a refusal, and the notes."""
    notes = []
    try:
        return read(reopened(text, chance), notes.append), notes
    except InvalidInput:
        return None, notes


def swapped(rows, chance):
    rows = list(rows)
    one, other = chance.sample(range(len(rows)), 2)
    rows[one], rows[other] = rows[other], rows[one]
    return rows


def some_moves(chance):
    return random_line(
        start_of(str(chance.random())), PRESETS["open"], chance, chance.randint(3, 14)
    )


def log_writer(chance):
    """Gives a function that writes numbered moves, always in the same layout."""
    layout, number = chance.randrange(4), chance.choice(NUMBERS)
    name, style = chance.choice(["n", "#", "Step", "move_no", ""]), chance.random()
    between = chance.choice(["\n", "\n\n", " "])

    def write(rows):
        if layout == 0:
            return between.join(number.format(n) + move for n, move in rows) + "\n"
        if layout == 1:
            table = [[name, "move"], *rows]
        elif layout == 2:
            table = [["Move", name or "n", "who"], *([move, n, "Zoë"] for n, move in rows)]
        else:
            table = [
                [name, "card", "from", "to"],
                *([n, *m.replace("-", "--").split("-")] for n, m in rows),
            ]
        return as_csv(table, random.Random(style))

    return write


def read_moves(text, note):
    return moves_in(text, note).moves


def test_a_log_that_is_swapped_sorted_or_joined_is_refused():
    for chance in chances(300):
        write, first = log_writer(chance), chance.choice([0, 1])
        rows, more = (list(enumerate(some_moves(chance), first)) for _ in range(2))
        assert outcome_of(read_moves, write(rows), chance) == ([move for _, move in rows], [])
        damaged = [write(swapped(rows, chance)), write(rows[::-1]), write(rows + more)]
        damaged.append(write(rows) + write(more))
        if (by_move := sorted(rows, key=lambda row: row[1])) != rows:
            damaged.append(write(by_move))
        for text in damaged:
            assert outcome_of(read_moves, text, chance)[0] is None, text


def test_a_footer_adds_no_move():
    passed_over = 0
    for chance in chances(200):
        moves = some_moves(chance)
        text = log_writer(chance)(list(enumerate(moves, 1)))
        mark = next((mark for mark in "\t;," if mark in text), " ")
        text += mark.join([chance.choice(FOOTERS), *[str(len(moves))] * chance.randrange(2)])
        read, notes = outcome_of(read_moves, text, chance)
        assert read is None or (read == moves and notes), text
        passed_over += read is not None
    assert passed_over > 80


def test_a_column_that_tells_games_apart_is_heeded():
    for chance in chances(100):
        name = chance.choice(["game", "Game ID", "deal_no", "seed", "session", "player"])
        labels = chance.choice([(1, 2), ("a", "b"), ("Zoë", "Ann")])
        rows = [[label, move] for label in labels for move in some_moves(chance)]
        step = chance.choice([1, -1])
        text = as_csv([row[::step] for row in [[name, "move"], *rows]], chance)
        assert outcome_of(read_moves, text, chance)[0] is None, text


def list_writer(chance, name):
    """Gives a function that writes a list and perhaps a footer, always in the same layout."""
    layout, style = chance.randrange(4), chance.random()

    def write(cells, footer=None, figure=""):
        header, label = [([], []), ([name], []), (["who", name], ["Zoë"]), (["", name], [7])][
            layout
        ]
        rows = [[*label, cell] for cell in cells]
        if footer:
            rows.append([footer, figure][: len(label) + 1])
        return as_csv([header, *rows] if header else rows, random.Random(style))

    return write


@pytest.mark.parametrize("form", ["{}", "cup-{}", "pysol:{}", "deck"])
def test_a_damaged_list_has_no_other_deal(form):
    name, tally = "deck" if form == "deck" else "seed", Counter()

    def read(text, note):
        return decks_in(text, note) if form == "deck" else seeds_in(text, "", False, note)

    for chance in chances(40 if form == "deck" else 150):
        numbers = chance.sample(range(1, 10**6), chance.randint(4, 8))
        cells = [
            " ".join(easthaven.deal(n).deck) if name == form else form.format(n) for n in numbers
        ]
        write, turned = list_writer(chance, name), swapped(cells, chance)
        assert outcome_of(read, write(cells), chance)[0] == cells
        assert outcome_of(read, write(turned), chance)[0] == turned
        figure = sum(numbers) if form == "{}" else len(numbers)
        damaged = [
            write(cells[:2]) + write(cells[2:]),
            write(cells, chance.choice(FOOTERS), figure),
        ]
        damaged.append(f"{chance.choice(['Cup', 'V1', 'Cup of May'])}\n{write(cells)}")
        for text in damaged:
            found, _ = outcome_of(read, text, chance)
            assert found in (None, cells), text
            tally[found is None] += 1
    assert tally[False] > tally[True] > 0


def test_a_damaged_batch_keeps_its_games_and_gains_none():
    def read(text, note):
        return [entry.game for entry in games_in(text, note) if not entry.fault]

    for chance in chances(150):
        names, style = chance.sample(["id", "seed", "moves"], 3), chance.random()
        seeds = chance.sample(range(1, 10**6), 4)
        games = [{"seed": str(seed), "moves": " ".join(some_moves(chance))} for seed in seeds]

        def write(games, names=names, style=style):
            rows = [[game.get(name, "Zoë") for name in names] for game in games]
            return as_csv([names, *rows], random.Random(style))

        footer = {"id": "", "seed": "", "moves": ""}
        footer |= {"seed": sum(seeds), names[0]: chance.choice(FOOTERS)}
        spoilt = write([*games[:2], {"seed": 9, "moves": "QUOTE"}, *games[2:]])
        spoilt = spoilt.replace('"QUOTE"', "QUOTE").replace("QUOTE", '"deal" x')
        for text in (write(games[:2]) + write(games[2:]), write([*games, footer]), spoilt):
            assert outcome_of(read, text, chance)[0] == games, text


def test_a_damaged_table_or_deck_is_refused():
    def read(text, _):
        return str(start_in(text).table_now())

    for chance in chances(100):
        table = start_of(seed := str(chance.random()))
        if chance.random() < 0.5:
            top, rows = [], [f"{n}. {card}" for n, card in enumerate(easthaven.deal(seed).deck, 1)]
        else:
            random_line(table, PRESETS["open"], chance, chance.randrange(20))
            top, columns = (lines := as_text(table).splitlines())[:-7], lines[-7:]
            rows = [f"{n}: {column.lstrip(':')}" for n, column in enumerate(columns, 1)]
        assert outcome_of(read, "\n".join(top + rows), chance)[0] == str(table)
        footer = f"{chance.choice(FOOTERS)} 52"
        for damaged in (swapped(rows, chance), rows + top + rows, [*rows, footer]):
            assert outcome_of(read, "\n".join(top + damaged), chance)[0] is None, damaged


def test_an_answer_that_is_wrapped_in_another_games_is_refused():
    proof = easthaven.prove(25, "deal").proof
    own = {"seed": "25", "rules": "classic", "moves": ["deal"]}
    others = [{"seed": "1"}, {"rules": "open"}, {"rules": "pysol"}, {"moves": []}]
    others.append({"seed": None, "deck": easthaven.deal(1).deck})
    table = easthaven.Game(25, "deal").table
    for chance in chances(150):
        games, is_forged = [own] * chance.randint(1, 4), chance.random() < 0.7
        games[chance.randrange(len(games))] = own | chance.choice(others) if is_forged else own
        answer = proof
        for game in games:
            inner = {chance.choice(["proof", "result"]): answer}
            wrappers = [game | {"verdict": "unwinnable"}, {"state": "done", "request": game}]
            answer = chance.choice(wrappers) | inner
        assert easthaven.check(answer) != is_forged, answer
        text = json.dumps(answer, indent=chance.choice([None, 1]))
        start, _ = outcome_of(lambda text, _: as_text(start_in(text).table_now()), text, chance)
        assert start == (None if is_forged else table), answer
