"""Which moves are legal, and why the others are not."""

from collections.abc import Iterator
from typing import Any, assert_never

from easthaven.rules.cards import FITS_ON, KING, RANK, SUIT, card_of
from easthaven.rules.notation import CARD_MOVES, DEAL, FOUNDATION, MOVE_NAMES, UNDO
from easthaven.rules.options import DealRule, MoveRule, Rules, SpaceRule
from easthaven.rules.table import Table

REFUSAL_CODES = (
    "game_over",
    "nothing_to_undo",
    "no_such_cards",
    "ambiguous_move",
    "stock_empty",
    "deal_blocked",
    "card_not_available",
    "same_column",
    "card_covered",
    "not_a_run",
    "foundation_order",
    "king_required",
    "does_not_fit",
)

# A move's index, and how things were before it: `Table.before`, and the most cards ever home.
StandingMove = tuple[int, tuple[int, int], int]


def refusal(table: Table, rules: Rules, move: str) -> tuple[str, str] | None:
    """Gives the code and the message for an illegal move, or None for a legal one."""
    if table.home == 52:
        return "game_over", "the game is already won"
    if move == DEAL:
        return _deal_refusal(table, rules)
    if move == UNDO:  # A table alone has no past.
        return "nothing_to_undo", "there is no move to take back"

    card, target = CARD_MOVES[move]
    source = table.column_of.get(card)
    if source is None:
        if reason := _why_unavailable(table, rules, card, target):
            return "card_not_available", reason
    elif source == target:
        return "same_column", f"{card} is already in column {target + 1}"
    elif table.columns[source][-1] != card:
        column = table.columns[source]
        if refused := _group_refusal(column[column.index(card) :], rules, target):
            return refused

    if target == FOUNDATION:
        reached = table.foundations[SUIT[card]]
        if RANK[card] != reached + 1:
            needed = card_of(reached + 1, SUIT[card])
            return "foundation_order", f"{card} cannot go to its foundation before {needed}"
    elif not (column := table.columns[target]):
        if not _fills_space(card, rules):
            return "king_required", f"an empty column takes only a King, not {card}"
    elif column[-1] not in FITS_ON[card]:
        return "does_not_fit", f"{card} does not fit on {column[-1]}"
    return None


def make_while_legal(
    table: Table,
    rules: Rules,
    moves: list[Any],
    made: list[str],
    standing: list[StandingMove],
    most_home: int,
) -> int:
    """Makes the moves that follow those in `made`, up to one that is illegal or names no card.

    It adds them to `made`, keeps `standing` up to date, and gives the new `most_home`.
    """
    for index in range(len(made), len(moves)):
        move = moves[index]
        if not isinstance(move, str):
            break
        if move == UNDO and standing and not table.won:
            undone, (source, hidden), most_home = standing.pop()
            table.take_back(made[undone], source, hidden)
        elif refusal(table, rules, move):
            break
        else:
            standing.append((index, table.before(move), most_home))
            table.apply(move)
            most_home = max(most_home, table.home)
        made.append(move)
    return most_home


def legal_moves(table: Table, rules: Rules) -> list[str]:
    if table.won:
        return []
    moves = list(_moves_from_columns(table, rules))
    if rules.foundation_return:
        tops = [card_of(rank, suit) for suit, rank in table.foundations.items() if rank]
        moves += _moves_to_columns(table, rules, tops)
    if not _deal_refusal(table, rules):
        moves.append(DEAL)
    return moves


def can_strand_the_stock(rules: Rules) -> bool:
    """Says whether a deal can be out of reach. If only moves block it, making them frees it."""
    match rules.deal:
        case DealRule.ANY_TIME | DealRule.KINGS_PLACED | DealRule.NO_MOVES:
            return False
        case DealRule.NO_SPACES:
            return True
        case _:
            assert_never(rules.deal)


def _group_refusal(group: list[str], rules: Rules, target: int) -> tuple[str, str] | None:
    """Says why a face-up card cannot move with the cards that lie on it, if it cannot."""
    rule = MoveRule.ONE_CARD if target == FOUNDATION else rules.move
    match rule:
        case MoveRule.ONE_CARD:
            return "card_covered", f"{group[0]} is covered by {group[1]}"
        case MoveRule.RUNS:
            for index in range(1, len(group)):
                lower, upper = group[index - 1], group[index]
                if lower not in FITS_ON[upper]:
                    return "not_a_run", f"{group[0]} heads no run: {upper} does not fit on {lower}"
            return None
        case MoveRule.FACE_UP:
            return None
        case _:
            assert_never(rule)


