from easthaven.solver.kernel.board cimport Setup


cdef list shortened(Setup setup, list line)
