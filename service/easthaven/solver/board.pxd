# The kernel's moves: the fast twin of `easthaven.rules`, against which it is tested.

from libc.stdint cimport uint8_t

from easthaven.solver.cardsets cimport *
from easthaven.solver.piles cimport *

cdef enum:
    COLUMNS = 7
    HOME = 7  # as a source or a target
    DEAL = 63  # as a move's card
    MOST_DEALS = 5
    LAST_DEAL_SIZE = 3
    MOST_MOVES = 52 * 8 + 1

cdef enum DealRule:
    ANY_TIME
    KINGS_PLACED
    NO_MOVES

# What stays the same all through a search.
cdef struct Game:
    Piles piles
    DealRule deal
    bint returns
    Cards fills_space
    uint8_t dealt[MOST_DEALS + 1][COLUMNS]  # by deals left
    Cards stock[MOST_DEALS + 1]

cdef struct Board:
    PileId columns[COLUMNS]
    int deals_left
    Cards home

cdef struct Move:
    uint8_t card
    uint8_t source
    uint8_t target

cdef struct Surface:
    Cards tops
    unsigned spaces  # a bit for each empty column
    uint8_t column_of[64]  # of the top cards


cdef inline int load(Game* game, Board* board, object layout) except -1:
    """Sets both up from an `encoding.Layout`."""
    cdef int column, depth, index, deals_left
    cdef PileId pile
    start_piles(&game.piles, layout.move)
    game.deal = layout.deal
    game.returns = layout.returns
    game.fills_space = kings() if layout.kings_only else whole_deck()
    board.home = layout.home
    for column in range(COLUMNS):
        reserve_piles(&game.piles)
        pile = EMPTY
        for depth, card in enumerate(layout.columns[column]):
            if 0 < depth <= layout.hidden[column]:
                pile = add_pile(&game.piles, pile, card, True)
            else:
                pile = with_card(&game.piles, pile, card)
        board.columns[column] = pile
    board.deals_left = (len(layout.stock) + COLUMNS - 1) // COLUMNS
    for deals_left in range(MOST_DEALS + 1):
        game.stock[deals_left] = 0
    for index, card in enumerate(layout.stock):
        game.dealt[board.deals_left - index // COLUMNS][index % COLUMNS] = card
        for deals_left in range(board.deals_left - index // COLUMNS, MOST_DEALS + 1):
            game.stock[deals_left] |= only(card)
    return 0


cdef inline Pile* pile_at(Game* game, Board* board, int column) noexcept nogil:
    return &game.piles.at[board.columns[column]]


cdef inline int deal_size(int deals_left) noexcept nogil:
    return LAST_DEAL_SIZE if deals_left == 1 else COLUMNS


cdef inline bint is_won(Board* board) noexcept nogil:
    return board.home == whole_deck()


cdef inline Move move_of(int card, int source, int target) noexcept nogil:
    cdef Move move
    move.card, move.source, move.target = card, source, target
    return move


cdef inline void survey(Game* game, Board* board, Surface* surface) noexcept nogil:
    cdef int column, top
    surface.tops = surface.spaces = 0
    for column in range(COLUMNS):
        if board.columns[column] == EMPTY:
            surface.spaces |= 1 << column
        else:
            top = pile_at(game, board, column).top
            surface.tops |= only(top)
            surface.column_of[top] = column


cdef inline Cards returnable(Game* game, Board* board) noexcept nogil:
    return board.home & ~(board.home >> 4) if game.returns else 0


cdef inline int list_card_moves(
    Game* game, Board* board, Surface* surface, Move* moves
) noexcept nogil:
    """Every legal move but the deal. Returns how many there are."""
    cdef int count = 0, source, card, target
    cdef Cards cards = surface.tops & next_home(board.home), targets
    cdef Cards placeable = children(surface.tops) | (game.fills_space if surface.spaces else 0)
    if is_won(board):
        return 0
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        moves[count] = move_of(card, surface.column_of[card], HOME)
        count += 1
    for source in range(COLUMNS + 1):
        cards = returnable(game, board) if source == HOME else pile_at(game, board, source).movable
        cards &= placeable
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            targets = parents(only(card)) & surface.tops
            while targets:
                target = surface.column_of[lowest(targets)]
                targets &= targets - 1
                if target != source:
                    moves[count] = move_of(card, source, target)
                    count += 1
            targets = surface.spaces if game.fills_space & only(card) else 0
            while targets:
                moves[count] = move_of(card, source, lowest(targets))
                targets &= targets - 1
                count += 1
    return count


cdef inline bint deal_is_blocked(Game* game, Board* board) noexcept nogil:
    if game.deal == ANY_TIME:
        return False
    cdef Surface surface
    cdef Pile* pile
    cdef Cards raised
    cdef int column
    survey(game, board, &surface)
    for column in range(COLUMNS):
        pile = pile_at(game, board, column)
        raised = pile.movable & ~(only(pile.base) if pile.below_movable == EMPTY else 0)
        if surface.spaces and raised & kings():
            return True
        if game.deal == NO_MOVES:
            if pile.movable & ~pile.seated & children(surface.tops & ~pile.cards):
                return True
    return game.deal == NO_MOVES and surface.tops & next_home(board.home) != 0


cdef inline bint may_deal(Game* game, Board* board) noexcept nogil:
    return board.deals_left > 0 and not deal_is_blocked(game, board)


cdef inline void send_home(Game* game, Board* board, int column) noexcept nogil:
    cdef Pile* pile = pile_at(game, board, column)
    board.home |= only(pile.top)
    board.columns[column] = pile.below


cdef inline int make(Game* game, Board* board, Move move) except -1 nogil:
    """Makes a move that is known to be legal."""
    cdef uint8_t group[52]
    cdef int count = 0, column
    cdef Pile* pile
    cdef PileId target
    reserve_piles(&game.piles)
    if move.card == DEAL:
        for column in range(deal_size(board.deals_left)):
            board.columns[column] = with_card(
                &game.piles, board.columns[column], game.dealt[board.deals_left][column]
            )
        board.deals_left -= 1
    elif move.target == HOME:
        send_home(game, board, move.source)
    else:
        if move.source == HOME:
            board.home ^= only(move.card)
        else:
            pile = pile_at(game, board, move.source)
            while pile.top != move.card:
                group[count] = pile.top
                count += 1
                pile = &game.piles.at[pile.below]
            board.columns[move.source] = pile.below
        target = with_card(&game.piles, board.columns[move.target], move.card)
        while count:
            count -= 1
            target = with_card(&game.piles, target, group[count])
        board.columns[move.target] = target
    return 0
