"""Fits a network's weights, in floating point, to how its judgements turned out."""

cimport cython
from libc.math cimport expf, sqrtf
from libc.string cimport memset

from easthaven.player.features cimport FACTS, STAGES
from easthaven.player.network cimport UNITS, WHOLE_WEIGHT

SHAPE = (FACTS, STAGES, UNITS)
WEIGHT_SCALE = WHOLE_WEIGHT

cdef enum:
    MOST_WAYS = 16  # in one lesson

cdef float FIRST_SQUARES = 300  # keeps a fact's first steps small
cdef float OUTPUT_STEP = 0.003  # as a share of the rate

# One table's way through the network.
cdef struct Pass:
    const short* facts
    int count
    float* outputs
    float units[<int>UNITS]
    float chance


@cython.final
cdef class Learner:
    """Gradient descent in which a fact moves in smaller steps the more it has moved (Adagrad)."""

    cdef float[::1] weights
    cdef float squares[<int>FACTS]  # the sum of those of each fact's errors

    def __init__(self, float[::1] weights):
        if weights.shape[0] != FACTS * UNITS + STAGES * (UNITS + 1):
            raise ValueError("these weights are for a network of another shape")
        self.weights = weights

    def fit(self, list lessons, float rate):
        """Takes `self_play.Lesson`s, and changes the weights in place."""
        cdef Pass passes[<int>MOST_WAYS]
        cdef float errors[<int>MOST_WAYS]
        cdef float wanted, weight, outcome, mean
        cdef int way, ways
        cdef list facts, outcomes
        for facts, wanted, outcomes, weight in lessons:
            ways, mean = min(len(facts), <int>MOST_WAYS), 0
            for way in range(ways):
                self.forward(facts[way], &passes[way])
                outcome = outcomes[way]
                errors[way] = passes[way].chance - outcome
                mean += errors[way] / ways
            for way in range(ways):
                errors[way] = weight * (errors[way] - mean)
            errors[0] += passes[0].chance - wanted
            for way in range(ways):
                self.backward(&passes[way], errors[way], rate)

    cdef int forward(self, tuple table, Pass* way) except -1:
        cdef int stage = table[0], index, unit
        cdef bytes packed = table[1]
        cdef float* weights = &self.weights[0]
        cdef float* row
        cdef float units[<int>UNITS]
        way.facts, way.count = <const short*><const char*>packed, len(packed) // sizeof(short)
        way.outputs = weights + FACTS * UNITS + stage * (UNITS + 1)
        memset(units, 0, sizeof(units))
        for index in range(way.count):
            row = weights + way.facts[index] * UNITS
            for unit in range(UNITS):
                units[unit] += row[unit]
        cdef float total = way.outputs[<int>UNITS]
        for unit in range(UNITS):
            way.units[unit] = max(units[unit], 0)
            total += way.units[unit] * way.outputs[unit]
        way.chance = 1 / (1 + expf(-total))
        return 0

    cdef void backward(self, Pass* way, float error, float rate) noexcept:
        cdef float slopes[<int>UNITS]
        cdef float* weights = &self.weights[0]
        cdef float* row
        cdef float step
        cdef int index, unit, fact
        way.outputs[<int>UNITS] -= OUTPUT_STEP * rate * error
        for unit in range(UNITS):
            slopes[unit] = error * way.outputs[unit] * (way.units[unit] > 0)
            way.outputs[unit] -= OUTPUT_STEP * rate * error * way.units[unit]
        for index in range(way.count):
            fact = way.facts[index]
            self.squares[fact] += error * error
            row, step = weights + fact * UNITS, rate / sqrtf(FIRST_SQUARES + self.squares[fact])
            for unit in range(UNITS):
                row[unit] -= step * slopes[unit]
