"""The search of `checker.py`, compiled. That file defines the easier game and says why it is sound.

The two use the same words, visit the same positions and give the same answer. This one takes a
proof that `checker.read` has accepted, and uses nothing else of Easthaven.

A card is a number: 13 times its suit (clubs, diamonds, hearts, spades) plus its rank from 0. A set
of cards has a bit for each, as in `checker.py`.
"""

cimport cython
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcmp, memcpy, memset

from easthaven import checker

ctypedef uint64_t Cards

cdef extern from *:
    int first_of "__builtin_ctzll"(Cards cards)
    int zeros_above "__builtin_clzll"(Cards cards)

cdef enum:
    SUIT = 0x1FFF  # the clubs, and so any suit once it is shifted down
    NO_CARD = 52

cdef struct Position:
    # It has no padding, so two positions are the same if their bytes are.
    Cards in_play, home, riders, orphans, face_down
    uint8_t beneath[56]  # what each card in a column lies on, and otherwise NO_CARD
    uint8_t top[7]
    uint8_t stock  # how many cards are left

cdef struct Options:
    Cards in_column[7]  # the movable cards of each column
    Cards movable
    Cards fitting  # those with a bare parent
    Cards homeward  # those that can go home, or are home


cdef inline Cards only(int card) noexcept:
    return <Cards>1 << card


cdef inline Cards in_suits(Cards clubs, Cards diamonds, Cards hearts, Cards spades) noexcept:
    return (clubs & SUIT) | (diamonds & SUIT) << 13 | (hearts & SUIT) << 26 | (spades & SUIT) << 39


cdef inline Cards twins(Cards cards) noexcept:
    return in_suits(cards >> 39, cards >> 26, cards >> 13, cards)


cdef inline Cards children(Cards cards) noexcept:
    cdef Cards black = (cards | cards >> 39) & SUIT, red = (cards >> 13 | cards >> 26) & SUIT
    return in_suits(red >> 1, black >> 1, black >> 1, red >> 1)


cdef inline Cards parents(Cards cards) noexcept:
    cdef Cards black = (cards | cards >> 39) & SUIT, red = (cards >> 13 | cards >> 26) & SUIT
    return in_suits(red << 1, black << 1, black << 1, red << 1)


cdef inline Cards up_to_lowest(Cards cards) noexcept:
    """Gives every card that has none of these below it in its suit."""
    cdef Cards clubs = cards, diamonds = cards >> 13, hearts = cards >> 26, spades = cards >> 39
    return in_suits(
        clubs ^ (clubs - 1), diamonds ^ (diamonds - 1), hearts ^ (hearts - 1), spades ^ (spades - 1)
    )


cdef inline Cards highest_of_each_suit(Cards cards) noexcept:
    cdef Cards highest = 0
    cdef int card
    while cards:
        card = 63 - zeros_above(cards)
        highest |= only(card)
        cards &= only(card - card % 13) - 1
    return highest


cdef Cards KINGS = in_suits(only(12), only(12), only(12), only(12))
cdef Cards[53] PARENTS = [parents(only(card)) for card in range(NO_CARD)] + [0]


cdef inline bint is_seated(const Position* at, int card) noexcept:
    return PARENTS[card] & only(at.beneath[card]) & ~at.face_down != 0


cdef inline bint is_done_with(const Position* at, int card) noexcept:
    cdef Cards cards = only(card)
    while cards:
        cards = children(cards) & (at.in_play | at.home) & ~at.orphans
        if cards & ~up_to_lowest(at.in_play):
            return False
    return True


cdef inline void uncover(Position* at, int column, int card) noexcept:
    at.top[column] = card
    at.face_down &= ~only(card)


cdef inline void lay(Position* at, int column, int card) noexcept:
    at.beneath[card], at.top[column] = at.top[column], card
    at.in_play |= only(card)


cdef inline Cards take(Position* at, const Options* options, Cards cards) noexcept:
    """Takes these movable cards away with what lies on them, and gives all that went."""
    cdef Cards taken = cards & (at.riders | at.home)
    cdef int column, card
    for column in range(7):
        while cards & options.in_column[column] & ~taken:
            card = at.top[column]
            taken |= only(card)
            uncover(at, column, at.beneath[card])
            at.beneath[card] = NO_CARD
    at.in_play &= ~taken
    at.home &= ~taken
    at.riders &= ~taken
    return taken


cdef inline void make_riders(Position* at, const Options* options, Cards cards) noexcept:
    take(at, options, cards)
    at.in_play |= cards
    at.riders |= cards


cdef inline void move(Position* at, const Options* options, int card, int target) noexcept:
    """Puts a movable card on another column, with what lies on it."""
    cdef int source, last
    for source in range(7):
        if options.in_column[source] & only(card):
            last = at.top[source]
            uncover(at, source, at.beneath[card])
            at.beneath[card], at.top[target] = at.top[target], last
            return
    take(at, options, only(card))
    lay(at, target, card)


