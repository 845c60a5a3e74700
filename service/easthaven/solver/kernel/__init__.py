"""The compiled part of the solver. docs/solver.md defines its words and lists its modules.

A `.pxd` file declares and explains; it has a body only where that must be inlined.
"""
