"""The authority on the game: plain Python, no I/O. docs/rules.md says the same in prose.

`table.py` and `moves.py` are compiled, so a change to either shows only after `make`.
"""
