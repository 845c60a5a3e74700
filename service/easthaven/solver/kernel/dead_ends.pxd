from easthaven.solver.kernel.board cimport Board, Setup
from easthaven.solver.kernel.cardsets cimport Cards


cdef Cards might_go_home(Setup setup, Board* board) noexcept nogil
cdef bint is_dead_end(Setup setup, Board* board) noexcept nogil
