# What could come about from a position if nothing were ever undone: columns open and never close,
# and a card may be in many places at once. The tests for dead ends and for jams differ only in
# which cards they let leave. docs/internals/soundness.md has the argument, in the same words.

from libc.stdint cimport uint64_t

from easthaven.solver.kernel.board cimport COLUMNS, MOST_DEALS, Board, Setup, deal_size, pile_at
from easthaven.solver.kernel.cardsets cimport Cards, children, only, parents, pop_lowest, seats_of
from easthaven.solver.kernel.piles cimport RUNS, Layer

cdef struct Reach:
    int deals_left
    Cards home  # could have gone home since the position

    # Since the last deal:
    Cards bare  # could have been a column's top card
    Cards movable  # could have been free to move
    Layer* layers[COLUMNS]  # how far each column could have opened
    Cards lids  # of those layers, and perhaps of some above them
    uint64_t opened  # the columns that could have opened to the bottom

# What all the reaches from one position share. One that deals overwrites what another has dealt.
cdef struct Ground:
    Cards seated  # in the position itself
    Cards crossed  # likewise

    # By deals left:
    Layer* tops[MOST_DEALS + 1][COLUMNS]  # as that stage begins
    Layer dealt[MOST_DEALS + 1][COLUMNS]  # the card that ends it
    Layer covered[MOST_DEALS + 1][COLUMNS]  # what that card shuts away until it leaves


cdef inline void survey(Setup setup, Board* board, Ground* ground) noexcept nogil:
    cdef int column
    ground.seated = ground.crossed = 0
    for column in range(COLUMNS):
        ground.seated |= pile_at(setup, board, column).seated
        ground.crossed |= pile_at(setup, board, column).crossed
        ground.tops[board.deals_left][column] = &pile_at(setup, board, column).layer


cdef inline void begin(Setup setup, Board* board, Reach* reach) noexcept nogil:
    cdef int column
    reach.deals_left, reach.home = board.deals_left, board.home
    reach.bare = reach.movable = reach.lids = reach.opened = 0
    for column in range(COLUMNS):
        expose(reach, column, &pile_at(setup, board, column).layer)


cdef inline void expose(Reach* reach, int column, Layer* layer) noexcept nogil:
    reach.layers[column] = layer
    reach.lids |= layer.lids
    reach.bare |= layer.bare
    reach.movable |= layer.movable
    reach.opened |= <uint64_t>(layer.lids == 0) << column


cdef inline bint let_leave(Ground* ground, Reach* reach, Cards leaving) noexcept nogil:
    """Bares these cards' seats, and lifts those that are lids. False only if no column opened."""
    cdef uint64_t opening = 0
    cdef int column
    reach.bare |= seats_of(leaving & ground.seated, ground.crossed) & reach.movable
    if not reach.lids & leaving:
        return False
    reach.lids &= ~leaving
    # Gathered first, since a branch for each column would seldom be predicted.
    for column in range(COLUMNS - 1, -1, -1):
        opening = 2 * opening + (reach.layers[column].lids & leaving != 0)
    while opening:
        column = pop_lowest(&opening)
        expose(reach, column, reach.layers[column].beneath)
    return True


cdef inline void cover(Setup setup, Ground* ground, Reach* reach, Cards moved) noexcept nogil:
    """Deals on all that could be in each column by now, if only these cards could head a move."""
    cdef Cards bare = reach.bare, movable = reach.movable, held, welcome
    cdef int column, stage = reach.deals_left
    cdef Layer* layer
    cdef Layer* covered
    reach.deals_left -= 1
    reach.bare = reach.movable = reach.lids = reach.opened = 0
    for column in range(COLUMNS):
        layer = reach.layers[column]
        held = held_down_to(layer, ground.tops[stage][column])
        welcome = children(held & bare) | (0 if layer.lids else setup.fills_space)
        held |= with_followers(welcome & moved, movable)
        if column < deal_size(stage):
            covered = &ground.covered[stage][column]
            covered[0] = layer[0]
            covered.bare, covered.movable = held & bare, held
            layer = &ground.dealt[stage][column]
            lay_on(setup, layer, setup.dealt[stage][column], covered)
        else:
            reach.bare |= held & bare
            reach.movable |= held
        ground.tops[stage - 1][column] = layer
        expose(reach, column, layer)


cdef inline Cards held_down_to(Layer* last, Layer* layer) noexcept nogil:
    """The cards that are movable in some layer, from the top one given."""
    cdef Cards held = last.movable
    while layer != last:
        held |= layer.movable
        layer = layer.beneath
    return held


cdef inline Cards with_followers(Cards guests, Cards movable) noexcept nogil:
    """Those of these that are movable, and all that could have come to lie on them."""
    cdef Cards every = 0, latest = guests & movable
    while latest:
        every |= latest
        latest = children(latest) & movable
    return every


cdef inline void lay_on(Setup setup, Layer* layer, int dealt, Layer* covered) noexcept nogil:
    """The lids are the dealt card, and those of any run that it might extend and so leave with."""
    cdef Cards lids = only(dealt)
    cdef Cards next_down = parents(lids) & covered.bare if setup.piles.grouping == RUNS else 0
    while next_down:
        lids |= next_down
        next_down = parents(next_down) & covered.movable
    layer[0] = Layer(lids=lids, bare=only(dealt), movable=lids, beneath=covered)
