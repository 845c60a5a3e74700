"""Parts of the kernel by themselves, for the tests to hold against the rules."""

from easthaven.solver.kernel.board cimport (
    HOME, MOST_MOVES, NOWHERE, Board, Move, Setup, Surface, find_surface, list_card_moves, make,
    may_deal, move_of, source_of, target_takes, the_deal,
)
from easthaven.solver.kernel.cardsets cimport DECK_SIZE
from easthaven.solver.kernel.dead_ends cimport is_dead_end


def proves_dead(layout):
    cdef Setup setup = Setup(layout)
    return is_dead_end(setup, &setup.start)


def allowed_card_moves(layout):
    """Each (card, target) that the board allows when it is asked about one move."""
    cdef Setup setup = Setup(layout)
    cdef int card, source, target
    allowed = []
    for card in range(DECK_SIZE):
        source = source_of(setup, &setup.start, card)
        for target in range(HOME + 1 if source != NOWHERE else 0):
            if target_takes(setup, &setup.start, move_of(card, source, target)):
                allowed.append((card, target))
    return allowed


def count_lines(layout, int depth):
    """How many sequences of legal moves have this length."""
    cdef Setup setup = Setup(layout)
    return lines_from(setup, &setup.start, depth)


cdef long long lines_from(Setup setup, Board* board, int depth) except -1:
    cdef Surface surface
    cdef Move moves[MOST_MOVES]
    cdef Board after
    cdef long long total = 0
    if not depth:
        return 1
    find_surface(setup, board, &surface)
    cdef int count = list_card_moves(setup, board, &surface, moves)
    moves[count] = the_deal()
    for move in moves[:count + may_deal(setup, board)]:
        after = board[0]
        make(setup, &after, move)
        total += lines_from(setup, &after, depth - 1)
    return total
