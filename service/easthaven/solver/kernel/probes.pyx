"""Parts of the kernel by themselves, for the tests to hold against the rules."""

from easthaven.solver.kernel.board cimport (
    HOME, MOST_MOVES, NOWHERE, Board, Move, Setup, Surface, find_surface, list_card_moves, make,
    may_deal, move_of, source_of, target_takes, the_deal,
)
from easthaven.solver.kernel.cardsets cimport DECK_SIZE
from easthaven.solver.kernel.dead_ends cimport DeadEndTest
from easthaven.solver.kernel.jams cimport JamTest
from easthaven.solver.kernel.visited cimport (
    NO_NODE, Key, Visited, key_at, key_of, node_in, slot_for, unpack_columns,
)


def proves_dead(layout):
    cdef Setup setup = Setup(layout)
    return DeadEndTest(setup).is_dead_end(&setup.start)


def proves_jammed(layout):
    cdef Setup setup = Setup(layout)
    return JamTest(setup).is_jammed(&setup.start, 0)


def stored_and_read_back(boards):
    """A board is seven piles' numbers and the deals left. Gives each one's node and its content."""
    cdef Visited visited = Visited()
    cdef Board board
    cdef Key key
    nodes = []
    for piles, deals_left in boards:
        board.columns, board.deals_left = piles, deals_left
        key = key_of(&board)
        slot = slot_for(visited, &key)
        nodes.append(node_in(visited, slot) or visited.add(slot, &key, NO_NODE))
    held = []
    for node in nodes:
        unpack_columns(key_at(visited, node), &board)
        held.append((node, (board.columns, board.deals_left)))
    return held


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
    cdef int count = list_card_moves(setup, board, &surface, 0, moves)
    moves[count] = the_deal()
    for move in moves[:count + may_deal(setup, board)]:
        after = board[0]
        make(setup, &after, move)
        total += lines_from(setup, &after, depth - 1)
    return total
