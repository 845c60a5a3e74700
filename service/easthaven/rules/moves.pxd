# Types for the compiler. `moves.py` is plain Python, and means the same without them.

from easthaven.rules.table cimport Table


cpdef refusal(Table table, rules, move)