cdef inline void sort_columns(Position* at) noexcept:
    """Sorts those that get no more cards. No two have the same top card, unless they are empty."""
    cdef int column, place
    for column in range(at.stock + 1, 7):
        place = column
        while place > at.stock and at.top[place - 1] > at.top[place]:
            at.top[place - 1], at.top[place] = at.top[place], at.top[place - 1]
            place -= 1


@cython.final
cdef class Seen:
    """The positions that have been reached, numbered from 1, in a hash table."""

    cdef Position* positions
    cdef uint32_t* slots  # each holds the number of a position, or 0
    cdef size_t size, room

    def __dealloc__(self):
        free(self.positions)
        free(self.slots)

    cdef inline uint32_t* slot_for(self, const Position* at) noexcept:
        cdef uint64_t word, mixed = 0
        cdef size_t index, slot, last = 2 * self.room - 1
        for index in range(sizeof(Position) // 8):
            memcpy(&word, <const char*>at + 8 * index, 8)
            mixed = (mixed ^ mixed >> 29 ^ word) * 0x9E3779B97F4A7C15ULL
        slot = mixed >> 40 & last
        while self.slots[slot] and memcmp(&self.positions[self.slots[slot]], at, sizeof(Position)):
            slot = (slot + 1) & last
        return &self.slots[slot]

    cdef int grow(self) except -1:
        cdef size_t number
        self.room = max(4 * self.room, 256)
        cdef void* larger = realloc(self.positions, (self.room + 1) * sizeof(Position))
        if not larger:
            raise MemoryError
        self.positions = <Position*>larger
        free(self.slots)
        self.slots = <uint32_t*>calloc(2 * self.room, sizeof(uint32_t))
        if not self.slots:
            raise MemoryError
        for number in range(1, self.size + 1):
            self.slot_for(&self.positions[number])[0] = number
        return 0

    cdef inline int add(self, const Position* at) except -1:
        """Says whether the position is new."""
        if self.size == self.room:
            self.grow()
        cdef uint32_t* slot = self.slot_for(at)
        if slot[0]:
            return False
        self.size += 1
        self.positions[self.size], slot[0] = at[0], self.size
        return True


@cython.final
cdef class Search:
    cdef bint runs_move, groups_move, only_kings_fill, cards_return
    cdef bint kings_block, moves_block, spaces_block
    cdef Cards set_aside[6]
    cdef int lists
    cdef uint8_t stock[31]  # from the last card to be dealt
    cdef Seen seen
    cdef list waiting  # the numbers of the positions whose moves are still to be tried

    def __init__(self, proof):
        # A value that is not named here is an error, and is never taken for another.
        self.runs_move, self.groups_move = {
            "one_card": (False, False), "runs": (True, False), "face_up": (False, True)
        }[proof.rules["move"]]
        self.only_kings_fill = {"kings": True, "any": False}[proof.rules["space"]]
        self.kings_block, self.moves_block, self.spaces_block = {
            "any_time": (False, False, False),
            "kings_placed": (True, False, False),
            "no_moves": (True, True, False),
            "no_spaces": (False, False, True),
        }[proof.rules["deal"]]
        self.cards_return = proof.rules["foundation_return"]
        self.lists = len(proof.set_aside)
        self.set_aside = (proof.set_aside + [0] * 6)[:6]
        self.stock = ([first_of(card) for card in proof.start.stock[::-1]] + [0] * 31)[:31]
        self.seen, self.waiting = Seen(), []

    cdef inline bint is_real(self, const Position* at) noexcept:
        return (at.stock + 6) // 7 >= self.lists

    cdef inline bint has_riders(self, const Position* at) noexcept:
        return self.runs_move and not at.stock and self.lists

    cdef inline Cards movable_in(self, const Position* at, int column) noexcept:
        cdef int card = at.top[column]
        cdef Cards cards = only(card)
        while (self.runs_move and is_seated(at, card)) or (
            self.groups_move and only(at.beneath[card]) & at.in_play & ~at.face_down
        ):
            card = at.beneath[card]
            cards |= only(card)
        return cards & ~only(NO_CARD)

    cdef inline void find_options(self, const Position* at, Options* options) noexcept:
        cdef Cards returning = highest_of_each_suit(at.home), ends = at.riders
        cdef int column
        options.movable = at.riders | returning
        for column in range(7):
            options.in_column[column] = self.movable_in(at, column)
            options.movable |= options.in_column[column]
            ends |= only(at.top[column]) & ~only(NO_CARD)
        # Twins are bare if more of them are riders or end a column than have a child sitting.
        cdef Cards sitting = at.riders & ~at.orphans
        cdef Cards one_sits = parents(sitting), two_sit = parents(sitting & twins(sitting))
        cdef Cards bare = (ends & ~one_sits) | (ends & twins(ends) & ~two_sit)
        options.fitting = options.movable & children(bare)
        options.homeward = (bare & up_to_lowest(at.in_play)) | returning

    cdef inline void settle(self, Position* at) noexcept:
        cdef Options options
        cdef Cards going, cards, chosen
        cdef int column, card
        while not self.is_real(at):
            for column in range(7 if self.has_riders(at) else 0):
                while is_seated(at, at.top[column]):
                    card = at.top[column]
                    at.top[column], at.beneath[card] = at.beneath[card], NO_CARD
                    at.riders |= only(card)
            self.find_options(at, &options)
            chosen = self.set_aside[(at.stock + 6) // 7]
            going = (options.movable & at.orphans) | ((options.fitting | options.homeward) & chosen)
            cards = options.homeward & ~going
            while cards:
                if is_done_with(at, first_of(cards)):
                    going |= only(first_of(cards))
                cards &= cards - 1
            if not going:
                return
            going = take(at, &options, going)
            at.orphans = (at.orphans | children(going)) & (at.in_play | at.home)

    cdef int reach(self, Position* at) except -1:
        self.settle(at)
        if not at.in_play:
            raise checker.NotProven(checker.CAN_BE_WON)
        sort_columns(at)
        if self.seen.add(at):
            self.waiting.append(self.seen.size)
        return 0

    cdef int try_each_move(self, Position at) except -1:
        cdef Options options
        cdef Position after
        cdef Cards cards, filling
        cdef int column, card
        self.find_options(&at, &options)
        filling = options.movable & KINGS if self.only_kings_fill else options.movable
        for column in range(7):
            if at.top[column] == NO_CARD:
                cards = filling
            elif self.has_riders(&at):
                cards = 0
            else:
                cards = options.fitting & children(only(at.top[column]))
            cards &= ~options.in_column[column]
            while cards:
                after = at
                move(&after, &options, first_of(cards), column)
                self.reach(&after)
                cards &= cards - 1
        cards = options.fitting & ~at.riders if self.has_riders(&at) else 0
        while cards:
            after = at
            make_riders(&after, &options, only(first_of(cards)))
            self.reach(&after)
            cards &= cards - 1
        if at.stock and not (self.is_real(&at) and self.blocks_deal(&at, &options)):
            after = at
            for column in range(min(at.stock, 7)):
                after.stock -= 1
                lay(&after, column, self.stock[after.stock])
            self.reach(&after)
        cards = options.homeward & ~at.home
        while cards:
            after, card = at, first_of(cards)
            take(&after, &options, only(card))
            after.home |= only(card) if self.cards_return else 0
            self.reach(&after)
            cards &= cards - 1
        return 0

    cdef bint blocks_deal(self, const Position* at, const Options* options) noexcept:
        cdef bint has_space = False, king_waits = False
        cdef bint move_waits = options.homeward & ~at.home != 0
        cdef Cards tops = 0, cards, other_tops
        cdef int column, card
        for column in range(7):
            has_space |= at.top[column] == NO_CARD
            tops |= only(at.top[column])
        for column in range(7):
            cards, other_tops = options.in_column[column], tops & ~only(at.top[column])
            while cards:
                card = first_of(cards)
                king_waits |= has_space and only(card) & KINGS != 0 and at.beneath[card] != NO_CARD
                move_waits |= PARENTS[card] & other_tops != 0 and not is_seated(at, card)
                cards &= cards - 1
        return (
            (self.kings_block and king_waits)
            or (self.moves_block and move_waits)
            or (self.spaces_block and has_space)
        )


def check(proof):
    """Does what `proof.check()` does: raises NotProven, or says how many positions it visited."""
    if proof.set_aside and proof.rules["move"] == "face_up":
        raise checker.NotProven(checker.CARRIES_STRANGERS)
    cdef Position start
    memset(&start, NO_CARD, sizeof(Position))
    start.in_play, start.home = proof.start.in_play, proof.start.home
    start.riders = start.orphans = start.face_down = 0
    start.stock = len(proof.start.stock)
    for column, (down, up) in enumerate(proof.start.columns):
        start.face_down |= <Cards>sum(down)
        for card in down + up:
            lay(&start, column, first_of(card))

    cdef Search search = Search(proof)
    cdef size_t most = checker.MOST_POSITIONS
    search.reach(&start)
    while search.seen.size <= most:
        if not search.waiting:
            return search.seen.size
        search.try_each_move(search.seen.positions[<size_t>search.waiting.pop()])
    raise checker.NotProven(f"it needs more than {most:,} positions")
