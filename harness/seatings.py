"""The moves that can be undone at once, as docs/internals/soundness.md defines them."""

from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import CARD_MOVES, DEAL
from harness.shapes import is_split


def is_swap(table, move):
    return is_split(table, move) and bool(table.columns[CARD_MOVES[move][1]])


def seatings(table, rules):
    """Yields this table and every one that swaps lead to, the nearest first. Change none."""
    yield table
    tables, known = [table], {str(table)}
    for each in tables:
        for move in legal_moves(each, rules):
            if is_swap(each, move) and (text := str(result := each.after([move]))) not in known:
                known.add(text)
                tables.append(result)
                yield result


def splits_into_the_last_space(table, rules):
    """The tables that they lead to; none unless there is just one space."""
    if table.columns.count([]) != 1:
        return []
    splits = (move for move in legal_moves(table, rules) if is_split(table, move))
    return [table.after([move]) for move in splits if not is_swap(table, move)]


def merges(table, rules):
    """The tables in which a whole column has gone onto a parent."""
    moves = (move for move in legal_moves(table, rules) if move != DEAL and move[-1] != "F")
    results = (table.after([move]) for move in moves)
    return [result for result in results if result.columns.count([]) > table.columns.count([])]
