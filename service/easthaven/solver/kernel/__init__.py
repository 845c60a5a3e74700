"""The compiled part of the solver. docs/internals/solver.md has its words and its modules.

A `.pxd` file declares and explains; it has a body only where that must be inlined.
"""
