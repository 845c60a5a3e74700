from easthaven.player.hope cimport SURE, Hope, unseen_in
from easthaven.player.sight cimport Prospect, Sight, look, prospect_of
from easthaven.solver.kernel.board cimport COLUMNS, LAST_DEAL_SIZE, Board, Setup, pile_at
from easthaven.solver.kernel.cardsets cimport (
    DECK_SIZE, FIRST_KING, SUITS, UNSEEN, Cards, children, has, highest, lower_in_suit, lowest,
    next_home, only, parents, pop_lowest, rank_of, size, whole_suit,
)
from easthaven.solver.kernel.piles cimport Pile

# What has become of a card on which a run could go.
cdef enum:
    BARE
    TAKEN
    BURIED
    NOT_SEEN
    GONE
    UNDER_ONE_RUN
    BENEATH


cdef inline void note(Facts* facts, int number) noexcept nogil:
    facts.numbers[facts.count] = number
    facts.count += 1


cdef inline int pair_of(int one, int other) noexcept nogil:
    """Numbers two states in either order: 15 pairs of five states, and 28 of seven."""
    return max(one, other) * (max(one, other) + 1) // 2 + min(one, other)


cdef void describe(Setup setup, Board* board, bint dealing, Facts* facts) noexcept nogil:
    """Either a deal comes next, or a card has just been turned and is still UNSEEN."""
    cdef Sight sight
    cdef int column, suit, card
    look(setup, board, dealing, &sight)
    facts.stage, facts.count = 2 * board.deals_left + dealing, 0
    note(facts, STAGE + facts.stage)
    for column in range(COLUMNS):
        describe_column(setup, board, column, &sight, facts)
    for suit in range(SUITS):
        describe_suit(board, suit, &sight, facts)
    for card in range(SUITS, FIRST_KING, 2):
        describe_twins(card, &sight, facts)
    describe_what_comes(setup, board, dealing, &sight, facts)
    describe_hope(setup, board, dealing, &sight.hope, facts)


cdef inline int moment_of(Board* board, bint dealing) noexcept nogil:
    """0 for a turn with the stock gone, 1 for any other turn, and 2 for a deal."""
    return (board.deals_left > 0) + dealing


