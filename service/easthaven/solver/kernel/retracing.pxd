from easthaven.solver.kernel.choices cimport Choices
from easthaven.solver.kernel.visited cimport NodeId, Visited


cdef tuple retraced(Choices choices, Visited visited, NodeId last)
