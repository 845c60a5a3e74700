# A card is 4 * (rank - 1) + suit, with the suits in the order C S D H, and a set of cards is one
# 64-bit word. So each hexadecimal digit is a rank, and twins are neighbours.

from libc.stdint cimport uint64_t

ctypedef uint64_t Cards

cdef extern from *:
    int size "__builtin_popcountll"(uint64_t) noexcept nogil
    int lowest "__builtin_ctzll"(uint64_t) noexcept nogil
    int leading_zeros "__builtin_clzll"(uint64_t) noexcept nogil

cdef enum:
    DECK_SIZE = 52
    SUITS = 4
    FIRST_KING = 48
    UNSEEN = 60  # stands for any card that the fair player cannot see; it fits nowhere
    NO_CARD = 62  # is in no set


# Sets of small numbers, which may be cards or columns.

cdef inline uint64_t only(int member) noexcept nogil:
    return (<uint64_t>1) << member


cdef inline bint has(uint64_t members, int member) noexcept nogil:
    return members & only(member) != 0


cdef inline uint64_t all_below(int member) noexcept nogil:
    return only(member) - 1


cdef inline int highest(uint64_t members) noexcept nogil:
    return 63 - leading_zeros(members)


cdef inline int pop_lowest(uint64_t* members) noexcept nogil:
    cdef int member = lowest(members[0])
    members[0] &= members[0] - 1
    return member


# One card.

cdef inline int rank_of(int card) noexcept nogil:
    """From 0 for an Ace."""
    return card >> 2


cdef inline int suit_of(int card) noexcept nogil:
    return card & 3


cdef inline bint is_second_twin(int card) noexcept nogil:
    """Whether it is a spade or a heart."""
    return card & 1


cdef inline bint fits(int card, int parent) noexcept nogil:
    return has(parents(only(card)), parent)


cdef inline Cards lower_ranks(int card) noexcept nogil:
    return lowest_ranks(rank_of(card))


cdef inline Cards lower_in_suit(int card) noexcept nogil:
    return lower_ranks(card) & whole_suit(suit_of(card))


# Fixed sets of cards.

cdef inline Cards whole_deck() noexcept nogil:
    return all_below(DECK_SIZE)


cdef inline Cards whole_suit(int suit) noexcept nogil:
    return 0x1111111111111ULL << suit


cdef inline Cards lowest_ranks(int count) noexcept nogil:
    return all_below(SUITS * count)


cdef inline Cards first_twins() noexcept nogil:
    """The clubs and the diamonds."""
    return 0x5555555555555ULL


cdef inline Cards kings() noexcept nogil:
    return whole_deck() & ~all_below(FIRST_KING)


# From one set of cards to another.

cdef inline Cards ranks_up(Cards cards, int count) noexcept nogil:
    return cards << SUITS * count & whole_deck()


cdef inline Cards rank_down(Cards cards) noexcept nogil:
    return cards >> SUITS


cdef inline Cards all_higher(Cards cards) noexcept nogil:
    """The cards that are higher in their suit than one of these."""
    cdef Cards higher = ranks_up(cards, 1)
    higher |= ranks_up(higher, 1)
    higher |= ranks_up(higher, 2)
    higher |= ranks_up(higher, 4)
    return higher | ranks_up(higher, 8)


cdef inline Cards all_lower(Cards cards) noexcept nogil:
    """The cards that are lower in their suit than one of these."""
    cdef Cards lower = 0
    while cards:
        cards = rank_down(cards)
        lower |= cards
    return lower


cdef inline Cards twins(Cards cards) noexcept nogil:
    """Swaps clubs with spades, and diamonds with hearts."""
    return (cards & first_twins()) << 1 | (cards >> 1) & first_twins()


cdef inline Cards recoloured(Cards cards) noexcept nogil:
    """Swaps clubs with diamonds, and spades with hearts."""
    cdef Cards black = 0x3333333333333ULL
    return (cards & black) << 2 | (cards >> 2) & black


cdef inline Cards with_twins(Cards cards) noexcept nogil:
    return cards | twins(cards)


cdef inline Cards whole_pairs(Cards cards) noexcept nogil:
    """Those whose twin is in the set too."""
    return cards & twins(cards)


cdef inline Cards children(Cards cards) noexcept nogil:
    """The cards that fit on any of these."""
    return rank_down(recoloured(with_twins(cards)))


cdef inline Cards parents(Cards cards) noexcept nogil:
    """The cards on which any of these fits."""
    return ranks_up(recoloured(with_twins(cards)), 1)


cdef inline Cards next_home(Cards home) noexcept nogil:
    """The card that each foundation needs."""
    return (ranks_up(home, 1) | lowest_ranks(1)) & ~home


cdef inline Cards foundation_tops(Cards home) noexcept nogil:
    return home & ~rank_down(home)


# A card lies straight on its seat if both are first twins or both second, and otherwise crossed.
# So the set of crossed cards is enough to tell which parent each seated card lies on.

cdef inline Cards seats_of(Cards seated, Cards crossed) noexcept nogil:
    """The cards on which these seated ones lie."""
    cdef Cards as_if_straight = (seated & ~crossed) | twins(seated & crossed)
    return ranks_up(recoloured(as_if_straight), 1)


cdef inline Cards seated_on(Cards seats, Cards crossed) noexcept nogil:
    """The reverse: the cards whose seat, if they have one, is among these."""
    cdef Cards straight = rank_down(recoloured(seats))
    return (straight & ~crossed) | (twins(straight) & crossed)
