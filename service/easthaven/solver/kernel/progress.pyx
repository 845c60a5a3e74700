"""Whether a game can still get anywhere: the check behind the status `lost`."""

from libc.stdint cimport uint32_t

from easthaven.solver.kernel.board cimport (
    COLUMNS, MOST_MOVES, Board, Move, Setup, Surface, find_surface, list_card_moves, make,
    may_deal, pile_at,
)
from easthaven.solver.kernel.cardsets cimport DECK_SIZE, size
from easthaven.solver.kernel.frontier cimport Frontier
from easthaven.solver.kernel.pruning cimport Shortcuts, only_renumbers, sort_alike_columns
from easthaven.solver.kernel.visited cimport (
    NO_NODE, Key, NodeId, Visited, key_at, key_of, node_in, slot_for, unpack,
)


cpdef enum Finding:
    STUCK
    NOT_STUCK
    OUT_OF_POSITIONS


def look_for_progress(layout, Shortcuts shortcuts, int most_home, NodeId limit):
    cdef Setup setup = Setup(layout)
    cdef Visited visited = Visited()
    cdef Frontier frontier = Frontier(visited)
    cdef int finding
    with nogil:
        finding = explore(setup, &shortcuts, visited, frontier, most_home, limit)
    return Finding(finding)


cdef int explore(
    Setup setup, Shortcuts* shortcuts, Visited visited, Frontier frontier, int most_home,
    NodeId limit,
) except -1 nogil:
    """Tries every position, those with the most cards home first."""
    cdef Surface surface
    cdef Move moves[MOST_MOVES]
    cdef Board board = setup.start, after
    cdef int index, hidden = cards_hidden(setup, &board)
    remember(shortcuts, visited, frontier, &board)
    cdef NodeId node = frontier.take()
    while node:
        if visited.count >= limit:
            return OUT_OF_POSITIONS
        unpack(setup, key_at(visited, node), &board)
        if may_deal(setup, &board):
            return NOT_STUCK
        find_surface(setup, &board, &surface)
        for index in range(list_card_moves(setup, &board, &surface, 0, moves)):
            if not only_renumbers(setup, shortcuts, &board, &surface, moves[index]):
                after = board
                make(setup, &after, moves[index])
                if size(after.home) > most_home or cards_hidden(setup, &after) < hidden:
                    return NOT_STUCK
                remember(shortcuts, visited, frontier, &after)
        node = frontier.take()
    return STUCK


cdef inline int cards_hidden(Setup setup, Board* board) noexcept nogil:
    cdef int column, total = 0
    for column in range(COLUMNS):
        total += pile_at(setup, board, column).hidden
    return total


cdef inline int remember(
    Shortcuts* shortcuts, Visited visited, Frontier frontier, Board* board
) except -1 nogil:
    sort_alike_columns(shortcuts, board)
    cdef Key key = key_of(board)
    cdef uint32_t* slot = slot_for(visited, &key)
    if not node_in(visited, slot):
        frontier.add(visited.add(slot, &key, NO_NODE), 0, DECK_SIZE - size(board.home))
    return 0
