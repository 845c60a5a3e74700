# A card is 4 * (rank - 1) + suit, with the suits in the order C S D H, and a set of cards is one
# 64-bit word. So one rank up is a shift by 4, and the two cards of a colour are neighbours.

from libc.stdint cimport uint64_t

ctypedef uint64_t Cards

cdef extern from *:
    int size "__builtin_popcountll"(uint64_t) noexcept nogil
    int lowest "__builtin_ctzll"(uint64_t) noexcept nogil

cdef enum:
    FIRST_KING = 48
    UNSEEN = 60  # stands for any card that the fair player cannot see; it fits nowhere


cdef inline Cards only(int card) noexcept nogil:
    return (<Cards>1) << card


cdef inline Cards whole_deck() noexcept nogil:
    return only(52) - 1


cdef inline Cards kings() noexcept nogil:
    return (<Cards>15) << FIRST_KING


cdef inline Cards twins(Cards cards) noexcept nogil:
    """Each card's twin has its rank and colour."""
    return (cards & 0x5555555555555ULL) << 1 | (cards >> 1) & 0x5555555555555ULL


cdef inline Cards recoloured(Cards cards) noexcept nogil:
    return (cards & 0x3333333333333ULL) << 2 | (cards >> 2) & 0x3333333333333ULL


cdef inline Cards children(Cards cards) noexcept nogil:
    """The cards that fit on any of these."""
    return recoloured(cards | twins(cards)) >> 4


cdef inline Cards parents(Cards cards) noexcept nogil:
    """The cards on which any of these fits."""
    return recoloured(cards | twins(cards)) << 4 & whole_deck()


cdef inline Cards next_home(Cards home) noexcept nogil:
    return (home << 4 | 15) & ~home & whole_deck()


cdef inline Cards lower_ranks(int card) noexcept nogil:
    return only(card & ~3) - 1


cdef inline Cards lower_in_suit(int card) noexcept nogil:
    return lower_ranks(card) & (0x1111111111111ULL << (card & 3))
