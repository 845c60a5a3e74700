# What a player makes out on a table, before any of it is put into facts.

from easthaven.player.hope cimport Hope
from easthaven.solver.kernel.board cimport Board, Setup
from easthaven.solver.kernel.cardsets cimport Cards

cdef struct Sight:
    Cards tops  # the bare cards
    Cards seated  # on a parent
    Cards taken  # with a fitting card on them
    Cards shallow  # at the end of the second run from the top
    Cards bottoms  # on nothing
    Cards in_run[3]  # the cards of the top runs, of the second ones, and of the third
    Cards visible  # face up in a column
    Cards unseen  # face down or in the stock
    int spaces
    Hope hope

# What plain moves would bring, if a run that has moved were never in the way.
cdef struct Prospect:
    int moves  # of runs to another column, and of cards home
    int runs_left
    int turned
    int spaces


cdef void look(Setup setup, Board* board, bint dealing, Sight* sight) noexcept nogil
cdef Prospect prospect_of(Setup setup, Board* board, Sight* sight) noexcept nogil
