# Proves positions lost by playing an easier game, in which a card may be in many places at once
# and no move is ever regretted. docs/solver.md has the argument.

from libc.stdint cimport uint8_t

from easthaven.solver.board cimport *
from easthaven.solver.cardsets cimport *
from easthaven.solver.piles cimport *

cdef enum:
    MOST_PARKINGS = 200  # tried for one position, after which it is taken to be alive
    PLENTY_OF_SPACES = 2

# All that could have come about. A deal covers the columns, so most of it is then forgotten.
cdef struct Reach:
    Cards bare  # could have been a column's top card
    Cards movable
    Cards home
    Cards moved_to_space
    Cards parked  # moved to a space, with nowhere else to go yet
    Cards never_left  # still on the seat that they started on
    Cards unseated  # parked straight from that seat
    Cards held[COLUMNS]  # could have been movable in that column
    Cards lids[COLUMNS]  # if one of these leaves, the column opens further; none once it is empty
    PileId piles[COLUMNS]
    uint8_t covering_deals[COLUMNS]  # a bit for each deal whose card is still in the way
    int spaces

# What a dealt card shuts away until it leaves.
cdef struct Covered:
    Cards bare
    Cards held
    Cards lids

cdef struct Trial:
    Game* game
    Cards seated
    Cards crossed
    int parkings_left
    Covered covered[MOST_DEALS + 1][COLUMNS]


cdef inline bint is_dead_end(Game* game, Board* board) noexcept nogil:
    cdef Trial trial
    cdef Reach reach
    cdef int column
    trial.game, trial.parkings_left = game, MOST_PARKINGS
    trial.seated = trial.crossed = 0
    start_afresh(&reach)
    reach.home = board.home
    for column in range(COLUMNS):
        trial.seated |= pile_at(game, board, column).seated
        trial.crossed |= pile_at(game, board, column).crossed
        reach.held[column] = reach.covering_deals[column] = 0
        expose(game, &reach, column, board.columns[column])
    reach.never_left = trial.seated
    spread(&trial, &reach)
    return not could_win(&trial, &reach, board.deals_left)


cdef inline void start_afresh(Reach* reach) noexcept nogil:
    reach.bare = reach.movable = reach.moved_to_space = reach.parked = reach.unseated = 0
    reach.spaces = 0


cdef inline void expose(Game* game, Reach* reach, int column, PileId id) noexcept nogil:
    cdef Pile* pile = &game.piles.at[id]
    reach.piles[column] = id
    if id == EMPTY:
        reach.lids[column] = 0
        reach.spaces += 1
    else:
        reach.lids[column] = only(pile.base)
        reach.held[column] |= pile.movable
        reach.movable |= pile.movable
        reach.bare |= only(pile.top)


cdef inline void lift_lid(Trial* trial, Reach* reach, int column) noexcept nogil:
    cdef int deals = reach.covering_deals[column]
    cdef Covered* covered
    if deals:
        covered = &trial.covered[lowest(deals)][column]
        reach.covering_deals[column] = deals & (deals - 1)
        reach.lids[column] = covered.lids
        reach.held[column] |= covered.held
        reach.movable |= covered.held
        reach.bare |= covered.bare
        reach.spaces += covered.lids == 0
    else:
        expose(trial.game, reach, column, trial.game.piles.at[reach.piles[column]].below_movable)


cdef inline void spread(Trial* trial, Reach* reach) noexcept nogil:
    """Adds all that follows without another card going to a space."""
    cdef Cards bare, fitting, leaving, returning
    cdef int column, opening
    cdef bint changed = True
    while changed:
        bare = reach.bare
        reach.home |= bare & next_home(reach.home)
        while bare & next_home(reach.home):
            reach.home |= bare & next_home(reach.home)
        fitting = children(bare)
        leaving = bare & reach.home | reach.movable & fitting
        returning = 0
        if trial.game.returns:
            returning = reach.home & (fitting | (trial.game.fills_space if reach.spaces else 0))
        changed = reach.parked & leaving != 0 and unpark(trial, reach, leaving, returning)
        leaving |= reach.moved_to_space
        reach.never_left &= ~leaving
        reach.bare |= seats_of(leaving & trial.seated, trial.crossed) & reach.movable | returning
        reach.movable |= returning
        changed |= reach.bare != bare
        # Gathered first, since a branch for each column would seldom be predicted.
        opening = 0
        for column in range(COLUMNS):
            opening |= (reach.lids[column] & leaving != 0) << column
        changed |= opening != 0
        while opening:
            lift_lid(trial, reach, lowest(opening))
            opening &= opening - 1


