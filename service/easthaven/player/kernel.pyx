"""The compiled fair player. `hints.py` is its face."""

from libc.stdint cimport uint8_t, uint64_t
from libc.stdlib cimport free

from easthaven.player.features cimport *
from easthaven.player.lookahead cimport *
from easthaven.player.network cimport *
from easthaven.solver.board cimport *
from easthaven.solver.cardsets cimport *
from easthaven.solver.piles cimport *
from easthaven.solver.visited cimport NodeId

import os
cdef int K[8]
for _i, _k in enumerate(eval(os.environ.get("K", "4,30000,30,0"))): K[_i] = _k

cdef enum:
    MOST_POSITIONS = 60_000  # while no way to a new card has been found

SHAPE = (FACTS, STAGES, UNITS)


cdef class Network:
    cdef Weights weights

    def __init__(self, inputs, outputs):
        self.weights.inputs, self.weights.outputs = inputs, outputs


cdef class Choice:
    """The way to a new card that the player likes best."""

    cdef Player player
    cdef Network network
    cdef Lookahead now, later
    cdef End chosen

    def __init__(self, layout, shortcuts, Network network, NodeId effort, int guesses, uint64_t whim):
        cdef Board board
        self.network = network
        self.player.shortcuts, self.player.weights = shortcuts, &network.weights
        self.player.whim = whim
        load(&self.player.game, &board, layout)
        with nogil:
            look_ahead(&self.player, &self.now, &board, effort, MOST_POSITIONS)
            self.chosen = self.now.best
            if guesses and self.chosen.node:
                self.compare_close_ends(guesses)

    def __dealloc__(self):
        free_lookahead(&self.now)
        free_lookahead(&self.later)
        free(self.player.game.piles.at)

    def line(self):
        """The moves as (card, target); none if no way was found."""
        cdef NodeId node = self.chosen.node
        moves = [(DEAL, 0)] if node and self.chosen.way == BY_DEAL else []
        while node > 1:
            moves.append((self.now.steps[node].move.card, self.now.steps[node].move.target))
            node = self.now.visited.nodes[node].parent
        return moves[::-1]

    def judgement(self):
        """The stage, the facts and the chance of a win at the end of the line, to train on."""
        cdef Facts facts
        cdef Board* board = &self.now.steps[self.chosen.node].board
        cdef bint dealing = self.chosen.way == BY_DEAL
        describe(&self.player.game, board, dealing, &facts)
        numbers = [number for number in facts.numbers[:facts.count]]
        return stage_of(board, dealing), numbers, chance_of(self.chosen.value) / <double>ONE

    cdef int compare_close_ends(self, int guesses) except -1 nogil:
        """Settles a close call by guessing the new cards and looking one step further."""
        cdef End rivals[2 * <int>WAYS]
        cdef End end
        cdef int count = 0, index, place
        cdef long long total, most = -1
        for index in range(2 * WAYS):
            end = self.now.best_by[index] if index < WAYS else self.now.first_by[index - WAYS]
            if not end.node or end.value < self.now.best.value - K[1]:
                continue
            if index >= WAYS and end.node == self.now.best_by[end.way].node:
                continue
            place = count
            while place and rivals[place - 1].value < end.value:
                rivals[place] = rivals[place - 1]
                place -= 1
            rivals[place] = end
            count += 1
        for index in range(min(count, K[0]) if count > 1 else 0):
            total = self.foresee(rivals[index], guesses) + K[3] * chance_of(rivals[index].value) // 4
            if total > most:
                most, self.chosen = total, rivals[index]
        return 0

    cdef long long foresee(self, End end, int guesses) except -1 nogil:
        """The mean chance of a win after the next line. Every rival gets the same guesses."""
        cdef Game* game = &self.player.game
        cdef Board board = self.now.steps[end.node].board
        cdef Sight sight
        cdef uint8_t unseen[52]
        cdef int count = 0, guess, column, hidden = 0
        cdef long long total = 0
        look(game, &board, &sight)
        while sight.unseen:
            unseen[count] = lowest(sight.unseen)
            sight.unseen &= sight.unseen - 1
            count += 1
        if count <= (LAST_DEAL_SIZE if end.way == BY_DEAL else 1):
            return chance_of(end.value)  # nothing is left to turn, and the network judges no win
        guesses = guesses if end.way == BY_DEAL else min(guesses, count)
        for guess in range(guesses):
            board = self.now.steps[end.node].board
            reserve_piles(&game.piles)
            if end.way == BY_DEAL:
                shuffle_front(unseen, count, deal_size(board.deals_left), guess)
                for column in range(deal_size(board.deals_left)):
                    board.columns[column] = with_card(&game.piles, board.columns[column], unseen[column])
                board.deals_left -= 1
            else:
                turn_over(game, &board, end.way, unseen[(2 * guess + 1) * count // (2 * guesses)])
            look_ahead(&self.player, &self.later, &board, K[2], 10 * K[2])
            total += chance_of(self.later.best.value) if self.later.best.node else 0
        return total // guesses


cdef void turn_over(Game* game, Board* board, int column, int card) noexcept nogil:
    cdef PileId below = pile_at(game, board, column).below
    if below == EMPTY:
        board.columns[column] = with_card(&game.piles, EMPTY, card)
    else:
        board.columns[column] = add_pile(&game.piles, below, card, True)


cdef void shuffle_front(uint8_t* cards, int count, int wanted, uint64_t seed) noexcept nogil:
    cdef int place, other
    for place in range(wanted):
        seed = (seed + 1) * 6364136223846793005ULL + 1442695040888963407ULL
        other = place + (seed >> 33) % (count - place)
        cards[place], cards[other] = cards[other], cards[place]
