# Types for the compiler. `table.py` is plain Python, and means the same without them.

cimport cython


cdef class Table:
    cdef readonly list columns
    cdef readonly list hidden
    cdef readonly dict foundations
    cdef readonly tuple stock
    cdef readonly int home
    cdef readonly dict column_of

    @cython.locals(card=str, target=cython.int, column=list, lifted=list, top=str)
    cpdef apply(self, move)

    cdef _deal(self)
