# Types for the compiler. `moves.py` is plain Python, and means the same without them.

cimport cython

from easthaven.rules.table cimport Table


@cython.locals(card=str, target=cython.int, column=list, reached=cython.int)
cpdef tuple refusal(Table table, rules, move)


@cython.locals(index=cython.Py_ssize_t)
cpdef int make_while_legal(
    Table table, rules, list moves, list made, list standing, int most_home
) except -1

cdef tuple _group_refusal(list group, rules, int target)
cdef bint _fills_space(str card, rules) except -1
cdef tuple _deal_refusal(Table table, rules)
