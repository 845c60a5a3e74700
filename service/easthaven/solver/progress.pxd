# Whether a game with no stock can still get anywhere: the check behind the status `lost`.

from libc.stdint cimport uint32_t

from easthaven.solver.board cimport *
from easthaven.solver.cardsets cimport *
from easthaven.solver.pruning cimport Shortcuts, is_needless, sort_alike_columns
from easthaven.solver.visited cimport *


cdef inline int makes_no_progress(
    Game* game, Shortcuts* shortcuts, Visited* visited, Board board, int most_home, NodeId limit
) except -1 nogil:
    """True only if every position has been tried, breadth first, within the limit."""
    cdef Surface surface
    cdef Move moves[MOST_MOVES]
    cdef Board after
    cdef NodeId node = 0
    cdef int index, hidden = cards_hidden(game, &board)
    start_visited(visited)
    remember(shortcuts, visited, &board)
    while node < visited.count < limit:
        node += 1
        unpack(game, visited.nodes[node].key, &board)
        survey(game, &board, &surface)
        for index in range(list_card_moves(game, &board, &surface, moves)):
            if not is_needless(game, shortcuts, &board, &surface, moves[index]):
                after = board
                make(game, &after, moves[index])
                if size(after.home) > most_home or cards_hidden(game, &after) < hidden:
                    return False
                remember(shortcuts, visited, &after)
    return node == visited.count


cdef inline int cards_hidden(Game* game, Board* board) noexcept nogil:
    cdef int column, total = 0
    for column in range(COLUMNS):
        total += pile_at(game, board, column).hidden
    return total


cdef inline int remember(Shortcuts* shortcuts, Visited* visited, Board* board) except -1 nogil:
    sort_alike_columns(shortcuts, board)
    cdef uint32_t* slot = free_slot(visited, key_of(board))
    if slot:
        add_node(visited, slot, key_of(board), 0)
    return 0
