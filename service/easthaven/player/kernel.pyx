"""The compiled fair player. `hints.py` is its face."""

from libc.stdint cimport uint64_t
from libc.stdlib cimport free

from easthaven.player.features cimport *
from easthaven.player.lookahead cimport *
from easthaven.player.network cimport *
from easthaven.solver.board cimport *
from easthaven.solver.visited cimport NodeId

SHAPE = (FACTS, STAGES, UNITS)


cdef class Network:
    cdef Weights weights

    def __init__(self, inputs, outputs):
        self.weights.inputs, self.weights.outputs = inputs, outputs


cdef class Choice:
    """The way to a new card that the player likes best."""

    cdef Player player
    cdef Network network
    cdef Lookahead ahead

    def __init__(self, layout, shortcuts, Network network, NodeId effort, uint64_t whim):
        cdef Board board
        self.network = network
        self.player.shortcuts, self.player.weights = shortcuts, &network.weights
        self.player.whim = whim
        load(&self.player.game, &board, layout)
        with nogil:
            look_ahead(&self.player, &self.ahead, &board, effort)

    def __dealloc__(self):
        free_lookahead(&self.ahead)
        free(self.player.game.piles.at)

    def line(self):
        """The moves as (card, target); none if no way was found."""
        cdef NodeId node = self.ahead.best.node
        moves = [(DEAL, 0)] if self.ahead.best.dealing else []
        while node > 1:
            moves.append((self.ahead.steps[node].move.card, self.ahead.steps[node].move.target))
            node = self.ahead.visited.nodes[node].parent
        return moves[::-1]

    def judgement(self):
        """The stage, the facts and the log-odds of a win at the end of the line, to train on."""
        cdef Facts facts
        cdef Board* board = &self.ahead.steps[self.ahead.best.node].board
        cdef bint dealing = self.ahead.best.dealing
        describe(&self.player.game, board, dealing, &facts)
        numbers = [number for number in facts.numbers[:facts.count]]
        return stage_of(board, dealing), numbers, self.ahead.best.value / <double>ONE
