"""The checking mode: a shortcut's every use is held to its claim in docs/internals/soundness.md.

The kernel calls the methods of `Claims` as it searches. They judge by `easthaven.rules`, and by
searches that take no shortcuts.
"""

from collections import Counter
from dataclasses import replace
from itertools import chain

from easthaven.rules.cards import CARDS, FITS_ON, RANK, SUIT, SUITS
from easthaven.rules.game import play
from easthaven.rules.moves import legal_moves
from easthaven.rules.notation import DEAL
from easthaven.rules.table import COLUMNS, Table
from easthaven.solver.encoding import CARDS_BY_NUMBER, cards_in, layout_of, move_names
from easthaven.solver.kernel.best_first import Outcome, Search
from easthaven.solver.shortcuts import NEVER, NO_SHORTCUTS, shortcuts_for
from easthaven.solver.weights import weights_for
from harness.seatings import merges, seatings, splits_into_the_last_space
from harness.shapes import (
    is_split,
    merged,
    next_shapes,
    next_shapes_with_lazy_splits,
    seat_of,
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

    def made_stride(self, board, chosen, forced, merging, stored):
        table = self._table(board)
        self._require("legal stride", table, not play(table, self.rules, move_names(chosen)).error)
        for move in move_names(forced):
            before = table.copy()
            self._require("legal stride", before, not play(table, self.rules, [move]).error)
            holds = (
                (not table.stock or self.rules == self.free_rules)  # so no deal is held up
                and self._low_cards_can_follow(table, move[:2])
                and self._nothing_is_lost(before, table)
            )
            self._require("safe card", before, holds, move)
        for move in move_names(merging):
            table = self._merged(table, move)
        stored = self._table(stored)
        if stored.columns == table.columns and stored.hidden == table.hidden:
            return
        if sorted(stored.columns) == sorted(table.columns) or not self._applies(
            "twin_seats", table
        ):
            self._require("column order", table, in_order(stored) == in_order(table))
        else:
            there = in_order(stored) in map(in_order, seatings(table, self.rules))
            back = in_order(table) in map(in_order, seatings(stored, self.rules))
            self._require("twin seats", table, there and back)

    def left_out_cards(self, board, staying):
        table = self._table(board)
        for move in legal_moves(table, self.rules):
            if move[:2] not in cards_in(staying) or move.endswith("F"):
                continue
            if move[:2] not in table.column_of:
                self._require("safe card", table, self._stays_home(table, move), move)
                continue
            result, shape = table.after([move]), shape_of(table, self.rules)
            reached = next_shapes_with_lazy_splits(merged(table, self.rules), self.rules) | {shape}
            holds = self._applies("lazy_splits", table) and is_split(table, move)
            holds = holds and shape_of(result, self.rules) == shape
            holds = holds and next_shapes(result, self.rules) <= reached
            # Its seat cannot go home, so this is not the one split that lazy splits make.
            holds = holds and f"{seat_of(table, move[:2])}-F" not in legal_moves(result, self.rules)
            self._require("lazy split", table, holds, move)

    def left_out_move(self, board, move):
        table, [move] = self._table(board), move_names([move])
        earlier_spaces = [c for c in range(1, int(move[-1])) if not table.columns[c - 1]]
        kept = [table, *(table.after([f"{move[:2]}-{column}"]) for column in earlier_spaces)]
        holds = in_order(table.after([move])) in map(in_order, kept)
        self._require("column order", table, holds, move)

    def chose(self, board, kept, with_deals):
        """From no table that a node covers does a move lead where the choices kept do not."""
        table = self._table(board)
        if self._applies("lazy_splits", table):
            return
        seated = list(self._seatings(table))
        covered = [("twin seats", each) for each in seated]
        if self._applies("last_space", table):
            splits = (splits_into_the_last_space(each, self.rules) for each in seated)
            covered += [("last space", each) for each in chain(*splits)]
        if len(covered) == 1:
            return
        results = (self._table(at).after(move_names(moves)) for at, moves in kept)
        reached = self._stood_for([table, *results])
        for claim, each in covered:
            moves = legal_moves(each, self.rules)
            may_deal = (
                DEAL in legal_moves(table, self.rules)
                if claim == "twin seats"
                else bool(each.stock)
            )
            self._require(claim, each, (DEAL in moves) == may_deal, DEAL)
            for move in moves:
                if move != DEAL or with_deals or claim == "last space":
                    holds = self._is_covered(each.after([move]), reached)
                    self._require(claim, each, holds or self._stays_home(each, move), move)

    def left_out_deal(self, board, moves):
        table, moves = self._table(board), move_names(moves)
        dealt_first = table.copy()
        illegal = play(dealt_first, self.real_rules, [DEAL, *moves]).error
        same = str(dealt_first) == str(table.after([*moves, DEAL]))
        self._require("early deal", table, same and not illegal, *moves)
        if self._applies("twin_seats", table):
            sooner = self._stood_for(
                seating
                for seating in map(Table.copy, seatings(table, self.rules))
                if not play(seating, self.rules, [DEAL, *moves]).error
            )
            for seating in seatings(table.after(moves), self.rules):
                holds = in_order(seating.after([DEAL])) in sooner
                self._require("early deal", seating, holds, *moves)

    def dropped_dead_end(self, board, might_go_home):
        table = self._table(board)
        _, went_home = self._explore(table, self.free_rules, self.effort)
        holds = might_go_home.bit_count() < len(CARDS) and not went_home & ~might_go_home
        self._require("dead end", table, holds)

    def dropped_jam(self, board, might_go_home):
        """Jams are often far from the end, so a search with the other shortcuts looks too."""
        table = self._table(board)
        others = {**shortcuts_for(self.free_rules), "jams": NEVER}
        for shortcuts, budget in [(NO_SHORTCUTS, self.effort), (others, 10 * self.effort)]:
            outcome, went_home = self._explore(table, self.free_rules, budget, shortcuts)
            self._require("jam", table, outcome != Outcome.WON and not went_home & ~might_go_home)

    def _stays_home(self, table, move):
        """Whether a move brings back a card that would be safe."""
        return (
            move != DEAL
            and move[:2] not in table.column_of
            and self._applies("home_within_two", table)
            and self._low_cards_can_follow(table, move[:2])
        )

    def _is_covered(self, table, reached):
        """Whether it is one of these, or one of these but for a split."""
        merged = merges(table, self.rules) if self._applies("last_space", table) else []
        return any(in_order(each) in reached for each in [table, *merged])

    def _merged(self, table, move):
        """The table after a merge, which the search must be able to undo when it needs to."""
        result = table.copy()
        self._require("legal stride", table, not play(result, self.rules, [move]).error, move)
        if self._applies("forced_merges", table):
            same = shape_of(result, self.rules) == shape_of(table, self.rules)
            self._require("forced merge", table, same and self._applies("lazy_splits", table), move)
        else:
            undone = str(table) in map(str, splits_into_the_last_space(result, self.rules))
            self._require("last space", table, undone, move)
        return result

    def _applies(self, shortcut, table):
        return -(-len(table.stock) // COLUMNS) <= self.shortcuts[shortcut]

    def _seatings(self, table):
        return seatings(table, self.rules) if self._applies("twin_seats", table) else [table]

    def _stood_for(self, tables):
        """These tables and all that swaps lead to from them, each with its columns in order."""
        reached = set()
        for table in tables:
            if in_order(table) not in reached:
                reached.update(map(in_order, self._seatings(table)))
        return reached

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
    def _explore(table, rules, budget, shortcuts=NO_SHORTCUTS):
        search = Search(layout_of(table, rules), shortcuts, weights_for(rules), budget)
        return finished(search), search.ever_home

    def _table(self, board):
        numbers, hidden, deals_left = board
        columns = [[CARDS_BY_NUMBER[number] for number in column] for column in numbers]
        stock = self.start.stock[-(3 + COLUMNS * (deals_left - 1)) :] if deals_left else ()
        away = "".join(chain(*columns, stock))
        return Table(columns, hidden, {suit: 13 - away.count(suit) for suit in SUITS}, stock)

    def _require(self, claim, table, holds, *moves):
        if not holds:
            raise FalseClaim(f"{claim}: {' '.join(moves)} on {table} under {self.real_rules}")
        self.checked[claim] += 1


def in_order(table):
    """The columns, with those that get no more cards sorted."""
    columns = list(zip(map(tuple, table.columns), table.hidden, strict=True))
    dealt_on = min(len(table.stock), COLUMNS)
    return tuple(columns[:dealt_on]), tuple(sorted(columns[dealt_on:])), table.stock
