# The kernel's moves: the fast twin of `easthaven.rules`, against which it is tested.

cimport cython
from libc.stdint cimport uint8_t, uint64_t

from easthaven.solver.kernel.cardsets cimport (
    Cards, children, foundation_tops, has, next_home, only, whole_deck,
)
from easthaven.solver.kernel.piles cimport EMPTY, Pile, PileId, Piles

cdef enum:
    COLUMNS = 7
    HOME = 7  # as a source or a target
    NOWHERE = 8  # as the source of a card that cannot move
    DEAL = 63  # as a move's card
    MOST_DEALS = 5
    LAST_DEAL_SIZE = 3
    MOST_MOVES = 52 * 8 + 1  # in one position

# A position.
cdef struct Board:
    PileId columns[COLUMNS]
    int deals_left
    Cards home  # the cards that are neither in a column nor in the stock

cdef struct Move:
    uint8_t card  # the lowest-lying card that moves, or DEAL
    uint8_t source  # a column from 0, or HOME
    uint8_t target  # likewise
    uint8_t padding  # four bytes are copied in one go, and three are not

# What a board has on top, worked out once for all its moves.
cdef struct Surface:
    Cards tops  # the bare cards
    uint64_t spaces  # the set of empty columns
    uint8_t column_of[64]  # by bare card


# What stays the same all through a search.
@cython.final
cdef class Setup:
    cdef Piles piles
    cdef bint kings_block, better_places_block, spaces_block  # as in `encoding.Blocking`
    cdef bint returns  # whether cards may come back from home
    cdef Cards fills_space  # the cards that an empty column takes
    cdef uint8_t dealt[MOST_DEALS + 1][COLUMNS]  # the next deal's cards, by deals left
    cdef Cards stock[MOST_DEALS + 1]  # by deals left
    cdef Board start


cdef int list_card_moves(
    Setup setup, Board* board, Surface* surface, Cards staying, Move* moves
) noexcept nogil
cdef bint deal_is_blocked(Setup setup, Board* board) noexcept nogil
cdef int make(Setup setup, Board* board, Move move) except -1 nogil


cdef inline Pile* pile_at(Setup setup, Board* board, int column) noexcept nogil:
    return &setup.piles.at[board.columns[column]]


cdef inline int column_with(Setup setup, Board* board, int card) noexcept nogil:
    """The card must be in a column."""
    cdef int column = 0
    while not has(pile_at(setup, board, column).cards, card):
        column += 1
    return column


cdef inline int deal_size(int deals_left) noexcept nogil:
    return LAST_DEAL_SIZE if deals_left == 1 else COLUMNS


cdef inline bint is_won(Board* board) noexcept nogil:
    return board.home == whole_deck()


cdef inline Move move_of(int card, int source, int target) noexcept nogil:
    return Move(card=card, source=source, target=target, padding=0)


cdef inline bint goes_to_a_column(Move move) noexcept nogil:
    return move.card != DEAL and move.target != HOME


cdef inline Move the_deal() noexcept nogil:
    return move_of(DEAL, 0, 0)


cdef inline void find_surface(Setup setup, Board* board, Surface* surface) noexcept nogil:
    cdef int column, top
    surface.tops = surface.spaces = 0
    for column in range(COLUMNS):
        if board.columns[column] == EMPTY:
            surface.spaces |= only(column)
        else:
            top = pile_at(setup, board, column).top
            surface.tops |= only(top)
            surface.column_of[top] = column


cdef inline Cards movable_from(Setup setup, Board* board, int source) noexcept nogil:
    """The cards that may leave a column or the foundations."""
    if source != HOME:
        return pile_at(setup, board, source).movable
    return foundation_tops(board.home) if setup.returns and not is_won(board) else 0


cdef inline int source_of(Setup setup, Board* board, int card) noexcept nogil:
    cdef int source
    for source in range(HOME + 1):
        if has(movable_from(setup, board, source), card):
            return source
    return NOWHERE


cdef inline bint target_takes(Setup setup, Board* board, Move move) noexcept nogil:
    """Whether a move is legal, given that its card may leave its source."""
    if move.target == move.source:
        return False
    if move.target == HOME:
        return (
            pile_at(setup, board, move.source).top == move.card
            and has(next_home(board.home), move.card)
        )
    if board.columns[move.target] == EMPTY:
        return has(setup.fills_space, move.card)
    return has(children(only(pile_at(setup, board, move.target).top)), move.card)


cdef inline bint may_deal(Setup setup, Board* board) noexcept nogil:
    return board.deals_left > 0 and not deal_is_blocked(setup, board)


cdef inline Move send_home(Setup setup, Board* board, int column) noexcept nogil:
    """Makes that move, which must be legal, with the column's top card."""
    cdef Pile* pile = pile_at(setup, board, column)
    board.home |= only(pile.top)
    board.columns[column] = pile.below
    return move_of(pile.top, column, HOME)


cdef inline int column_to_send_home(Setup setup, Board* board, Cards wanted) noexcept nogil:
    """The first column whose top card is one of these and can go home, or NOWHERE."""
    cdef int column
    wanted &= next_home(board.home)
    if wanted:
        for column in range(COLUMNS):
            if has(wanted, pile_at(setup, board, column).top):
                return column
    return NOWHERE


cdef inline void sort_columns_from(Board* board, int first) noexcept nogil:
    """Compares every time, since a branch on the order would seldom be predicted."""
    cdef int column, place
    cdef PileId pile, other
    for column in range(first + 1, COLUMNS):
        pile = board.columns[column]
        for place in range(first, column):
            other = board.columns[place]
            board.columns[place], pile = max(pile, other), min(pile, other)
        board.columns[column] = pile
