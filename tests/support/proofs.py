"""Material for testing proofs."""

import random

from easthaven import checker, quick_checker
from easthaven.prover.choices import STAGES
from easthaven.solver.search import search
from harness.tables import small_table, swapped


def size_by(check, proof):
    try:
        return check(checker.read(proof))
    except checker.NotProven:
        return None


def size_by_both(proof):
    """The positions that each checker visits, or None if each refuses the proof."""
    size = size_by(checker.Proof.check, proof)
    assert size_by(quick_checker.check, proof) == size, proof
    return size


def random_choice(chance):
    """It is often small: a large choice wins nearly every table, and so could hide a fault."""
    cards = 2**52 - 1
    for _ in range(chance.randint(0, 4)):
        cards &= chance.getrandbits(52)
    stages = range(chance.randint(0, STAGES))
    return tuple(cards & chance.choice([0, cards, chance.getrandbits(52)]) for _ in stages)


def tables_that_can_just_be_won(rules, count):
    """Each is two swapped cards away from a loss, unless the rules hardly allow one."""
    chance, found = random.Random(str(rules)), []
    while len(found) < count:
        table = small_table(chance.random())
        if rules.move == "face_up" or search(table, rules, 300).verdict == "unwinnable":
            near = (swapped(table, chance) for _ in range(10))
            found += [each for each in near if search(each, rules, 300).solution][:2]
    return found
