import pytest

import easthaven
from easthaven.rules.seeds import parse_seed
from tests.support.tables import reference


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
