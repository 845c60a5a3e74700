"""Whatever a parser is given, it refuses with InvalidInput or gives something that reads back."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from easthaven import InvalidInput, deal
from easthaven.player.hints import hint
from easthaven.reading.cards import parse_deck
from easthaven.reading.moves import parse_moves
from easthaven.reading.tables import parse_position, parse_table
from easthaven.rules.cards import CARDS
from easthaven.rules.options import ALL_RULES, parse_rules
from easthaven.rules.seeds import parse_seed

PIECES = ["10", "A", "t", "♥", "s", "-", "F", "3", "deal", " ", ",", "\ud800", "pysol:", "ms", "0"]
PIECES += ["solvitaire:"]
PIECES += ["move", "=", "runs", "open", "\n", "9" * 20, "<", ">", ":", "Stock:", "#", "x", "."]
TEXT = some.text() | some.lists(some.sampled_from(PIECES), max_size=8).map("".join)
JSON = some.recursive(
    some.none()
    | some.booleans()
    | some.integers()
    | some.floats()
    | TEXT
    | some.sampled_from(CARDS),
    lambda inner: some.lists(inner, max_size=4) | some.dictionaries(TEXT, inner, max_size=3),
    max_leaves=8,
)


def parsed_or_none(parse, value):
    try:
        parsed = parse(value)
    except InvalidInput as fault:
        assert 0 < len(fault.message.encode()) < 1000
        return None
    written = [getattr(m, "as_sent", m) for m in parsed] if parse is parse_moves else parsed
    assert parse(written) == parsed
    return parsed


@pytest.mark.parametrize(
    "parse", [parse_moves, parse_deck, parse_seed, parse_rules, parse_position, parse_table]
)
@settings(max_examples=200)
@given(value=JSON | TEXT)
def test_anything(parse, value):
    if (parsed := parsed_or_none(parse, value)) and parse is parse_seed:
        assert sorted(deal(parsed).deck) == sorted(CARDS)


@given(cards=some.permutations(CARDS), place=some.integers(0, 51), value=JSON)
def test_a_deck_with_one_thing_changed(cards, place, value):
    deck = parsed_or_none(parse_deck, [*cards[:place], value, *cards[place + 1 :]])
    assert deck in (None, tuple(cards))


@settings(max_examples=300)
@given(data=some.data(), value=JSON | some.integers(0, 3), rules=some.sampled_from(ALL_RULES))
def test_a_position_with_one_thing_changed(data, value, rules):
    position = holder = deal(1).position
    while True:
        key = data.draw(
            some.sampled_from(list(holder if type(holder) is dict else range(len(holder))))
        )
        if not isinstance(holder[key], dict | list) or data.draw(some.booleans()):
            break
        holder = holder[key]
    holder[key] = value
    if parsed := parsed_or_none(parse_position, position):
        assert hint(parsed, rules)
