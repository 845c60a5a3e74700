"""Proves positions lost, by gathering all that could come about from them.

A card may be in many places at once here, and no move is ever regretted. docs/soundness.md has the
argument, in the same words.
"""

from libc.stdint cimport uint8_t, uint64_t

from easthaven.solver.kernel.board cimport COLUMNS, MOST_DEALS, Board, Setup, deal_size, pile_at
from easthaven.solver.kernel.cardsets cimport (
    Cards, children, has, lowest, next_home, only, parents, pop_lowest, seated_on, seats_of, size,
    twins, whole_deck,
)
from easthaven.solver.kernel.piles cimport EMPTY, ONE_CARD, RUNS, Pile, PileId

cdef enum:
    MOST_PARKINGS = 200  # tried for one position, after which it is taken to be alive
    PLENTY_OF_SPACES = 2

# What could have come about, in one branch of the test.
cdef struct Reach:
    # Since the last deal:
    Cards bare  # could have been a column's top card
    Cards movable  # could have been free to move
    Cards moved_to_space  # this branch has given each of these a space
    Cards parked  # those of them that still occupy one
    Cards parked_from_seat  # those of them that were parked while in `never_left`
    int spaces  # the columns that have opened to the bottom, less the parked cards

    # Since the test began:
    Cards home  # could have gone home
    Cards never_left  # cannot yet have left the seat that they began on

    # By column:
    Cards held[COLUMNS]  # could have been movable there since the last deal
    Cards lids[COLUMNS]  # if one of these leaves, the column opens further; none if it is empty
    PileId piles[COLUMNS]  # what is left of the position's own pile
    uint8_t covering_deals[COLUMNS]  # the set of deals, by deals left, whose card is in the way

# What a dealt card shuts away in its column until it leaves: that part of a Reach.
cdef struct Covered:
    Cards bare
    Cards held
    Cards lids

# What all the branches share.
cdef struct Trial:
    Cards seated  # in the position that is tested
    Cards crossed  # likewise
    Cards home_in_lost_branches
    int parkings_left
    Covered covered[MOST_DEALS + 1][COLUMNS]  # by the deal that covered it


cdef bint is_dead_end(Setup setup, Board* board) noexcept nogil:
    cdef Trial trial
    return not try_position(setup, board, &trial)


cdef Cards might_go_home(Setup setup, Board* board) noexcept nogil:
    """What the test claims of a dead end: that no line ever brings home a card but these."""
    cdef Trial trial
    return whole_deck() if try_position(setup, board, &trial) else trial.home_in_lost_branches


cdef bint try_position(Setup setup, Board* board, Trial* trial) noexcept nogil:
    """False only if the position is lost."""
    cdef Reach reach
    cdef int column
    trial.seated = trial.crossed = trial.home_in_lost_branches = 0
    trial.parkings_left = MOST_PARKINGS
    start_stage(&reach)
    reach.home = board.home
    for column in range(COLUMNS):
        trial.seated |= pile_at(setup, board, column).seated
        trial.crossed |= pile_at(setup, board, column).crossed
        reach.held[column] = reach.covering_deals[column] = 0
        expose(setup, &reach, column, board.columns[column])
    reach.never_left = trial.seated
    spread(setup, trial, &reach)
    return could_win(setup, trial, &reach, board.deals_left)


cdef bint could_win(Setup setup, Trial* trial, Reach* reach, int deals_left) noexcept nogil:
    """Branches on the card that takes a space, and deals once no card is worth one."""
    cdef Reach branch
    cdef Cards choices
    cdef int card
    while not looks_alive(setup, trial, reach):
        choices = worth_parking(setup, trial, reach, deals_left)
        if not choices:
            if not deals_left:
                trial.home_in_lost_branches |= reach.home
                return False
            deal(setup, trial, reach, deals_left)
            deals_left -= 1
        while choices:
            card = pop_lowest(&choices)
            branch = reach[0]
            park(setup, trial, &branch, card)
            # A card that gets out of its space again has cost nothing, so no other need be tried.
            if not has(branch.parked, card):
                reach[0] = branch
                break
            if could_win(setup, trial, &branch, deals_left):
                return True
            if not choices:
                return False
    return True


