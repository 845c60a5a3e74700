"""The checking mode: each use of a shortcut is held to what docs/soundness.md claims for it.

The kernel calls the methods of `Claims` as it searches. They judge by `easthaven.rules`, and by
searches that take no shortcuts.
"""

from collections import Counter
from dataclasses import replace

from easthaven.rules.cards import CARDS, FITS_ON, RANK, SUIT, SUITS
from easthaven.rules.game import play
from easthaven.rules.notation import DEAL
from easthaven.rules.table import COLUMNS, Table
from easthaven.solver.encoding import CARDS_BY_NUMBER, layout_of, move_names
from easthaven.solver.kernel.best_first import Outcome, Search
from easthaven.solver.shortcuts import NEVER, NO_SHORTCUTS
from easthaven.solver.weights import weights_for
from tests.support.shapes import (
    after,
    is_split,
    merged,
    next_shapes,
    next_shapes_with_lazy_splits,
    shape_of,
)

CHILDREN = {card: [child for child in CARDS if card in FITS_ON[child]] for card in CARDS}


class FalseClaim(AssertionError):
    pass


def finished(search):
    while (outcome := search.run(10_000)) == Outcome.SEARCHING:
        pass
    return outcome


class Claims:
    def __init__(self, table, rules, shortcuts, effort=200):
        """`effort` is the budget of each search that tries to refute a claim."""
        self.start, self.real_rules, self.shortcuts, self.effort = table, rules, shortcuts, effort
        # A pass with free deals makes its claims about the game in which none is blocked.
        self.free_rules = replace(rules, deal="any_time")
        self.rules = rules if shortcuts["free_deals"] == NEVER else self.free_rules
        self.checked = Counter()

    def search(self, budget):
        """Raises FalseClaim, or says how many claims of each kind have held."""
        layout, weights = layout_of(self.start, self.real_rules), weights_for(self.real_rules)
        finished(Search(layout, self.shortcuts, weights, budget, self))
        return self.checked

    def stepped(self, board, chosen, forced, stored):
        table = self._table(board)
        self._require("legal step", table, not play(table, self.rules, move_names(chosen)).error)
        for move in move_names(forced):
            before = table.copy()
            self._require("legal step", before, not play(table, self.rules, [move]).error)
            holds = (
                (not table.stock or self.rules == self.free_rules)  # so no deal is held up
                and self._low_cards_can_follow(table, move[:2])
                and self._nothing_is_lost(before, table)
            )
            self._require("safe card", before, holds, move)
        stored = self._table(stored)
        if stored.columns != table.columns or stored.hidden != table.hidden:
            self._require("column order", table, in_order(stored) == in_order(table))

    def left_out_move(self, board, move):
        table, [move] = self._table(board), move_names([move])
        result = after(table, move)
        if is_split(table, move) and self._is_lazy(table):
            shape = shape_of(table, self.rules)
            reached = next_shapes_with_lazy_splits(merged(table, self.rules), self.rules) | {shape}
            holds = shape_of(result, self.rules) == shape
            holds = holds and next_shapes(result, self.rules) <= reached
            self._require("lazy split", table, holds, move)
        else:
            earlier_spaces = [c for c in range(1, int(move[-1])) if not table.columns[c - 1]]
            kept = [table, *(after(table, f"{move[:2]}-{column}") for column in earlier_spaces)]
            self._require("column order", table, in_order(result) in map(in_order, kept), move)

    def left_out_deal(self, board, moves):
        table, moves = self._table(board), move_names(moves)
        dealt_first = table.copy()
        illegal = play(dealt_first, self.real_rules, [DEAL, *moves]).error
        same = str(dealt_first) == str(after(table, *moves, DEAL))
        self._require("early deal", table, same and not illegal, *moves)

    def dropped_dead_end(self, board, might_go_home):
        table = self._table(board)
        _, went_home = self._explore(table, self.free_rules, self.effort)
        holds = might_go_home.bit_count() < len(CARDS) and not went_home & ~might_go_home
        self._require("dead end", table, holds)

    def _is_lazy(self, table):
        return -(-len(table.stock) // COLUMNS) <= self.shortcuts["lazy_splits"]

    def _low_cards_can_follow(self, table, card):
        """Whether all that could come to lie on a card just sent home is home or next to go."""
        low = [card]
        for each in low:
            if RANK[each] > table.foundations[SUIT[each]] + 1:
                return False
            low += [
                child for child in CHILDREN[each] if child not in low and self._out(table, child)
            ]
        return True

    def _out(self, table, card):
        """Whether a card is away from home, or could be."""
        return self.rules.foundation_return or RANK[card] > table.foundations[SUIT[card]]

    def _nothing_is_lost(self, before, table):
        """Whether every card that could have gone home still can, as far as searches show."""
        outcome, can_go_home = self._explore(table, self.rules, self.effort)
        if outcome != Outcome.EXHAUSTED:
            return True
        return not self._explore(before, self.rules, 4 * self.effort)[1] & ~can_go_home

    @staticmethod
    def _explore(table, rules, budget):
        search = Search(layout_of(table, rules), NO_SHORTCUTS, weights_for(rules), budget)
        return finished(search), search.ever_home

    def _table(self, board):
        numbers, hidden, deals_left = board
        columns = [[CARDS_BY_NUMBER[number] for number in column] for column in numbers]
        stock = self.start.stock[-(3 + COLUMNS * (deals_left - 1)) :] if deals_left else ()
        away = Counter(SUIT[card] for pile in (*columns, stock) for card in pile)
        return Table(columns, hidden, {suit: 13 - away[suit] for suit in SUITS}, stock)

    def _require(self, claim, table, holds, *moves):
        if not holds:
            raise FalseClaim(f"{claim}: {' '.join(moves)} on {table} under {self.real_rules}")
        self.checked[claim] += 1


def in_order(table):
    """The columns, with those that get no more cards sorted."""
    columns = list(zip(table.columns, table.hidden, strict=True))
    dealt_on = min(len(table.stock), COLUMNS)
    return columns[:dealt_on], sorted(columns[dealt_on:]), table.stock
