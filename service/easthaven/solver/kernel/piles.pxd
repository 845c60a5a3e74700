# Every distinct column is stored once, as its top card and the pile beneath, and is known by its
# number. A position is then seven numbers: an exact key that is also short, and whatever depends
# on one column alone is worked out only once.

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t

from easthaven.solver.kernel.cardsets cimport SUITS, Cards, suit_of

ctypedef uint32_t PileId

cdef enum:
    EMPTY = 0  # the pile with no cards; that of one card alone is the card's number plus 1
    PILE_ID_BITS = 27
    MOST_PILES_IN_A_MOVE = 64

# The `move` option: which cards can move together.
cpdef enum Grouping:
    ONE_CARD
    RUNS
    FACE_UP

# Ways for a card to be badly placed. They order the search, and have no say in a verdict.
cdef enum:
    FACE_DOWN
    OUT_OF_SEQUENCE
    OVER_LOWER_RANK
    OVER_LOWER_IN_SUIT
    OVER_PARENT
    KING_OVER_CARDS
    UNDER_HIGHER_RANK
    NO_KING_AT_BOTTOM
    FAULTS

# A column's top, for the tests that open columns and never close them; see `reach.pxd`.
cdef struct Layer:
    Cards lids  # if one of these leaves, the column opens further; none if it is empty
    Cards bare
    Cards movable
    Layer* beneath

cdef struct Pile:
    Layer layer
    Cards cards  # face up or down
    Cards movable  # those that could head a move, given somewhere to go
    Cards seated  # those that lie on a face-up parent
    Cards crossed  # the seated ones that lie crossed; see `seats_of`
    uint64_t faults  # a byte for each kind, so that one addition sums two piles' counts
    PileId below  # what is left without the top card, any turning over done
    PileId below_movable  # what is left without all the movable cards, likewise
    PileId first_above[<int>SUITS]  # by suit: starts the list of this pile with one more card
    PileId sibling  # the next in that list of the pile below
    int cost  # the score's memo of its share
    uint64_t cost_known_for  # all else on which that share depends; 0 if there is no memo
    uint8_t top  # the top card, or NO_CARD
    uint8_t base  # the lowest-lying movable card
    uint8_t hidden  # how many cards are face down
    uint8_t height  # how many cards there are
    uint8_t must_move  # how many of its groups lie over a card that must go home before them


@cython.final
cdef class Piles:
    cdef Pile* at  # by number; it may move when room is made
    cdef PileId count
    cdef PileId capacity
    cdef Grouping grouping

    cdef int grow(self) except -1 nogil
    cdef PileId add(self, PileId below, int card, bint on_hidden) noexcept nogil


cdef inline int make_room_for_a_move(Piles piles) except -1 nogil:
    """Pointers to piles do not outlive this."""
    return piles.grow() if piles.count + MOST_PILES_IN_A_MOVE > piles.capacity else 0


cdef inline PileId with_card(Piles piles, PileId below, int card) noexcept nogil:
    """The pile that results when a card is laid on another, whose top card stays face up."""
    if below == EMPTY:
        return card + 1
    cdef PileId found = piles.at[below].first_above[suit_of(card)]
    while found:
        if piles.at[found].top == card:
            return found
        found = piles.at[found].sibling
    return piles.add(below, card, False)


cdef inline int count_faults(uint64_t faults, int kind) noexcept nogil:
    return <uint8_t>(faults >> 8 * kind)
