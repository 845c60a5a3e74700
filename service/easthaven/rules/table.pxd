# Types for the compiler. `table.py` is plain Python, and means the same without them.

cimport cython


cdef class Table:
    cdef readonly list columns
    cdef readonly list hidden
    cdef readonly dict foundations
    cdef readonly tuple stock
    cdef readonly int home
    cdef readonly dict column_of

    cpdef apply(self, move)

    cpdef tuple before(self, move)

    cpdef take_back(self, move, int source, int hidden)

    @cython.locals(column=list, lifted=list, top=str)
    cdef _shift(self, str card, int target)

    cdef _deal(self)
