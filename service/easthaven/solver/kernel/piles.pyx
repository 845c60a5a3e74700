cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from easthaven.solver.kernel.cardsets cimport (
    FIRST_KING, NO_CARD, UNSEEN, fits, is_second_twin, lower_in_suit, lower_ranks, only, parents,
    rank_of, suit_of,
)
from easthaven.solver.kernel.memory cimport out_of_memory, resized

cdef enum:
    FIRST_CAPACITY = 512


@cython.final
cdef class Piles:
    def __cinit__(self, Grouping grouping):
        cdef int card
        self.grouping = grouping
        self.capacity = FIRST_CAPACITY
        self.at = <Pile*>resized(NULL, self.capacity * sizeof(Pile))
        memset(&self.at[<int>EMPTY], 0, sizeof(Pile))
        self.at[<int>EMPTY].top = NO_CARD
        self.count = 1
        for card in range(UNSEEN + 1):
            self.add(EMPTY, card, False)

    def __dealloc__(self):
        free(self.at)

    cdef int grow(self) except -1 nogil:
        cdef PileId pile
        if self.capacity >= only(PILE_ID_BITS):
            out_of_memory()
        self.at = <Pile*>resized(self.at, 2 * <size_t>self.capacity * sizeof(Pile))
        self.capacity *= 2
        for pile in range(1, self.count):
            self.at[pile].layer.beneath = &self.at[self.at[pile].below_movable].layer
        return 0

    cdef PileId add(self, PileId below, int card, bint on_hidden) noexcept nogil:
        """Stores a new pile. With `on_hidden`, the top card of `below` is face down in it."""
        cdef PileId added = self.count
        cdef Pile* under = &self.at[below]
        cdef Pile* pile = &self.at[added]
        cdef bint on_face_up = below != EMPTY and not on_hidden
        cdef bint seated = on_face_up and fits(card, under.top)
        cdef bint crossed = seated and is_second_twin(card) != is_second_twin(under.top)
        cdef bint moves_with_under = (
            (self.grouping == RUNS and seated) or (self.grouping == FACE_UP and on_face_up)
        )
        pile.cards = under.cards | only(card)
        pile.movable = only(card) | (under.movable if moves_with_under else 0)
        pile.seated = under.seated | (only(card) if seated else 0)
        pile.crossed = under.crossed | (only(card) if crossed else 0)
        pile.faults = under.faults + faults_of(card, under, on_hidden, seated)
        pile.below = below
        pile.below_movable = under.below_movable if moves_with_under else below
        memset(pile.first_above, 0, sizeof(pile.first_above))
        pile.cost_known_for = 0
        pile.top = card
        pile.base = under.base if moves_with_under else card
        pile.hidden = under.hidden + on_hidden
        pile.height = under.height + 1
        pile.must_move = self.at[pile.below_movable].must_move + (
            (moves_with_under and under.must_move > self.at[pile.below_movable].must_move)
            or under.cards & lower_in_suit(card) != 0
        )
        pile.layer.lids, pile.layer.bare = only(pile.base), only(card)
        pile.layer.movable, pile.layer.beneath = pile.movable, &self.at[pile.below_movable].layer
        # No move turns a card face down, so `with_card` must not find a pile in which that is so.
        if on_face_up:
            pile.sibling = under.first_above[suit_of(card)]
            under.first_above[suit_of(card)] = added
        self.count += 1
        return added


cdef inline uint64_t faults_of(int card, Pile* under, bint on_hidden, bint seated) noexcept nogil:
    cdef bint on_cards = under.height > 0
    cdef uint64_t faults = (
        fault(FACE_DOWN, on_hidden)
        + fault(OUT_OF_SEQUENCE, on_cards and not on_hidden and not seated)
    )
    if card == UNSEEN:
        return faults
    return (
        faults
        + fault(OVER_LOWER_RANK, under.cards & lower_ranks(card) != 0)
        + fault(OVER_LOWER_IN_SUIT, under.cards & lower_in_suit(card) != 0)
        + fault(OVER_PARENT, not seated and under.cards & parents(only(card)) != 0)
        + fault(KING_OVER_CARDS, card >= FIRST_KING and on_cards)
        + fault(UNDER_HIGHER_RANK, on_cards and rank_of(under.top) < rank_of(card))
        + fault(NO_KING_AT_BOTTOM, card < FIRST_KING and not on_cards)
    )


cdef inline uint64_t fault(int kind, bint present) noexcept nogil:
    return <uint64_t>present << 8 * kind
