import random

import pytest

import easthaven
from easthaven.rules.seeds import parse_seed
from harness.tables import reference


def test_every_reference_deck():
    decks = reference("deals.json")
    assert len(decks) > 5
    for seed, deck in decks.items():
        assert easthaven.deal(seed).deck == deck.split(), seed


def test_a_seed_is_taken_exactly():
    assert easthaven.deal(7) == easthaven.deal("7")
    assert easthaven.deal("007").deck != easthaven.deal("7").deck
    assert easthaven.deal("a").deck != easthaven.deal("A").deck


def test_python_takes_integers_that_json_may_not_carry():
    assert easthaven.deal(2**64).seed == "18446744073709551616"
    assert parse_seed(2**53 - 1) == "9007199254740991"
    with pytest.raises(easthaven.InvalidInput, match="as a string"):
        parse_seed(2**53)


@pytest.mark.parametrize(
    "seed",
    [
        *["", " 1", "1\n", "-1", ".a", "a/b", "é", "\u0663", "a" * 129, -1, 1.0, True, None, [1]],
        *["pysol:", "pysol:0", "pysol:ms0", f"pysol:ms{2**33}", "pysol:" + "9" * 21, "PYSOL:"],
    ],
)
def test_what_is_no_seed(seed):
    with pytest.raises(easthaven.InvalidInput):
        easthaven.deal(seed)


@pytest.mark.parametrize(
    ("shown", "seed"),
    [
        ("PySol:#7", "pysol:7"),
        ("PYSOL:MS 24", "pysol:ms24"),
        ("pysol: # 0123-4567 8901\u20132345 6789", "pysol:01234567890123456789"),
    ],
)
def test_a_pysol_number_as_it_is_shown(shown, seed):
    assert easthaven.deal(shown) == easthaven.deal(seed)


@pytest.mark.parametrize(
    "seed", ["pysol:-5", "pysol:#", "pysol:1\n2", "pysol:1,2", "pysol:" + "1-" * 21]
)
def test_what_is_no_pysol_number(seed):
    with pytest.raises(easthaven.InvalidInput, match="no PySolFC game"):
        easthaven.deal(seed)


def test_a_deal_that_solvitaires_authors_publish():
    deck = easthaven.deal("solvitaire:83").deck
    assert (deck[0:21:7], deck[21:24]) == (["7C", "QD", "5C"], ["JD", "AS", "QC"])


def solvitaires_deck(number):
    """The same shuffle, with the words drawn by Python's own Mersenne Twister."""
    state = [number]
    for index in range(1, 624):
        state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + index) % 2**32)
    twister = random.Random()
    twister.setstate((3, (*state, 624), None))
    cards = [rank + suit for rank in "A23456789TJQK" for suit in "CHSD"]
    for last in range(51, 0, -1):
        while (drawn := twister.getrandbits(32) // (2**32 // (last + 1))) > last:
            pass
        cards[last], cards[drawn] = cards[drawn], cards[last]
    return cards[20::-1] + cards[21:]


# Deal 5257882 is the first in which a word has to be drawn again.
@pytest.mark.parametrize("number", [0, 1, 5489, 5257882, 2_000_000, 2**31 - 1])
def test_solvitaires_shuffle(number):
    assert easthaven.deal(f"solvitaire:{number}").deck == solvitaires_deck(number)


@pytest.mark.parametrize("typed", ["Solvitaire:83", "solvitaire: 83", "SOLVITAIRE:#83"])
def test_a_solvitaire_number_as_it_is_typed(typed):
    assert easthaven.deal(typed) == easthaven.deal("solvitaire:83")


@pytest.mark.parametrize("number", ["", -1, 2**31, "1-100", "1 2", "1.0", "ms1", "1\n", "9" * 5000])
def test_what_is_no_solvitaire_number(number):
    with pytest.raises(easthaven.InvalidInput, match="no Solvitaire deal"):
        easthaven.deal(f"solvitaire:{number}")
