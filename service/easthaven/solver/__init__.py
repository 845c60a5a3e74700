"""The search that sees every card. docs/internals/solver.md explains it."""
