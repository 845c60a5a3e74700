from easthaven.solver.kernel.board cimport COLUMNS, Board, Setup, pile_at
from easthaven.solver.kernel.cardsets cimport (
    Cards, lowest_ranks, next_home, ranks_up, recoloured, seated_on, twins, whole_pairs,
)


cdef Cards safe_for_home(Shortcuts* shortcuts, Board* board) noexcept nogil:
    """The cards that are forced home as soon as they are bare."""
    return safe_cards(shortcuts, board) & next_home(board.home)


cdef Cards safe_cards(Shortcuts* shortcuts, Board* board) noexcept nogil:
    """Whether a card is among them does not depend on its own suit's foundation."""
    cdef Cards safe = 0
    cdef Cards other_colour_home = recoloured(whole_pairs(board.home))
    cdef Cards twin_home = twins(board.home)
    if board.deals_left <= shortcuts.home_within_one:
        safe |= within_ranks(other_colour_home, 1)
    if board.deals_left <= shortcuts.home_within_two:
        safe |= within_ranks(other_colour_home, 2) & within_ranks(twin_home, 3)
    return safe


cdef inline Cards within_ranks(Cards reached, int count) noexcept nogil:
    """The cards up to so many ranks above those reached, in each suit. With none, from the Ace."""
    return ranks_up(reached, count) | lowest_ranks(count)


cdef Cards riders_that_stay(Setup setup, Shortcuts* shortcuts, Board* board) noexcept nogil:
    """Those that lazy splits leave on their seats."""
    cdef Cards seated = 0, crossed = 0
    cdef int column
    if board.deals_left > shortcuts.lazy_splits:
        return 0
    for column in range(COLUMNS):
        seated |= pile_at(setup, board, column).seated
        crossed |= pile_at(setup, board, column).crossed
    return seated & ~seated_on(next_home(board.home), crossed)