cdef inline bint looks_alive(Setup setup, Trial* trial, Reach* reach) noexcept nogil:
    """With spaces to spare nearly everything could go home, and giving up is always sound."""
    return (
        trial.parkings_left <= 0
        or (reach.spaces >= PLENTY_OF_SPACES and setup.fills_space == whole_deck())
        or reach.home == whole_deck()
    )


cdef inline void start_stage(Reach* reach) noexcept nogil:
    reach.bare = reach.movable = reach.moved_to_space = reach.parked = reach.parked_from_seat = 0
    reach.spaces = 0


cdef inline void spread(Setup setup, Trial* trial, Reach* reach) noexcept nogil:
    """Adds all that follows without another card going to a space."""
    cdef Cards bare_before, has_bare_parent, can_go_home, can_go_on_parent, leaving, returning
    cdef Cards bared_seats
    cdef bint released_a_card, opened_a_column
    while True:
        bare_before = reach.bare
        while reach.bare & next_home(reach.home):
            reach.home |= reach.bare & next_home(reach.home)

        has_bare_parent = children(reach.bare)
        can_go_home = reach.bare & reach.home
        can_go_on_parent = reach.movable & has_bare_parent
        leaving = can_go_home | can_go_on_parent
        returning = 0
        if setup.returns:
            returning = reach.home & (has_bare_parent | (setup.fills_space if reach.spaces else 0))
        released_a_card = False
        if reach.parked & leaving:
            released_a_card = release(setup, trial, reach, leaving, returning)

        leaving |= reach.moved_to_space
        reach.never_left &= ~leaving
        bared_seats = seats_of(leaving & trial.seated, trial.crossed) & reach.movable
        reach.bare |= bared_seats | returning
        reach.movable |= returning
        opened_a_column = lift_lids(setup, trial, reach, leaving)

        # A space leads to more by itself only if a card can return to it.
        more_may_return = released_a_card and setup.returns
        if reach.bare == bare_before and not opened_a_column and not more_may_return:
            return


cdef inline bint release(
    Setup setup, Trial* trial, Reach* reach, Cards leaving, Cards returning
) noexcept nogil:
    """Frees the space of each parked card that can leave it. Says whether there was one.

    A card gains nothing by going back to the seat that it came from, unless that seat has been
    where it could not have gone with the card on it.
    """
    cdef Cards seats_with_a_bare_twin = twins(reach.bare)
    cdef Cards seats_that_went_alone = returning
    if setup.piles.grouping == ONE_CARD:
        seats_that_went_alone |= (reach.bare & children(reach.bare)) | reach.moved_to_space
    cdef Cards has_a_new_place = (
        ~reach.parked_from_seat
        | reach.home
        | seated_on(seats_with_a_bare_twin | seats_that_went_alone, trial.crossed)
    )
    cdef Cards released = reach.parked & leaving & has_a_new_place
    reach.spaces += size(released)
    reach.parked &= ~released
    return released != 0


cdef inline bint lift_lids(Setup setup, Trial* trial, Reach* reach, Cards leaving) noexcept nogil:
    """Opens each column further whose lid is leaving. Says whether there was one."""
    cdef int column
    # Gathered first, since a branch for each column would seldom be predicted.
    cdef uint64_t opening = 0
    for column in range(COLUMNS):
        opening |= <uint64_t>(reach.lids[column] & leaving != 0) << column
    if not opening:
        return False
    while opening:
        column = pop_lowest(&opening)
        if reach.covering_deals[column]:
            uncover(trial, reach, column)
        else:
            expose(setup, reach, column, setup.piles.at[reach.piles[column]].below_movable)
    return True


