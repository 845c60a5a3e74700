"""The shapes of tables, as docs/soundness.md defines them for lazy splits."""

from easthaven.rules.cards import FITS_ON, KING, RANK
from easthaven.rules.moves import legal_moves, refusal
from easthaven.rules.notation import CARD_MOVES, DEAL, FOUNDATION


def after(table, *moves):
    table = table.copy()
    for move in moves:
        table.apply(move)
    return table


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
    fixed, riders = [], set()
    for cards, hidden in zip(table.columns, table.hidden, strict=True):
        cards = list(cards)
        while len(cards) > hidden + 1 and cards[-2] in FITS_ON[cards[-1]]:
            riders.add(cards.pop())
        if len(cards) == 1 and (rules.space == "any" or RANK[cards[0]] == KING):
            riders.add(cards.pop())
        fixed.append((tuple(cards), hidden))
    return tuple(sorted(fixed)), frozenset(riders), table.stock


def merged(table, rules):
    """With as many whole columns put on parents as can be, without changing the shape."""
    for move in legal_moves(table, rules):
        if move != DEAL and move[:2] in [column[0] for column in table.columns if column]:
            result = after(table, move)
            emptier = sum(map(bool, result.columns)) < sum(map(bool, table.columns))
            if emptier and shape_of(result, rules) == shape_of(table, rules):
                return merged(result, rules)
    return table


def next_shapes(table, rules):
    return {shape_of(after(table, move), rules) for move in legal_moves(table, rules)}


def next_shapes_with_lazy_splits(table, rules):
    shapes = set()
    for move in legal_moves(table, rules):
        result = after(table, move)
        if is_split(table, move):
            seat_home = f"{seat_of(table, move[:2])}-F"
            if refusal(result, rules, seat_home):
                continue
            result.apply(seat_home)
        shapes.add(shape_of(result, rules))
    return shapes
