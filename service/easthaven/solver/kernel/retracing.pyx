"""Turns the nodes on the way to a win into moves: nodes keep none, and forget where cards sit."""

cimport cython

from easthaven.solver.kernel.board cimport (
    DEAL, HOME, Board, Move, Setup, column_with, deal_is_blocked, is_won, make, pile_at,
)
from easthaven.solver.kernel.cardsets cimport Cards, children, has, highest, only
from easthaven.solver.kernel.choices cimport Choices
from easthaven.solver.kernel.piles cimport ONE_CARD
from easthaven.solver.kernel.pruning cimport sort_alike_columns
from easthaven.solver.kernel.strides cimport Choice, Stride, take_opening, take_stride
from easthaven.solver.kernel.twin_seats cimport (
    Seating, goes_on_a_parent, is_swap, swaps_that_matter, seating_of, swap_of,
)
from easthaven.solver.kernel.visited cimport (
    NO_NODE, Key, NodeId, Visited, has_key, key_of, parent_of,
)


cdef tuple retraced(Choices choices, Visited visited, NodeId last):
    """The moves as (card, target), and whether a deal among them is blocked."""
    cdef Tracer tracer = Tracer(choices, visited)
    path = [NO_NODE]
    while last:
        path.append(last)
        last = parent_of(visited, last)
    for node in reversed(path[:-1]):  # the tracer starts at the first node
        tracer.stride_to(node)
    return tracer.line, tracer.dealt_freely


@cython.final
cdef class Tracer:
    cdef Setup setup
    cdef Choices choices
    cdef Visited visited
    cdef Board searched  # the latest node's board, with its columns not sorted
    cdef Board real  # after the line, which swaps a swappable card only when it has to
    cdef list line
    cdef bint dealt_freely

    def __init__(self, Choices choices, Visited visited):
        cdef Stride opening
        self.setup, self.choices, self.visited, self.line = choices.setup, choices, visited, []
        self.real = self.setup.start
        take_opening(self.setup, &choices.shortcuts, &self.searched, &opening)
        self.follow(self.setup.start, &opening)

    cdef int stride_to(self, NodeId node) except -1:
        """Finds again the stride to a node, or with NO_NODE to the win."""
        cdef Choice choice
        cdef Stride stride
        self.choices.find(&self.searched, True, True)
        for choice in self.choices.at[:self.choices.count]:
            take_stride(self.setup, &self.choices.shortcuts, &choice, &self.searched, &stride)
            if self.is_at(node, self.searched):
                return self.follow(choice.board, &stride)
        raise RuntimeError("the search lost the way to its own win")

    cdef bint is_at(self, NodeId node, Board board) noexcept:
        if node == NO_NODE:
            return is_won(&board)
        sort_alike_columns(&self.choices.shortcuts, &board)
        cdef Key key = key_of(&board)
        return has_key(self.visited, node, &key)

    cdef int follow(self, Board board, Stride* stride) except -1:
        """Makes on the real board the stride that the search made from this one."""
        cdef Move move
        cdef Seating seating
        cdef Cards matter
        for move in stride.moves[:stride.length]:
            seating = seating_of(self.setup, &board)
            if board.deals_left > self.choices.shortcuts.twin_seats:
                self.play(move)
            elif not is_swap(&board, seating.swappable, move):
                matter = swaps_that_matter(self.setup, &board, seating.swappable, move)
                self.seat(matter, seating.crossed)
                self.play(self.on_real_board(&board, move))
            make(self.setup, &board, move)
        return 0

    cdef int seat(self, Cards swappable, Cards crossed) except -1:
        """From the highest down, since a swap may disturb the cards that lie on it."""
        cdef int card
        while swappable:
            card = highest(swappable)
            swappable &= ~only(card)
            if has(crossed ^ seating_of(self.setup, &self.real).crossed, card):
                self.swap(card)
        return 0

    cdef int swap(self, int card) except -1:
        cdef Move move = swap_of(self.setup, &self.real, card)
        cdef Cards on_it = children(only(card)) & pile_at(self.setup, &self.real, move.source).cards
        on_it &= seating_of(self.setup, &self.real).swappable
        if on_it and self.setup.piles.grouping == ONE_CARD:
            self.swap(highest(on_it))
        return self.play(move)

    cdef Move on_real_board(self, Board* board, Move move) noexcept:
        cdef int parent
        if move.card == DEAL:
            return move
        if move.source != HOME:
            move.source = column_with(self.setup, &self.real, move.card)
        if goes_on_a_parent(board, move):
            parent = pile_at(self.setup, board, move.target).top
            move.target = column_with(self.setup, &self.real, parent)
        return move

    cdef int play(self, Move move) except -1:
        self.dealt_freely |= move.card == DEAL and deal_is_blocked(self.setup, &self.real)
        self.line.append((move.card, move.target))
        return make(self.setup, &self.real, move)
