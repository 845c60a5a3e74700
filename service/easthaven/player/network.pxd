# Judges a table by its facts: one hidden layer, in integers so that all machines agree.

cimport cython

from easthaven.player.features cimport FACTS, STAGES, Facts

cdef enum:
    UNITS = 32
    ONE = 65536  # of log-odds


@cython.final
cdef class Network:
    cdef short inputs[<int>FACTS][<int>UNITS]  # in 256ths
    cdef short outputs[<int>STAGES][<int>UNITS + 1]  # likewise; the last of each row is a bias

    cdef long long log_odds(self, Facts* facts, int stage) noexcept nogil
