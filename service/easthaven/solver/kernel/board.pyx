cimport cython
from libc.stdint cimport uint8_t, uint64_t

from easthaven.solver.kernel.cardsets cimport (
    DECK_SIZE, Cards, children, has, kings, next_home, only, parents, pop_lowest, whole_deck,
)
from easthaven.solver.kernel.piles cimport (
    EMPTY, Pile, PileId, Piles, make_room_for_a_move, with_card,
)


@cython.final
cdef class Setup:
    def __init__(self, layout):
        """Takes an `encoding.Layout`."""
        cdef int column, index, deals_left, dealt_at
        self.piles = Piles(layout.grouping)
        # These are unpacked so that a new way to stop a deal is an error here.
        self.kings_block, self.better_places_block, self.spaces_block = layout.blocking
        self.returns = layout.returns
        self.fills_space = kings() if layout.kings_only else whole_deck()
        self.start.home = layout.home
        for column, (cards, hidden) in enumerate(zip(layout.columns, layout.hidden)):
            self.start.columns[column] = pile_of(self.piles, cards, hidden)
        self.start.deals_left = (len(layout.stock) + COLUMNS - 1) // COLUMNS
        for index, card in enumerate(layout.stock):
            dealt_at = self.start.deals_left - index // COLUMNS
            self.dealt[dealt_at][index % COLUMNS] = card
            for deals_left in range(dealt_at, MOST_DEALS + 1):
                self.stock[deals_left] |= only(card)


cdef PileId pile_of(Piles piles, cards, int hidden) except? 0:
    cdef PileId pile = EMPTY
    cdef int depth
    make_room_for_a_move(piles)
    for depth, card in enumerate(cards):
        if 0 < depth <= hidden:
            pile = piles.add(pile, card, True)
        else:
            pile = with_card(piles, pile, card)
    return pile


cdef int list_card_moves(
    Setup setup, Board* board, Surface* surface, Cards staying, Move* moves
) noexcept nogil:
    """Writes the legal moves but the deal, and counts them. A staying card may only go home."""
    cdef int count = 0, source, card, target
    cdef Cards homeward = surface.tops & next_home(board.home)
    cdef Cards placeable = children(surface.tops) | (setup.fills_space if surface.spaces else 0)
    cdef Cards leaving, bare_parents
    cdef uint64_t spaces
    placeable &= ~staying
    while homeward:
        card = pop_lowest(&homeward)
        moves[count] = move_of(card, surface.column_of[card], HOME)
        count += 1
    for source in range(HOME + 1):
        leaving = movable_from(setup, board, source) & placeable
        while leaving:
            card = pop_lowest(&leaving)
            bare_parents = parents(only(card)) & surface.tops
            while bare_parents:
                target = surface.column_of[pop_lowest(&bare_parents)]
                if target != source:
                    moves[count] = move_of(card, source, target)
                    count += 1
            spaces = surface.spaces if has(setup.fills_space, card) else 0
            while spaces:
                moves[count] = move_of(card, source, pop_lowest(&spaces))
                count += 1
    return count


cdef bint deal_is_blocked(Setup setup, Board* board) noexcept nogil:
    cdef Surface surface
    if not (setup.kings_block or setup.better_places_block or setup.spaces_block):
        return False
    find_surface(setup, board, &surface)
    if setup.spaces_block and surface.spaces:
        return True
    if setup.kings_block and surface.spaces and a_king_lies_on_cards(setup, board):
        return True
    return setup.better_places_block and a_card_has_a_better_place(setup, board, &surface)


cdef inline bint a_king_lies_on_cards(Setup setup, Board* board) noexcept nogil:
    """Only a movable one counts."""
    cdef int column
    cdef Pile* pile
    cdef Cards at_bottom
    for column in range(COLUMNS):
        pile = pile_at(setup, board, column)
        at_bottom = only(pile.base) if pile.below_movable == EMPTY else 0
        if pile.movable & ~at_bottom & kings():
            return True
    return False


cdef inline bint a_card_has_a_better_place(
    Setup setup, Board* board, Surface* surface
) noexcept nogil:
    """Home, or a parent for a card that is not on one."""
    cdef int column
    cdef Pile* pile
    cdef Cards other_tops
    for column in range(COLUMNS):
        pile = pile_at(setup, board, column)
        other_tops = surface.tops & ~pile.cards
        if pile.movable & ~pile.seated & children(other_tops):
            return True
    return surface.tops & next_home(board.home) != 0


cdef int make(Setup setup, Board* board, Move move) except -1 nogil:
    """Makes a move that is known to be legal."""
    make_room_for_a_move(setup.piles)
    if move.card == DEAL:
        deal(setup, board)
    elif move.target == HOME:
        send_home(setup, board, move.source)
    elif move.source == HOME:
        board.home &= ~only(move.card)
        lay(setup, board, move.target, move.card)
    else:
        move_group(setup, board, move)
    return 0


cdef inline void deal(Setup setup, Board* board) noexcept nogil:
    cdef int column
    for column in range(deal_size(board.deals_left)):
        lay(setup, board, column, setup.dealt[board.deals_left][column])
    board.deals_left -= 1


cdef inline void move_group(Setup setup, Board* board, Move move) noexcept nogil:
    cdef uint8_t carried[<int>DECK_SIZE]  # from the top down
    cdef int count = 0
    cdef Pile* pile = pile_at(setup, board, move.source)
    while pile.top != move.card:
        carried[count] = pile.top
        count += 1
        pile = &setup.piles.at[pile.below]
    board.columns[move.source] = pile.below
    lay(setup, board, move.target, move.card)
    while count:
        count -= 1
        lay(setup, board, move.target, carried[count])


cdef inline void lay(Setup setup, Board* board, int column, int card) noexcept nogil:
    board.columns[column] = with_card(setup.piles, board.columns[column], card)
