"""Whether a game with no stock can still get anywhere: the check behind the status `lost`."""

from libc.stdint cimport uint32_t

from easthaven.solver.kernel.board cimport (
    COLUMNS, MOST_MOVES, Board, Move, Setup, Surface, find_surface, list_card_moves, make, pile_at,
)
from easthaven.solver.kernel.cardsets cimport size
from easthaven.solver.kernel.pruning cimport Shortcuts, is_needless, sort_alike_columns
from easthaven.solver.kernel.visited cimport (
    NO_NODE, Key, NodeId, Visited, key_of, node_in, slot_for, unpack,
)


def proves_stuck(layout, Shortcuts shortcuts, int most_home, NodeId limit):
    cdef Setup setup = Setup(layout)
    cdef Visited visited = Visited()
    cdef bint stuck
    with nogil:
        stuck = makes_no_progress(setup, &shortcuts, visited, most_home, limit)
    return stuck


cdef int makes_no_progress(
    Setup setup, Shortcuts* shortcuts, Visited visited, int most_home, NodeId limit
) except -1 nogil:
    """True only if every position has been tried, breadth first, within the limit."""
    cdef Surface surface
    cdef Move moves[MOST_MOVES]
    cdef Board board = setup.start, after
    cdef NodeId node = NO_NODE
    cdef int index, hidden = cards_hidden(setup, &board)
    remember(shortcuts, visited, &board)
    while node < visited.count < limit:
        node += 1
        unpack(setup, &visited.nodes[node].key, &board)
        find_surface(setup, &board, &surface)
        for index in range(list_card_moves(setup, &board, &surface, moves)):
            if not is_needless(setup, shortcuts, &board, &surface, moves[index]):
                after = board
                make(setup, &after, moves[index])
                if size(after.home) > most_home or cards_hidden(setup, &after) < hidden:
                    return False
                remember(shortcuts, visited, &after)
    return node == visited.count


cdef inline int cards_hidden(Setup setup, Board* board) noexcept nogil:
    cdef int column, total = 0
    for column in range(COLUMNS):
        total += pile_at(setup, board, column).hidden
    return total


cdef inline int remember(Shortcuts* shortcuts, Visited visited, Board* board) except -1 nogil:
    sort_alike_columns(shortcuts, board)
    cdef Key key = key_of(board)
    cdef uint32_t* slot = slot_for(visited, &key)
    if not node_in(visited, slot):
        visited.add(slot, &key, NO_NODE)
    return 0
