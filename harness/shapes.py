"""The shapes of tables, as docs/internals/soundness.md defines them for lazy splits."""

from functools import lru_cache, wraps
from itertools import repeat

from easthaven.rules.cards import FITS_ON, KING, RANK
from easthaven.rules.moves import legal_moves, refusal
from easthaven.rules.notation import CARD_MOVES, DEAL, FOUNDATION


def remembered(function):
    """For a function of a table and the rules, which a search asks about again and again."""
    known = {}

    @wraps(function)
    def recall(table, rules):
        if (key := (str(table), rules)) not in known:
            if len(known) > 2000:
                known.clear()
            known[key] = function(table, rules)
        return known[key]

    return recall


def seat_of(table, card):
    """The face-up parent that a card lies on, if any."""
    if card not in table.column_of:
        return None
    column = table.column_of[card]
    face_up = table.columns[column][table.hidden[column] :]
    beneath = face_up[: face_up.index(card)]
    return beneath[-1] if beneath and beneath[-1] in FITS_ON[card] else None


def is_split(table, move):
    return move != DEAL and CARD_MOVES[move][1] != FOUNDATION and bool(seat_of(table, move[:2]))


def shape_of(table, rules):
    columns = map(_shape_of_column, map(tuple, table.columns), table.hidden, repeat(rules.space))
    fixed, riders = zip(*columns, strict=True)
    return tuple(sorted(fixed)), frozenset().union(*riders), table.stock


@lru_cache(maxsize=10_000)
def _shape_of_column(cards, hidden, space):
    cards, riders = list(cards), set()
    while len(cards) > hidden + 1 and cards[-2] in FITS_ON[cards[-1]]:
        riders.add(cards.pop())
    if len(cards) == 1 and (space == "any" or RANK[cards[0]] == KING):
        riders.add(cards.pop())
    return (tuple(cards), hidden), frozenset(riders)


def merged(table, rules):
    """With as many whole columns put on parents as can be, without changing the shape."""
    for move in legal_moves(table, rules):
        if move != DEAL and move[:2] in [column[0] for column in table.columns if column]:
            result = table.after([move])
            emptier = sum(map(bool, result.columns)) < sum(map(bool, table.columns))
            if emptier and shape_of(result, rules) == shape_of(table, rules):
                return merged(result, rules)
    return table


@remembered
def next_shapes(table, rules):
    return frozenset(shape_of(table.after([move]), rules) for move in legal_moves(table, rules))


@remembered
def next_shapes_with_lazy_splits(table, rules):
    shapes = set()
    for move in legal_moves(table, rules):
        result = table.after([move])
        if is_split(table, move):
            seat_home = f"{seat_of(table, move[:2])}-F"
            if refusal(result, rules, seat_home):
                continue
            result.apply(seat_home)
        shapes.add(shape_of(result, rules))
    return frozenset(shapes)
