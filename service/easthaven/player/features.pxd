# Describes a table, at the moment before a new card is seen, as a list of numbered facts.

from easthaven.solver.board cimport *
from easthaven.solver.cardsets cimport *
from easthaven.solver.piles cimport *

# Where each family of facts starts; the terms are the sizes of the family before.
cdef enum:
    COLUMN_SHAPE = 0
    RUN_FOOTING = COLUMN_SHAPE + 3 * 6 * 2 * 2
    RUN_PARENTS = RUN_FOOTING + 13 * 5
    RUN_DEPTH = RUN_PARENTS + 7 * 7 * 2
    RUN_FROM_HOME = RUN_DEPTH + 13 * 4
    RUN_END = RUN_FROM_HOME + 13 * 2
    OVER_OWN_SUIT = RUN_END + 13 * 2
    SEATED_CARD = OVER_OWN_SUIT + 13
    AWAITED_CHILDREN = SEATED_CARD + 13
    SUIT_HOME = AWAITED_CHILDREN + 3
    NEXT_HOME_PLACE = SUIT_HOME + 14
    UNSEEN_RANK = NEXT_HOME_PLACE + 17 * 2
    SPACES = UNSEEN_RANK + 13 * 2
    STAGE = SPACES + 4 * 2
    STAGES = 2 * (MOST_DEALS + 1)
    FACTS = STAGE + STAGES
    MOST_FACTS = 512

# What has become of a card on which a run could go.
cdef enum:
    BARE
    TAKEN
    UNDER_ONE_RUN
    BURIED
    NOT_SEEN
    BENEATH
    GONE

cdef struct Facts:
    int count
    short numbers[MOST_FACTS]

cdef struct Sight:
    Cards tops
    Cards taken  # with a fitting card on them
    Cards shallow  # at the end of the second run from the top
    Cards visible
    Cards unseen


cdef inline void note(Facts* facts, int number) noexcept nogil:
    facts.numbers[facts.count] = number
    facts.count += 1


cdef inline int stage_of(Board* board, bint dealing) noexcept nogil:
    return 2 * board.deals_left + dealing


cdef inline void describe(Game* game, Board* board, bint dealing, Facts* facts) noexcept nogil:
    """Either a deal comes next, or a card has just been turned and is still UNSEEN."""
    cdef Sight sight
    cdef int column, suit, rank, spaces = 0
    cdef Cards cards
    cdef bint has_stock = board.deals_left > 0
    look(game, board, &sight)
    facts.count = 0
    for column in range(COLUMNS):
        spaces += board.columns[column] == EMPTY
        describe_column(game, board, column, &sight, facts)
    for suit in range(4):
        rank = size(board.home & 0x1111111111111ULL << suit)
        note(facts, SUIT_HOME + rank)
        if sight.unseen & only(4 * rank + suit):
            note(facts, NEXT_HOME_PLACE + 16 * 2 + (rank < 3))
    cards = sight.unseen
    while cards:
        note(facts, UNSEEN_RANK + (lowest(cards) >> 2) * 2 + has_stock)
        cards &= cards - 1
    note(facts, SPACES + min(spaces, 3) * 2 + dealing)
    note(facts, STAGE + stage_of(board, dealing))


cdef inline void look(Game* game, Board* board, Sight* sight) noexcept nogil:
    cdef int column
    cdef Pile* pile
    sight.tops = sight.taken = sight.shallow = sight.visible = 0
    for column in range(COLUMNS):
        pile = pile_at(game, board, column)
        if pile.height:
            sight.visible |= pile.cards
            sight.tops |= only(pile.top)
            sight.taken |= seats_of(pile.seated, pile.crossed)
            while pile.seated & only(pile.top):
                pile = &game.piles.at[pile.below]
            if pile.below != EMPTY:
                sight.shallow |= only(game.piles.at[pile.below].top)
    sight.unseen = whole_deck() & ~sight.visible & ~board.home


cdef inline int fate_of(int card, Sight* sight, Cards beneath) noexcept nogil:
    if sight.tops & only(card):
        return BARE
    if beneath & only(card):
        return BENEATH
    if sight.taken & only(card):
        return TAKEN
    if sight.visible & only(card):
        return UNDER_ONE_RUN if sight.shallow & only(card) else BURIED
    return NOT_SEEN if sight.unseen & only(card) else GONE


cdef inline void describe_column(
    Game* game, Board* board, int column, Sight* sight, Facts* facts
) noexcept nogil:
    cdef Pile* whole = pile_at(game, board, column)
    cdef Pile* pile = whole
    cdef Pile* under
    cdef int runs = 0, in_run = 0, card, rank
    cdef Cards wanted = next_home(board.home)
    while pile.height and pile.top != UNSEEN:
        card, rank, under = pile.top, pile.top >> 2, &game.piles.at[pile.below]
        if not in_run:
            note(facts, RUN_END + rank * 2 + (runs > 0))
            if not runs:
                note(facts, AWAITED_CHILDREN + size(children(only(card)) & sight.unseen))
        if wanted & only(card):
            note(facts, NEXT_HOME_PLACE + (min(runs, 3) * 4 + min(in_run, 3)) * 2 + (rank < 3))
        if under.cards & lower_in_suit(card):
            note(facts, OVER_OWN_SUIT + rank)
        if pile.seated & only(card):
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
    cdef int card = base.top, rank = base.top >> 2, footing, parent, one, other
    if not under.height:
        footing = 0
    elif under.top == UNSEEN:
        footing = base.hidden
    else:
        footing = 3 + (under.top >> 2 < rank)
    note(facts, RUN_FOOTING + rank * 5 + footing)
    note(facts, RUN_DEPTH + rank * 4 + min(depth, 3))
    note(facts, RUN_FROM_HOME + size(lower_in_suit(card) & ~board.home) * 2 + (depth > 0))
    if card < FIRST_KING:
        parent = lowest(parents(only(card)))
        one, other = fate_of(parent, sight, under.cards), fate_of(parent + 1, sight, under.cards)
        note(facts, RUN_PARENTS + (min(one, other) * 7 + max(one, other)) * 2 + (depth > 0))
