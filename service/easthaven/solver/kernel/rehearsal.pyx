from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from easthaven.solver.kernel.board cimport COLUMNS, Board, Setup
from easthaven.solver.kernel.cardsets cimport (
    SUITS, Cards, children, first_twins, has, kings, next_home, only, parents, pop_lowest,
    seated_on, seats_of, size, suit_of, twins, whole_deck, whole_pairs, with_twins,
)
from easthaven.solver.kernel.reach cimport Ground, Reach, begin, cover, let_leave

cdef struct Events:
    Cards first_moves
    Cards homes

# Cards, by which of their two parents is meant; see `seats_of`.
cdef struct Ways:
    Cards straight
    Cards crossed

cdef struct Rehearsal:
    Reach reach
    Cards counted  # the other cards need no seat of their own
    Cards moved  # have been granted a first move, or are home
    Cards returned  # could have come back from home, in any stage
    Ways met  # could have been movable while that parent was bare
    uint8_t columns_met[<int>SUITS]  # by King: the spaces that it met before this stage
    Events awaited  # by an order that is still to be kept
    Events waiting  # likewise
    Events refused  # as the stage ends, for want of a seat


cdef bint rehearse(
    Setup setup, Board* board, Ground* ground, Cards counted, Orders* orders, Failure* failure
) noexcept nogil:
    """Says whether it wins. If not, it fills in the failure."""
    cdef Rehearsal run
    memset(&run, 0, sizeof(Rehearsal))
    begin(setup, board, &run.reach)
    run.counted, run.moved = counted, board.home
    failure.short_of_seats = failure.remedies.count = 0
    find_waiting(&run, orders)
    while not play_stage(setup, ground, &run, orders):
        note_refused_moves(&run, orders, failure)
        note_refused_homes(&run, orders, failure)
        if not run.reach.deals_left:
            failure.home = run.reach.home
            return False
        deal(setup, ground, &run)
    return True


cdef inline bint play_stage(
    Setup setup, Ground* ground, Rehearsal* run, Orders* orders
) noexcept nogil:
    """Grants events until no more can be. Says whether the game is as good as won."""
    cdef Reach* reach = &run.reach
    cdef Cards placeable, moving, homeward, going, delayed, bare_before
    cdef bint got_further = True
    while True:
        if size(reach.opened) == COLUMNS and not reach.deals_left:
            return True
        run.met.straight |= reach.movable & seated_on(reach.bare, 0)
        run.met.crossed |= reach.movable & seated_on(reach.bare, whole_deck())
        placeable = reach.movable & (children(reach.bare) | (kings() if reach.opened else 0))
        moving = placeable & ~run.moved & ~run.waiting.first_moves
        grant_first_moves(run, moving)

        homeward = reach.bare & next_home(reach.home) & ~run.waiting.homes
        going = one_of_each_pair(homeward & ~seats_in_need(run))
        # A seat that a child may yet want goes last, which saves rehearsals.
        delayed = going & parents(run.counted & ~run.moved) if got_further else 0
        going &= ~delayed
        reach.home |= going
        run.moved |= going
        if (run.moved & run.awaited.first_moves) | (reach.home & run.awaited.homes):
            find_waiting(run, orders)

        bare_before = reach.bare
        got_further = let_leave(ground, reach, (reach.bare & reach.home) | (placeable & run.moved))
        got_further |= ((reach.bare ^ bare_before) | going | (moving & run.moved)) != 0
        if setup.returns and not got_further:
            got_further = let_return(run)
        if not got_further and not delayed:
            run.refused = Events(first_moves=moving, homes=homeward)
            return False


cdef inline bint let_return(Rehearsal* run) noexcept nogil:
    """Says whether that adds a fact."""
    cdef Reach* reach = &run.reach
    cdef Cards returning = reach.home & (children(reach.bare) | (kings() if reach.opened else 0))
    cdef Cards known = run.returned & reach.bare & reach.movable
    run.returned |= returning
    reach.bare |= returning
    reach.movable |= returning
    return returning & ~known != 0


cdef inline void deal(Setup setup, Ground* ground, Rehearsal* run) noexcept nogil:
    """A card that has not moved forgets the parents that it has met."""
    cdef Cards moved_kings = run.moved & run.reach.movable & kings()
    while moved_kings:
        run.columns_met[suit_of(pop_lowest(&moved_kings))] |= run.reach.opened
    run.met.straight &= run.moved
    run.met.crossed &= run.moved
    cover(setup, ground, &run.reach, run.moved)


cdef inline void find_waiting(Rehearsal* run, Orders* orders) noexcept nogil:
    cdef Events done = Events(first_moves=run.moved, homes=run.reach.home)
    cdef Order order
    run.awaited = run.waiting = Events(first_moves=0, homes=0)
    for order in orders.at[:orders.count]:
        if not has(cards_for(&done, order.first)[0], order.first % GOING_HOME):
            cards_for(&run.awaited, order.first)[0] |= only(order.first % GOING_HOME)
            cards_for(&run.waiting, order.second)[0] |= only(order.second % GOING_HOME)


