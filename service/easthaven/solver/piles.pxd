# Every distinct column is stored once, as its top card and the pile beneath, and is known by its
# number. A position is then seven numbers: an exact key that is also short, and whatever depends
# on one column alone is worked out only once.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from easthaven.solver.cardsets cimport *
from easthaven.solver.memory cimport out_of_memory, resized

ctypedef uint32_t PileId

cdef enum:
    EMPTY = 0
    PILE_ID_BITS = 27

cdef enum MoveRule:
    ONE_CARD
    RUNS
    FACE_UP

# Ways for a card to be badly placed. `Pile.faults` counts each in a byte of its own.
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

cdef struct Pile:
    Cards cards
    Cards movable
    Cards seated  # those that lie on a face-up card that they fit
    Cards crossed  # the seated ones whose number is odd while their seat's is even, or the reverse
    uint64_t faults
    PileId below  # what is left without the top card, any turning over done
    PileId below_movable
    PileId first_above
    PileId sibling
    uint8_t top
    uint8_t base  # the lowest-lying movable card
    uint8_t hidden
    uint8_t height

cdef struct Piles:
    Pile* at
    PileId count
    PileId capacity
    MoveRule move


cdef inline int start_piles(Piles* piles, MoveRule move) except -1 nogil:
    cdef int card
    piles.move = move
    piles.capacity = 512
    piles.at = <Pile*>resized(piles.at, piles.capacity * sizeof(Pile))
    memset(piles.at, 0, sizeof(Pile))
    piles.count = 1
    for card in range(UNSEEN + 1):
        add_pile(piles, EMPTY, card, False)
    return 0


cdef inline int reserve_piles(Piles* piles) except -1 nogil:
    """Makes room for the piles of any one move. Pointers to piles do not outlive this."""
    if piles.count + 64 > piles.capacity:
        if piles.capacity >> PILE_ID_BITS:
            out_of_memory()
        piles.at = <Pile*>resized(piles.at, 2 * <size_t>piles.capacity * sizeof(Pile))
        piles.capacity *= 2
    return 0


cdef inline PileId with_card(Piles* piles, PileId below, int card) noexcept nogil:
    if below == EMPTY:
        return card + 1
    cdef PileId found = piles.at[below].first_above
    while found:
        if piles.at[found].top == card:
            return found
        found = piles.at[found].sibling
    found = add_pile(piles, below, card, False)
    piles.at[found].sibling = piles.at[below].first_above
    piles.at[below].first_above = found
    return found


cdef inline PileId add_pile(Piles* piles, PileId below, int card, bint on_hidden) noexcept nogil:
    cdef Pile* under = &piles.at[below]
    cdef Pile* pile = &piles.at[piles.count]
    cdef bint on_face_up = below != EMPTY and not on_hidden
    cdef bint seated = on_face_up and parents(only(card)) & only(under.top) != 0
    cdef bint joined = on_face_up if piles.move == FACE_UP else seated and piles.move == RUNS
    pile.cards = under.cards | only(card)
    pile.movable = (under.movable if joined else 0) | only(card)
    pile.seated = under.seated | <Cards>seated << card
    pile.crossed = under.crossed | <Cards>(seated & (card ^ under.top)) << card
    pile.below = below
    pile.below_movable = under.below_movable if joined else below
    pile.first_above = pile.sibling = EMPTY
    pile.top = card
    pile.base = under.base if joined else card
    pile.hidden = under.hidden + on_hidden
    pile.height = under.height + 1
    pile.faults = (
        under.faults
        + fault(FACE_DOWN, on_hidden)
        + fault(OUT_OF_SEQUENCE, on_face_up and not seated)
    )
    if card != UNSEEN:
        pile.faults += (
            fault(OVER_LOWER_RANK, under.cards & lower_ranks(card) != 0)
            + fault(OVER_LOWER_IN_SUIT, under.cards & lower_in_suit(card) != 0)
            + fault(OVER_PARENT, not seated and under.cards & parents(only(card)) != 0)
            + fault(KING_OVER_CARDS, card >= FIRST_KING and below != EMPTY)
            + fault(UNDER_HIGHER_RANK, below != EMPTY and under.top >> 2 < card >> 2)
            + fault(NO_KING_AT_BOTTOM, card < FIRST_KING and below == EMPTY)
        )
    piles.count += 1
    return piles.count - 1


cdef inline Cards seats_of(Cards seated, Cards crossed) noexcept nogil:
    """The cards on which these seated ones lie."""
    return recoloured(seated & ~crossed | twins(seated & crossed)) << 4


cdef inline uint64_t fault(int kind, bint present) noexcept nogil:
    return <uint64_t>present << 8 * kind
