# Judges a table by its facts: one hidden layer, in integers so that all machines agree.

cimport cython

from easthaven.player.features cimport FACTS, STAGES, Facts

cdef enum:
    UNITS = 128
    WHOLE_WEIGHT = 1024
    ONE = WHOLE_WEIGHT * WHOLE_WEIGHT  # of log-odds

cdef struct Weights:
    short inputs[<int>FACTS][<int>UNITS]
    short outputs[<int>STAGES][<int>UNITS + 1]  # the last of each row is a bias


@cython.final
cdef class Network:
    cdef Weights weights

    cdef long long log_odds(self, Facts* facts) noexcept nogil