cdef inline Cards* cards_for(Events* events, int event) noexcept nogil:
    return &events.first_moves if event < GOING_HOME else &events.homes


# Sharing out the seats.

cdef inline Cards lodgers(Rehearsal* run) noexcept nogil:
    """The cards that each need a seat or, if they are Kings, a column."""
    return run.moved & ~run.reach.home & run.counted


cdef inline Cards gone(Rehearsal* run) noexcept nogil:
    """The cards that are home, and cannot have come back."""
    return run.reach.home & ~run.returned


cdef inline Ways open_ways(Rehearsal* run) noexcept nogil:
    """To the parents that have been met, and are not gone."""
    return Ways(
        straight=run.met.straight & ~seated_on(gone(run), 0),
        crossed=run.met.crossed & ~seated_on(gone(run), whole_deck()),
    )


cdef inline Cards one_of_each_pair(Cards cards) noexcept nogil:
    return cards & (first_twins() | ~twins(cards))


cdef inline void grant_first_moves(Rehearsal* run, Cards moving) noexcept nogil:
    cdef Ways ways = open_ways(run)
    cdef Cards room_for_both = whole_pairs(ways.straight) | whole_pairs(ways.crossed)
    cdef Cards room_for_one = (ways.straight | ways.crossed) & ~twins(lodgers(run))
    cdef Cards moving_kings = moving & kings() & run.counted
    cdef int king
    run.moved |= moving & (~run.counted | room_for_both) | one_of_each_pair(moving & room_for_one)
    while moving_kings:
        king = pop_lowest(&moving_kings)
        if not kings_in_the_way(run):
            run.moved |= only(king)


cdef inline Cards seats_in_need(Rehearsal* run) noexcept nogil:
    """Those without which some lodger would have none."""
    cdef Ways ways = open_ways(run)
    cdef Cards lodging = lodgers(run)
    return (
        seats_of(whole_pairs(lodging) | (lodging & ~ways.crossed), 0)
        | seats_of(lodging & ~ways.straight, whole_deck())
    )


cdef inline Cards kings_in_the_way(Rehearsal* run) noexcept nogil:
    """Some lodging Kings that would have too few columns if another took a space of this stage."""
    cdef Cards every = lodgers(run) & kings(), some = every, rest
    cdef uint64_t columns
    while some:
        columns, rest = run.reach.opened, some
        while rest:
            columns |= run.columns_met[suit_of(pop_lowest(&rest))]
        if size(columns) <= size(some):
            break
        some = (some - 1) & every  # the next subset
    return some


# What might have been done about a refusal.

cdef inline void note_refused_moves(
    Rehearsal* run, Orders* orders, Failure* failure
) noexcept nogil:
    cdef Cards refused = run.refused.first_moves, rivals
    cdef int card
    while refused:
        card = pop_lowest(&refused)
        if has(kings(), card):
            failure.short_of_seats |= kings()
            rivals = kings_in_the_way(run)
        else:
            failure.short_of_seats |= with_twins(only(card))
            rivals = twins(only(card)) & lodgers(run)
        note(orders, failure, FIRST_MOVE + card, FIRST_MOVE, rivals)
        note(orders, failure, FIRST_MOVE + card, GOING_HOME, lost_seats(run, rivals | only(card)))


cdef inline void note_refused_homes(
    Rehearsal* run, Orders* orders, Failure* failure
) noexcept nogil:
    cdef Cards refused = run.refused.homes, rivals
    cdef int card
    while refused:
        card = pop_lowest(&refused)
        failure.short_of_seats |= children(only(card))
        rivals = children(only(card)) & lodgers(run)
        note(orders, failure, GOING_HOME + card, FIRST_MOVE, rivals)
        note(orders, failure, GOING_HOME + card, GOING_HOME, lost_seats(run, rivals))


cdef inline Cards lost_seats(Rehearsal* run, Cards cards) noexcept nogil:
    """The parents that these cards have met, and that are gone."""
    return gone(run) & (
        seats_of(cards & run.met.straight, 0) | seats_of(cards & run.met.crossed, whole_deck())
    )


cdef inline void note(
    Orders* orders, Failure* failure, int refused, int kind, Cards rivals
) noexcept nogil:
    """The refused event might come before each rival's, unless an order says otherwise."""
    cdef Orders* remedies = &failure.remedies
    cdef int rival
    while rivals:
        rival = kind + pop_lowest(&rivals)
        if not includes(orders, rival, refused) and not includes(remedies, refused, rival):
            remedies.at[remedies.count] = Order(first=refused, second=rival)
            remedies.count += 1


cdef inline bint includes(Orders* orders, int first, int second) noexcept nogil:
    cdef Order order
    for order in orders.at[:orders.count]:
        if order.first == first and order.second == second:
            return True
    return False