def _fills_space(card: str, rules: Rules) -> bool:
    match rules.space:
        case SpaceRule.KINGS:
            return RANK[card] == KING
        case SpaceRule.ANY:
            return True
        case _:
            assert_never(rules.space)


def _why_unavailable(table: Table, rules: Rules, card: str, target: int) -> str | None:
    """Says why a card that is not face up in a column cannot be played, if it cannot."""
    reached = table.foundations[SUIT[card]]
    if RANK[card] > reached:
        # The same words for a face-down card and a stock card, which must not be told apart.
        return f"{card} is not face up on the table"
    if target == FOUNDATION:
        return f"{card} is already on its foundation"
    if not rules.foundation_return:
        return f"{card} is on its foundation, and these rules let no card come back"
    if RANK[card] < reached:
        return f"{card} is not the top card of its foundation"
    return None


def _deal_refusal(table: Table, rules: Rules) -> tuple[str, str] | None:
    if not table.stock:
        return "stock_empty", "the stock is empty, and there is no redeal"
    match rules.deal:
        case DealRule.ANY_TIME:
            return None
        case DealRule.KINGS_PLACED:
            if all(table.columns):
                return None
            duty_of = _king_to_place
        case DealRule.NO_MOVES:
            duty_of = _move_to_make
        case DealRule.NO_SPACES:
            if all(table.columns):
                return None
            empty = table.columns.index([]) + 1
            return "deal_blocked", f"you cannot deal while column {empty} is empty"
        case _:
            assert_never(rules.deal)
    for move in _moves_from_columns(table, rules):
        if duty := duty_of(table, *CARD_MOVES[move]):
            return "deal_blocked", f"you cannot deal while {duty}"
    return None


def _king_to_place(table: Table, card: str, target: int) -> str | None:
    """Says how a legal move holds up the deal under `kings_placed`, if it does."""
    to_space = target != FOUNDATION and not table.columns[target]
    if to_space and RANK[card] == KING and table.columns[table.column_of[card]][0] != card:
        return f"{card} can move to an empty column"
    return None


def _move_to_make(table: Table, card: str, target: int) -> str | None:
    """Says how a legal move holds up the deal under `no_moves`, if it does."""
    if target == FOUNDATION:
        return f"{card} can go to its foundation"
    if not table.columns[target]:
        return _king_to_place(table, card, target)
    source = table.column_of[card]
    depth = table.columns[source].index(card)
    seated = depth > table.hidden[source] and table.columns[source][depth - 1] in FITS_ON[card]
    return None if seated else f"{card} can move onto {table.columns[target][-1]}"


def _moves_from_columns(table: Table, rules: Rules) -> Iterator[str]:
    movable: list[str] = []
    for column, hidden in zip(table.columns, table.hidden, strict=True):
        if column:
            top = column[-1]
            if RANK[top] == table.foundations[SUIT[top]] + 1:
                yield MOVE_NAMES[top, FOUNDATION]
            movable += _movable_cards(column[hidden:], rules)
    yield from _moves_to_columns(table, rules, movable)


def _movable_cards(face_up: list[str], rules: Rules) -> list[str]:
    match rules.move:
        case MoveRule.ONE_CARD:
            return face_up[-1:]
        case MoveRule.RUNS:
            first = len(face_up) - 1
            while first and face_up[first - 1] in FITS_ON[face_up[first]]:
                first -= 1
            return face_up[first:]
        case MoveRule.FACE_UP:
            return face_up
        case _:
            assert_never(rules.move)


def _moves_to_columns(table: Table, rules: Rules, cards: list[str]) -> Iterator[str]:
    for target, column in enumerate(table.columns):
        for card in cards:
            if column:
                if column[-1] in FITS_ON[card] and table.column_of.get(card) != target:
                    yield MOVE_NAMES[card, target]
            elif _fills_space(card, rules):
                yield MOVE_NAMES[card, target]
