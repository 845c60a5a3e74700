"""Searches an easier game until it is won or has no position left. The checker visits the same."""

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from easthaven.prover.easier_game cimport EasierGame, Position, Successor
from easthaven.prover.reached cimport Reached, add_if_new, are_equal, hash_of, sort_alike_columns
from easthaven.solver.kernel.board cimport COLUMNS, MOST_MOVES, Setup, is_won, pile_at
from easthaven.solver.kernel.cardsets cimport Cards, size
from easthaven.solver.kernel.frontier cimport Frontier
from easthaven.solver.kernel.score cimport FEATURES, score
from easthaven.solver.kernel.shortening cimport shortened
from easthaven.solver.kernel.visited cimport NO_NODE, NodeId, fetch_soon, parent_of

# These only order the search. They find a well-hidden win in about half the positions.
cdef enum:
    LOOK_BITS = 16
    CHARGE_FOR_A_LOOKALIKE = 60
    MOST_LOOKALIKES = 30
    CREDIT_FOR_AN_ORPHAN = 10


@cython.final
cdef class EasierSearch:
    cdef EasierGame game
    cdef int weights[2][<int>FEATURES]  # with the stock gone, and before
    cdef Reached reached
    cdef Frontier frontier
    cdef uint8_t lookalikes[1 << LOOK_BITS]  # how many positions have had each look
    cdef NodeId winner  # NO_NODE until there is one
    cdef readonly NodeId waiting  # how many positions are still to be expanded

    def __cinit__(self, layout, set_aside, weights):
        self.game, self.weights = EasierGame(Setup(layout), set_aside), weights
        self.reached = Reached()
        self.frontier = Frontier(self.reached)
        cdef Position start = self.game.start()
        sort_alike_columns(&start)
        self.visit(&start, hash_of(&start), NO_NODE)

    @property
    def positions(self):
        return self.reached.count

    @property
    def won(self):
        return self.winner != NO_NODE

    @property
    def passed_over(self):
        """By deals left, the cards whose choice would have changed the search so far."""
        return self.game.passed_over

    def run(self, NodeId positions):
        """Goes on until it wins, has none waiting, or has visited more than so many in all."""
        with nogil:
            while self.waiting and not self.winner and self.reached.count <= positions:
                self.waiting -= 1
                self.expand(self.frontier.take())

    def solution(self):
        """The winning moves as (card, target), for a search of the real game."""
        cdef Position at = self.game.start()
        cdef Successor after
        cdef NodeId node = self.winner
        path, line = [], []
        while parent_of(self.reached, node):
            path.append(node)
            node = parent_of(self.reached, node)
        for node in reversed(path):
            after = self.successor_at(&at, node)
            line.append((after.move.card, after.move.target))
            at = after.at
        return shortened(self.game.setup, line)

    cdef Successor successor_at(self, Position* at, NodeId node) except *:
        """Finds the move again, since a stored position has lost the order of its columns."""
        cdef Successor successors[MOST_MOVES]
        cdef Position after
        cdef int index
        for index in range(self.game.list_successors(at, successors)):
            after = successors[index].at
            sort_alike_columns(&after)
            if are_equal(&after, &self.reached.at[node]):
                return successors[index]
        raise RuntimeError("no move leads to the next position of the prover's win")

    cdef int expand(self, NodeId node) except -1 nogil:
        cdef Successor successors[MOST_MOVES]
        cdef uint64_t hashes[MOST_MOVES]
        cdef int index, count = self.game.list_successors(&self.reached.at[node], successors)
        # In a large search a slot is seldom in the cache, so all are fetched before any is read.
        for index in range(count):
            sort_alike_columns(&successors[index].at)
            hashes[index] = hash_of(&successors[index].at)
            fetch_soon(&self.reached.slots[hashes[index] & self.reached.mask])
        for index in range(count):
            self.visit(&successors[index].at, hashes[index], node)
        return 0

    cdef inline int visit(self, Position* at, uint64_t hashed, NodeId parent) except -1 nogil:
        cdef NodeId node = add_if_new(self.reached, at, hashed, parent)
        if node:
            self.winner = node if is_won(&at.board) else self.winner
            self.frontier.add(node, at.board.deals_left, self.cost_of(at))
            self.waiting += 1
        return 0

    cdef inline int cost_of(self, Position* at) noexcept nogil:
        """The solver's score, made worse by each earlier position that had the same look."""
        cdef uint8_t* lookalikes = &self.lookalikes[look_of(self.game.setup, at)]
        cdef int cost = score(self.game.setup, &at.board, self.weights[at.board.deals_left > 0])
        cost += CHARGE_FOR_A_LOOKALIKE * lookalikes[0] - CREDIT_FOR_AN_ORPHAN * size(at.orphans)
        lookalikes[0] += lookalikes[0] < MOST_LOOKALIKES
        return cost


cdef inline size_t look_of(Setup setup, Position* at) noexcept nogil:
    """A hash of the stage, the cards that are out of play, and those that lie on a parent."""
    cdef Cards seated = at.riders
    cdef int column
    for column in range(COLUMNS):
        seated |= pile_at(setup, &at.board, column).seated
    cdef uint64_t look = (seated << 3) + at.board.deals_left + at.board.home * 0xBF58476D1CE4E5B9ULL
    return (look * 0x9E3779B97F4A7C15ULL) >> (64 - LOOK_BITS)
