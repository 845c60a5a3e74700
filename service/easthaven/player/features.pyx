from easthaven.solver.kernel.board cimport COLUMNS, LAST_DEAL_SIZE, Board, Setup, pile_at
from easthaven.solver.kernel.cardsets cimport (
    FIRST_KING, SUITS, UNSEEN, Cards, children, has, lower_in_suit, lowest, next_home, only,
    parents, pop_lowest, rank_of, seats_of, size, whole_deck, whole_suit,
)
from easthaven.solver.kernel.piles cimport EMPTY, Pile

# What has become of a card on which a run could go.
cdef enum:
    BARE
    TAKEN
    UNDER_ONE_RUN
    BURIED
    NOT_SEEN
    BENEATH
    GONE

cdef struct Sight:
    Cards tops  # the bare cards
    Cards taken  # with a fitting card on them
    Cards shallow  # at the end of the second run from the top
    Cards visible  # face up in a column
    Cards unseen  # face down or in the stock


cdef inline void note(Facts* facts, int number) noexcept nogil:
    facts.numbers[facts.count] = number
    facts.count += 1


cdef void describe(Setup setup, Board* board, bint dealing, Facts* facts) noexcept nogil:
    """Either a deal comes next, or a card has just been turned and is still UNSEEN."""
    cdef Sight sight
    cdef int column, suit, rank, spaces = 0
    cdef Cards cards
    cdef bint has_stock = board.deals_left > 0
    look(setup, board, &sight)
    facts.count = 0
    for column in range(COLUMNS):
        spaces += board.columns[column] == EMPTY
        describe_column(setup, board, column, &sight, facts)
    for suit in range(SUITS):
        rank = size(board.home & whole_suit(suit))
        note(facts, SUIT_HOME + rank)
        if has(sight.unseen, SUITS * rank + suit):
            note(facts, NEXT_HOME_PLACE + 16 * 2 + (rank < 3))
    cards = sight.unseen
    while cards:
        note(facts, UNSEEN_RANK + rank_of(pop_lowest(&cards)) * 2 + has_stock)
    note(facts, SPACES + min(spaces, 3) * 2 + dealing)
    note(facts, STAGE + stage_of(board, dealing))


cdef inline void look(Setup setup, Board* board, Sight* sight) noexcept nogil:
    cdef int column
    cdef Pile* pile
    sight.tops = sight.taken = sight.shallow = sight.visible = 0
    for column in range(COLUMNS):
        pile = pile_at(setup, board, column)
        if pile.height:
            sight.visible |= pile.cards
            sight.tops |= only(pile.top)
            sight.taken |= seats_of(pile.seated, pile.crossed)
            while has(pile.seated, pile.top):
                pile = &setup.piles.at[pile.below]
            if pile.below != EMPTY:
                sight.shallow |= only(setup.piles.at[pile.below].top)
    sight.unseen = whole_deck() & ~sight.visible & ~board.home


cdef inline int fate_of(int card, Sight* sight, Cards beneath) noexcept nogil:
    if has(sight.tops, card):
        return BARE
    if has(beneath, card):
        return BENEATH
    if has(sight.taken, card):
        return TAKEN
    if has(sight.visible, card):
        return UNDER_ONE_RUN if has(sight.shallow, card) else BURIED
    return NOT_SEEN if has(sight.unseen, card) else GONE


cdef inline void describe_column(
    Setup setup, Board* board, int column, Sight* sight, Facts* facts
) noexcept nogil:
    cdef Pile* whole = pile_at(setup, board, column)
    cdef Pile* pile = whole
    cdef Pile* under
    cdef int runs = 0, in_run = 0, card, rank
    cdef Cards wanted = next_home(board.home)
    while pile.height and pile.top != UNSEEN:
        card, rank, under = pile.top, rank_of(pile.top), &setup.piles.at[pile.below]
        if not in_run:
            note(facts, RUN_END + rank * 2 + (runs > 0))
            if not runs:
                note(facts, AWAITED_CHILDREN + size(children(only(card)) & sight.unseen))
        if has(wanted, card):
            note(facts, NEXT_HOME_PLACE + (min(runs, 3) * 4 + min(in_run, 3)) * 2 + (rank < 3))
        if under.cards & lower_in_suit(card):
            note(facts, OVER_OWN_SUIT + rank)
        if has(pile.seated, card):
            note(facts, SEATED_CARD + rank)
            in_run += 1
        else:
            describe_run(board, pile, under, runs, sight, facts)
            runs, in_run = runs + 1, 0
        pile = under
    cdef int shape = (whole.hidden * 6 + min(runs, 5)) * 2 + (whole.top == UNSEEN)
    note(facts, COLUMN_SHAPE + shape * 2 + (board.deals_left > 0 and column < LAST_DEAL_SIZE))


cdef inline void describe_run(
    Board* board, Pile* base, Pile* under, int depth, Sight* sight, Facts* facts
) noexcept nogil:
    """`depth` is the number of runs that lie on this one."""
    cdef int card = base.top, rank = rank_of(base.top), footing, parent, one, other
    if not under.height:
        footing = 0
    elif under.top == UNSEEN:
        footing = base.hidden
    else:
        footing = 3 + (rank_of(under.top) < rank)
    note(facts, RUN_FOOTING + rank * 5 + footing)
    note(facts, RUN_DEPTH + rank * 4 + min(depth, 3))
    note(facts, RUN_FROM_HOME + size(lower_in_suit(card) & ~board.home) * 2 + (depth > 0))
    if card < FIRST_KING:
        parent = lowest(parents(only(card)))
        one, other = fate_of(parent, sight, under.cards), fate_of(parent + 1, sight, under.cards)
        note(facts, RUN_PARENTS + (min(one, other) * 7 + max(one, other)) * 2 + (depth > 0))