cdef inline void uncover(Trial* trial, Reach* reach, int column) noexcept nogil:
    """Brings back what lay under the card that was dealt on the column last."""
    cdef int latest_deal = lowest(reach.covering_deals[column])
    cdef Covered* covered = &trial.covered[latest_deal][column]
    reach.covering_deals[column] &= ~only(latest_deal)
    reach.lids[column] = covered.lids
    reach.held[column] |= covered.held
    reach.movable |= covered.held
    reach.bare |= covered.bare
    reach.spaces += covered.lids == 0


cdef inline void expose(Setup setup, Reach* reach, int column, PileId rest) noexcept nogil:
    """Opens a column down to this much of its own pile."""
    cdef Pile* pile = &setup.piles.at[rest]
    reach.piles[column] = rest
    if rest == EMPTY:
        reach.lids[column] = 0
        reach.spaces += 1
    else:
        reach.lids[column] = only(pile.base)
        reach.held[column] |= pile.movable
        reach.movable |= pile.movable
        reach.bare |= only(pile.top)


cdef inline Cards worth_parking(
    Setup setup, Trial* trial, Reach* reach, int deals_left
) noexcept nogil:
    """The cards whose move to a space might bare a card, or empty a column that a deal fills."""
    if not reach.spaces:
        return 0
    cdef Cards never_bare = reach.movable & ~reach.bare
    cdef Cards in_the_way = trial.seated & reach.movable & children(never_bare)
    cdef int column
    for column in range(COLUMNS):
        if deals_left or has_more_under_its_lid(setup, reach, column):
            in_the_way |= reach.lids[column]
    return in_the_way & setup.fills_space & ~reach.moved_to_space


cdef inline bint has_more_under_its_lid(Setup setup, Reach* reach, int column) noexcept nogil:
    return (
        reach.covering_deals[column] != 0
        or setup.piles.at[reach.piles[column]].below_movable != EMPTY
    )


cdef inline void park(Setup setup, Trial* trial, Reach* reach, int card) noexcept nogil:
    reach.moved_to_space |= only(card)
    reach.parked |= only(card)
    reach.parked_from_seat |= only(card) & reach.never_left
    reach.spaces -= 1
    trial.parkings_left -= 1
    spread(setup, trial, reach)


cdef inline void deal(Setup setup, Trial* trial, Reach* reach, int deals_left) noexcept nogil:
    """Covers each column, with all that could be in it by now. Parked cards are forgiven."""
    cdef Cards bare = reach.bare, movable = reach.movable, held
    cdef Covered* covered
    cdef int column, card
    start_stage(reach)
    for column in range(COLUMNS):
        held = with_guests(setup, reach, column, bare, movable)
        if column < deal_size(deals_left):
            covered = &trial.covered[deals_left][column]
            covered[0] = Covered(bare=held & bare, held=held, lids=reach.lids[column])
            reach.covering_deals[column] |= only(deals_left)
            card = setup.dealt[deals_left][column]
            reach.bare |= only(card)
            reach.held[column] = reach.lids[column] = only(card) | carriers_of(setup, card, covered)
        else:
            reach.bare |= held & bare
            reach.held[column] = held
            reach.spaces += reach.lids[column] == 0
        reach.movable |= reach.held[column]
    spread(setup, trial, reach)


cdef inline Cards with_guests(
    Setup setup, Reach* reach, int column, Cards bare, Cards movable
) noexcept nogil:
    """The cards that a column has held, and all that could have been moved there."""
    cdef Cards held = reach.held[column]
    cdef Cards welcome = children(held & bare) | (0 if reach.lids[column] else setup.fills_space)
    cdef Cards guests = welcome & movable
    while guests:
        held |= guests
        guests = children(guests) & movable
    return held


cdef inline Cards carriers_of(Setup setup, int dealt, Covered* covered) noexcept nogil:
    """The cards of any run that a dealt card might extend, and so leave with."""
    cdef Cards carriers = 0
    cdef Cards next_down = parents(only(dealt)) & covered.bare
    while next_down and setup.piles.grouping == RUNS:
        carriers |= next_down
        next_down = parents(next_down) & covered.held
    return carriers
