cimport cython
from libc.string cimport memset

from easthaven.player.features cimport FACTS, STAGES, Facts

SHAPE = (FACTS, STAGES, UNITS)


@cython.final
cdef class Network:
    def __init__(self, inputs, outputs):
        self.inputs, self.outputs = inputs, outputs

    cdef long long log_odds(self, Facts* facts, int stage) noexcept nogil:
        cdef short sums[<int>UNITS]
        cdef short* row
        cdef int index, unit
        cdef long long total = self.outputs[stage][<int>UNITS] * 256
        memset(sums, 0, sizeof(sums))
        for index in range(facts.count):
            row = self.inputs[facts.numbers[index]]
            for unit in range(UNITS):
                sums[unit] += row[unit]
        for unit in range(UNITS):
            total += max(sums[unit], 0) * self.outputs[stage][unit]
        return total
