"""Searches the orders in which seats could be taken. docs/internals/soundness.md argues it."""

cimport cython

from easthaven.solver.kernel.board cimport Board, Setup
from easthaven.solver.kernel.cardsets cimport (
    Cards, has, kings, lowest, only, pop_lowest, whole_deck, with_twins,
)
from easthaven.solver.kernel.reach cimport survey
from easthaven.solver.kernel.rehearsal cimport MOST_ORDERS, Failure, Order, Orders, rehearse

# A rehearsal takes about as long as a position, so these keep the budget a bound on the time.
cdef enum:
    REHEARSALS_IN_A_TEST = 5000
    REHEARSALS_IN_A_SEARCH = 250_000
    MORE_FOR_EACH_POSITION = 2

cdef enum:
    FEW_REMEDIES = 3  # it is quicker to try so many than to narrow them down


@cython.final
cdef class JamTest:
    def __init__(self, Setup setup):
        self.setup = setup

    cdef bint is_jammed(self, Board* board, long long positions) noexcept nogil:
        """True only if the board is lost. `positions` is how many the search has stored."""
        cdef Failure failure
        cdef Orders* promising = &self.winning_orders[board.deals_left]
        self.last_rehearsal = self.rehearsals + REHEARSALS_IN_A_TEST
        if self.last_rehearsal > REHEARSALS_IN_A_SEARCH + MORE_FOR_EACH_POSITION * positions:
            return False
        self.board, self.orders.count, self.might_go_home = board, 0, 0
        survey(self.setup, board, &self.ground)
        if promising.count and self.wins(whole_deck(), promising, &failure):
            return False
        return not self.could_win(self.suspects)

    cdef bint could_win(self, Cards suspects) noexcept nogil:
        """False only if no win keeps to the orders. The suspects' seats are counted first."""
        cdef Failure failure
        cdef Order remedy
        cdef Cards blamed
        cdef int inherited = self.orders.count
        if self.rehearsals >= self.last_rehearsal:
            return True
        if not suspects or self.wins(suspects, &self.orders, &failure):
            if self.wins(whole_deck(), &self.orders, &failure):
                if inherited:
                    self.winning_orders[self.board.deals_left] = self.orders
                return True
            self.narrow(&failure)
            blamed = failure.short_of_seats
            suspects |= blamed
            while blamed:
                self.blame[pop_lowest(&blamed)] += 1
        if inherited + failure.remedies.count > MOST_ORDERS:
            return True
        self.might_go_home |= failure.home
        for remedy in failure.remedies.at[:failure.remedies.count]:
            self.orders.at[self.orders.count] = remedy
            self.orders.count += 1
            if self.could_win(suspects):
                return True
            # So a win, if there is one, has these two events the other way round.
            self.orders.at[self.orders.count - 1] = Order(first=remedy.second, second=remedy.first)
        self.orders.count = inherited
        if not inherited:
            self.suspects = suspects
        return False

    cdef void narrow(self, Failure* failure) noexcept nogil:
        """Stops counting each card's seats if it fails all the same: that leaves fewer remedies."""
        cdef Failure narrower
        cdef Cards counted = whole_deck(), to_blame = 0, cards
        while failure.remedies.count > FEW_REMEDIES and failure.short_of_seats & ~to_blame:
            cards = self.least_blamed(failure.short_of_seats & ~to_blame)
            if self.wins(counted & ~cards, &self.orders, &narrower):
                to_blame |= cards
            else:
                counted &= ~cards
                failure[0] = narrower

    cdef Cards least_blamed(self, Cards cards) noexcept nogil:
        """One of these, with all that want the same places."""
        cdef int least = lowest(cards), card
        while cards:
            card = pop_lowest(&cards)
            if self.blame[card] < self.blame[least]:
                least = card
        return kings() if has(kings(), least) else with_twins(only(least))

    cdef bint wins(self, Cards counted, Orders* orders, Failure* failure) noexcept nogil:
        self.rehearsals += 1
        return rehearse(self.setup, self.board, &self.ground, counted, orders, failure)
