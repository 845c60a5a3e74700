"""Solvitaire's shuffle. Python's own Mersenne Twister cannot be seeded with one word, as its is."""

from libc.stdint cimport uint32_t

cdef enum:
    WORDS = 624
    PARTNER = 397  # how far ahead the word is with which each one is mixed

cdef struct Twister:
    uint32_t words[WORDS]
    int next


def shuffled(cards, uint32_t seed):
    cdef Twister twister
    cdef uint32_t last, drawn
    cards = list(cards)
    start(&twister, seed)
    for last in range(len(cards) - 1, 0, -1):
        drawn = last + 1
        while drawn > last:
            drawn = draw(&twister) // (0x100000000ULL // (last + 1))
        cards[last], cards[drawn] = cards[drawn], cards[last]
    return cards


cdef void start(Twister* twister, uint32_t word) noexcept:
    cdef int index
    twister.next = 0
    for index in range(WORDS):
        twister.words[index] = word
        word = 1812433253U * (word ^ word >> 30) + index + 1


cdef uint32_t draw(Twister* twister) noexcept:
    """Twists only the word that it gives, since a shuffle needs few."""
    cdef uint32_t* words = twister.words
    cdef int here = twister.next
    twister.next = (here + 1) % WORDS
    cdef uint32_t word = words[here] & 0x80000000U | words[twister.next] & 0x7FFFFFFFU
    word = words[(here + PARTNER) % WORDS] ^ word >> 1 ^ (0x9908B0DFU if word & 1 else 0)
    words[here] = word
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680U
    word ^= word << 15 & 0xEFC60000U
    return word ^ word >> 18