cdef inline bint unpark(Trial* trial, Reach* reach, Cards leaving, Cards returning) noexcept nogil:
    """Going back to the seat that it came from frees no space, unless that seat has moved."""
    cdef Cards seats = twins(reach.bare) | returning
    if trial.game.piles.move == ONE_CARD:
        seats |= children(reach.bare) & reach.bare | reach.moved_to_space
    cdef Cards straight = recoloured(seats) >> 4
    cdef Cards reseated = straight & ~trial.crossed | twins(straight) & trial.crossed
    cdef Cards freed = reach.parked & leaving & (~reach.unseated | reach.home | reseated)
    reach.spaces += size(freed)
    reach.parked ^= freed
    return freed != 0 and trial.game.returns  # only then does a space lead to more by itself


cdef inline void deal(Trial* trial, Reach* reach, int deals_left) noexcept nogil:
    cdef Cards bare = reach.bare, movable = reach.movable, held, guests, chain
    cdef Covered* covered
    cdef int column
    start_afresh(reach)
    for column in range(COLUMNS):
        held = reach.held[column]
        guests = children(held & bare) | (0 if reach.lids[column] else trial.game.fills_space)
        while guests & movable:
            held |= guests & movable
            guests = children(guests & movable)
        if column < deal_size(deals_left):
            covered = &trial.covered[deals_left][column]
            covered.bare, covered.held, covered.lids = held & bare, held, reach.lids[column]
            reach.covering_deals[column] |= 1 << deals_left
            held = only(trial.game.dealt[deals_left][column])
            reach.bare |= held
            # The new card can also leave on the back of a run that it happens to extend.
            chain = parents(held) & covered.bare if trial.game.piles.move == RUNS else 0
            while chain:
                held |= chain
                chain = parents(chain) & covered.held
            reach.lids[column] = held
        else:
            reach.bare |= held & bare
            reach.spaces += reach.lids[column] == 0
        reach.held[column] = held
        reach.movable |= held
    spread(trial, reach)


cdef inline Cards worth_parking(Trial* trial, Reach* reach, int deals_left) noexcept nogil:
    """The cards whose move to a space would uncover something new."""
    if not reach.spaces:
        return 0
    cdef Cards cards = trial.seated & reach.movable & children(reach.movable & ~reach.bare)
    cdef int column
    for column in range(COLUMNS):
        if (
            deals_left
            or reach.covering_deals[column]
            or trial.game.piles.at[reach.piles[column]].below_movable != EMPTY
        ):
            cards |= reach.lids[column]
    return cards & trial.game.fills_space & ~reach.moved_to_space


cdef inline void park(Trial* trial, Reach* reach, Cards card) noexcept nogil:
    reach.moved_to_space |= card
    reach.parked |= card
    reach.unseated |= card & reach.never_left
    reach.spaces -= 1
    trial.parkings_left -= 1
    spread(trial, reach)


cdef inline bint looks_alive(Trial* trial, Reach* reach) noexcept nogil:
    """With spaces to spare the easier game is nearly always won, and giving up is sound."""
    return (
        trial.parkings_left <= 0
        or reach.spaces >= PLENTY_OF_SPACES and trial.game.fills_space == whole_deck()
        or reach.home == whole_deck()
    )


cdef inline bint could_win(Trial* trial, Reach* reach, int deals_left) noexcept nogil:
    cdef Reach branch
    cdef Cards choices, card
    while not looks_alive(trial, reach):
        choices = worth_parking(trial, reach, deals_left)
        if not choices:
            if not deals_left:
                return False
            deal(trial, reach, deals_left)
            deals_left -= 1
        while choices:
            card = choices & -choices
            choices ^= card
            branch = reach[0]
            park(trial, &branch, card)
            # A card that gets out of its space again has cost nothing, so no other need be tried.
            if not branch.parked & card:
                reach[0] = branch
                break
            if could_win(trial, &branch, deals_left):
                return True
            if not choices:
                return False
    return True
