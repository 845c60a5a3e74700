cimport cython
from libc.string cimport memcpy, memset

from easthaven.player.features cimport Facts

SIZE = sizeof(Weights) // sizeof(short)


@cython.final
cdef class Network:
    def __init__(self, const short[::1] weights):
        if weights.shape[0] != SIZE:
            raise ValueError(f"a network has {SIZE} weights, not {weights.shape[0]}")
        memcpy(&self.weights, &weights[0], sizeof(Weights))

    cdef long long log_odds(self, Facts* facts) noexcept nogil:
        cdef short sums[<int>UNITS]
        cdef short* row
        cdef short* outputs = self.weights.outputs[facts.stage]
        cdef int index, unit
        cdef long long total = outputs[<int>UNITS] * WHOLE_WEIGHT
        memset(sums, 0, sizeof(sums))
        for index in range(facts.count):
            row = self.weights.inputs[facts.numbers[index]]
            for unit in range(UNITS):
                sums[unit] += row[unit]
        for unit in range(UNITS):
            total += max(sums[unit], 0) * outputs[unit]
        return total