cdef inline void describe_what_comes(
    Setup setup, Board* board, bint dealing, Sight* sight, Facts* facts
) noexcept nogil:
    cdef bint has_stock = board.deals_left > 0
    cdef int moment = moment_of(board, dealing)
    cdef Cards cards = sight.unseen
    while cards:
        note(facts, UNSEEN_RANK + rank_of(pop_lowest(&cards)) * 2 + has_stock)
    cdef int welcome = size(sight.unseen & (children(sight.tops) | next_home(board.home)))
    note(facts, WELCOME_CARDS + 8 * welcome // max(1, size(sight.unseen)) * 3 + moment)
    note(facts, SPACES + min(sight.spaces, 3) * 2 + dealing)

    cdef Prospect ahead = prospect_of(setup, board, sight)
    cdef int clearing = min(ahead.moves, 7) * 8 + min(ahead.runs_left // 3, 7)
    note(facts, RUNS_TO_CLEAR + clearing * 2 + dealing)
    note(facts, CARDS_TO_TURN + (min(ahead.turned, 4) * 4 + min(ahead.spaces, 3)) * 3 + moment)


cdef inline void describe_hope(
    Setup setup, Board* board, bint dealing, Hope* hope, Facts* facts
) noexcept nogil:
    cdef int moment = moment_of(board, dealing), column, unseen, suit, rank, gains
    cdef int spaces = level_of(hope.space) * 12 + level_of(hope.second_space)
    note(facts, SPACE_HOPE + spaces * 3 + moment)
    note(facts, UNSEEN_HOPE + 16 * hope.unseen // SURE * STAGES + facts.stage)
    for column in range(COLUMNS):
        unseen = unseen_in(pile_at(setup, board, column))
        note(facts, COLUMN_HOPE + (level_of(hope.clear[column]) * 4 + unseen) * 3 + moment)
    for suit in range(SUITS):
        gains = 0
        for rank in range(size(board.home & whole_suit(suit)), 13):
            gains += hope.home[SUITS * rank + suit]
        note(facts, SUIT_HOPE + min(3 * gains // SURE, 11) * 3 + moment)


cdef inline int level_of(int hope) noexcept nogil:
    """From 0 to 11, two levels to each doubling."""
    return max(0, highest(hope * hope + 1) - 9)


cdef inline void describe_suit(Board* board, int suit, Sight* sight, Facts* facts) noexcept nogil:
    cdef int rank = size(board.home & whole_suit(suit)), way = 0, step
    for step in range(3):
        way = way * 5 + depth_of(SUITS * (rank + step) + suit, sight)
    note(facts, SUIT_HOME + rank)
    note(facts, SUIT_WAY_HOME + way * 2 + (rank < 3))


cdef inline int depth_of(int card, Sight* sight) noexcept nogil:
    """The runs that lie on its own, up to 3; or 4 if it is unseen."""
    if card >= DECK_SIZE:
        return 0
    if has(sight.unseen, card):
        return 4
    if has(sight.in_run[1], card):
        return 1
    if has(sight.in_run[2], card):
        return 2
    return 3 if has(sight.visible & ~sight.in_run[0], card) else 0


cdef inline void describe_twins(int first, Sight* sight, Facts* facts) noexcept nogil:
    """The seats that two twins want, against those that their parents offer."""
    cdef int parent = lowest(parents(only(first)))
    cdef int wanted = pair_of(want_of(first, sight), want_of(first + 1, sight))
    cdef int offered = pair_of(offer_of(parent, sight), offer_of(parent + 1, sight))
    note(facts, SEATS_WANTED + (wanted * 15 + offered) * 3 + rank_of(first) // 4)


cdef inline int want_of(int card, Sight* sight) noexcept nogil:
    if has(sight.visible, card):
        return 0 if has(sight.seated, card) else 1 + has(sight.bottoms, card)
    return 3 + has(sight.unseen, card)


cdef inline int offer_of(int card, Sight* sight) noexcept nogil:
    if has(sight.visible, card):
        return BARE if has(sight.tops, card) else TAKEN if has(sight.taken, card) else BURIED
    return NOT_SEEN if has(sight.unseen, card) else GONE


cdef inline int fate_of(int card, Sight* sight, Cards beneath) noexcept nogil:
    if has(beneath, card):
        return BENEATH
    return UNDER_ONE_RUN if has(sight.shallow, card) else offer_of(card, sight)


cdef inline void describe_column(
    Setup setup, Board* board, int column, Sight* sight, Facts* facts
) noexcept nogil:
    cdef Pile* whole = pile_at(setup, board, column)
    cdef Pile* pile = whole
    cdef Pile* under
    cdef int runs = 0, in_run = 0, card, rank = 0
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
            note(facts, SEATED_CARD + rank * 3 + min(runs, 2))
            in_run += 1
        else:
            describe_run(board, pile, under, runs, sight, facts)
            runs, in_run = runs + 1, 0
        pile = under
    cdef int shape = whole.hidden * 6 + min(runs, 5)
    note(facts, COLUMN_SHAPE + shape * 2 + (whole.top == UNSEEN))
    cdef bint gets_the_last_deal = board.deals_left > 0 and column < LAST_DEAL_SIZE
    note(facts, COLUMN_BY_DEALS + (shape * 6 + board.deals_left) * 2 + gets_the_last_deal)
    if runs:
        note(facts, COLUMN_BOTTOM + (rank * 3 + whole.hidden) * 4 + min(runs - 1, 3))


cdef inline void describe_run(
    Board* board, Pile* base, Pile* under, int depth, Sight* sight, Facts* facts
) noexcept nogil:
    """`depth` is the number of runs that lie on this one."""
    cdef int card = base.top, rank = rank_of(base.top), footing, parent, fates
    if not under.height:
        footing = 0
    elif under.top == UNSEEN:
        footing = base.hidden
    else:
        footing = 3 + (rank_of(under.top) < rank)
        note(facts, RUN_ON_RANK + rank * 13 + rank_of(under.top))
    note(facts, RUN_FOOTING + rank * 5 + footing)
    cdef int hope = 8 * sight.hope.leave[card] // SURE
    note(facts, RUN_HOPE + (hope * 5 + footing) * 3 + min(depth, 2))
    note(facts, RUN_HOPE_BY_RANK + hope * 13 + rank)
    note(facts, RUN_DEPTH + rank * 4 + min(depth, 3))
    note(facts, RUN_FROM_HOME + size(lower_in_suit(card) & ~board.home) * 2 + (depth > 0))
    if card < FIRST_KING:
        parent = lowest(parents(only(card)))
        fates = pair_of(
            fate_of(parent, sight, under.cards), fate_of(parent + 1, sight, under.cards)
        )
        note(facts, RUN_PARENTS + fates * 2 + (depth > 0))
        note(facts, RUN_PARENTS_BY_RANK + (fates * 12 + rank) * 2 + (depth > 0))
        note(facts, RUN_TRAP + (fates * 5 + footing) * 2 + (under.cards & lower_in_suit(card) != 0))
