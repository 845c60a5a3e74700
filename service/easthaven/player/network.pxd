# Judges a table by its facts: one hidden layer, in integers so that all machines agree.

from libc.string cimport memset

from easthaven.player.features cimport *

cdef enum:
    UNITS = 32
    ONE = 65536  # of log-odds

cdef struct Weights:
    short inputs[<int>FACTS][<int>UNITS]
    short outputs[<int>STAGES][<int>UNITS + 1]


cdef inline long long log_odds(Weights* weights, Facts* facts, int stage) noexcept nogil:
    cdef short sums[<int>UNITS]
    cdef short* row
    cdef int index, unit
    cdef long long total = weights.outputs[stage][<int>UNITS] * 256
    memset(sums, 0, sizeof(sums))
    for index in range(facts.count):
        row = weights.inputs[facts.numbers[index]]
        for unit in range(UNITS):
            sums[unit] += row[unit]
    for unit in range(UNITS):
        total += max(sums[unit], 0) * weights.outputs[stage][unit]
    return total
