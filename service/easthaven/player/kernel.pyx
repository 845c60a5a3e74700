"""Searches what can be seen for the best way to a new card. `hints.py` is its face."""

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from easthaven.player.features cimport *
from easthaven.solver.board cimport *
from easthaven.solver.cardsets cimport *
from easthaven.solver.memory cimport resized
from easthaven.solver.piles cimport *
from easthaven.solver.pruning cimport *
from easthaven.solver.score cimport SCORES
from easthaven.solver.visited cimport *

cdef enum:
    UNITS = 32
    MOST_POSITIONS = 60_000  # while no way to a new card has been found

SHAPE = (FACTS, STAGES, UNITS)

cdef struct Step:
    Board board
    Move move
    int moves


cdef class Network:
    """Judges a table by its facts: one hidden layer, in integers so that all machines agree."""

    cdef short inputs[<int>FACTS][<int>UNITS]
    cdef short outputs[<int>STAGES][<int>UNITS + 1]

    def __init__(self, inputs, outputs):
        self.inputs, self.outputs = inputs, outputs

    cdef long long value(self, Facts* facts, int stage) noexcept nogil:
        """The log-odds of a win, in 65,536ths."""
        cdef short sums[<int>UNITS]
        cdef short* weights
        cdef int index, unit
        cdef long long total = self.outputs[stage][<int>UNITS] * 256
        memset(sums, 0, sizeof(sums))
        for index in range(facts.count):
            weights = self.inputs[facts.numbers[index]]
            for unit in range(UNITS):
                sums[unit] += weights[unit]
        for unit in range(UNITS):
            total += max(sums[unit], 0) * self.outputs[stage][unit]
        return total


cdef class Lookahead:
    cdef Game game
    cdef Shortcuts shortcuts
    cdef Network network
    cdef Visited visited
    cdef Frontier frontier
    cdef Step* steps  # by node
    cdef uint64_t whim
    cdef NodeId best
    cdef bint best_deals
    cdef readonly long long value

    def __init__(self, layout, shortcuts, Network network, NodeId effort, uint64_t whim):
        """A `whim` other than 0 blurs the judgement, each in a way of its own."""
        cdef Step start
        cdef NodeId node
        self.shortcuts, self.network, self.whim = shortcuts, network, whim
        load(&self.game, &start.board, layout)
        effort = min(effort, <NodeId>MOST_POSITIONS)
        start.move, start.moves = move_of(DEAL, 0, 0), 0
        with nogil:
            self.steps = <Step*>resized(NULL, (MOST_POSITIONS + MOST_MOVES + 1) * sizeof(Step))
            start_visited(&self.visited)
            start_frontier(&self.frontier)
            self.visit(&start, 0)
            while self.visited.count < (effort if self.best else <NodeId>MOST_POSITIONS):
                node = dequeue(&self.frontier, self.visited.nodes)
                if not node:
                    break
                self.expand(node)

    def __dealloc__(self):
        free_visited(&self.visited)
        free(self.game.piles.at)
        free(self.steps)

    def line(self):
        """The moves as (card, target); none if no way was found."""
        cdef NodeId node = self.best
        moves = [(DEAL, 0)] if self.best_deals else []
        while node > 1:
            moves.append((self.steps[node].move.card, self.steps[node].move.target))
            node = self.visited.nodes[node].parent
        return moves[::-1]

    def facts(self):
        """The stage and the facts at the end of the line, to train on."""
        cdef Facts facts
        cdef Board* board = &self.steps[self.best].board
        describe(&self.game, board, self.best_deals, &facts)
        return stage_of(board, self.best_deals), [number for number in facts.numbers[:facts.count]]

    cdef int expand(self, NodeId node) except -1 nogil:
        cdef Board* board = &self.steps[node].board
        cdef Surface surface
        cdef Move moves[MOST_MOVES]
        cdef Move move
        cdef Step step
        cdef Cards safe = safe_for_home(&self.shortcuts, board)
        survey(&self.game, board, &surface)
        cdef int count = list_card_moves(&self.game, board, &surface, moves)
        if safe & surface.tops:
            count, move.card = 1, lowest(safe & surface.tops)
            moves[0] = move_of(move.card, surface.column_of[move.card], HOME)
        for move in moves[:count]:
            if not is_needless(&self.game, &self.shortcuts, board, &surface, move):
                step.board, step.move, step.moves = board[0], move, self.steps[node].moves + 1
                make(&self.game, &step.board, move)
                self.visit(&step, node)
        return 0

    cdef int visit(self, Step* step, NodeId parent) except -1 nogil:
        cdef Board in_order = step.board
        sort_alike_columns(&self.shortcuts, &in_order)
        cdef Key key = key_of(&in_order)
        cdef uint32_t* slot = free_slot(&self.visited, key)
        if slot == NULL:
            return 0
        cdef NodeId node = add_node(&self.visited, slot, key, parent)
        cdef Board* board = &step.board
        self.steps[node] = step[0]
        if step.move.source != HOME and pile_at(&self.game, board, step.move.source).top == UNSEEN:
            self.weigh(node, False)
            return 0
        if may_deal(&self.game, board):
            self.weigh(node, True)
        enqueue(&self.frontier, self.visited.nodes, node, 0, self.disorder(board, step.moves))
        return 0

    cdef void weigh(self, NodeId node, bint dealing) noexcept nogil:
        cdef Facts facts
        cdef Step* step = &self.steps[node]
        describe(&self.game, &step.board, dealing, &facts)
        # A small charge for each move keeps idle ones out of a hint.
        cdef long long value = self.network.value(&facts, stage_of(&step.board, dealing))
        value -= 400 * step.moves
        if self.whim:
            value += (hash_of(self.visited.nodes[node].key) * (2 * self.whim + 1)) >> 48
        if not self.best or value > self.value:
            self.best, self.best_deals, self.value = node, dealing, value

    cdef int disorder(self, Board* board, int moves) noexcept nogil:
        """Every move that can block a deal lowers this, so the search soon comes to a legal deal."""
        cdef int column, total = moves + 3 * (52 - size(board.home))
        cdef Pile* pile
        for column in range(COLUMNS):
            pile = pile_at(&self.game, board, column)
            total += 3 * (pile.height > 0) + 6 * <int>(pile.faults >> 8 * OUT_OF_SEQUENCE & 255)
        return min(total, SCORES - 1)
