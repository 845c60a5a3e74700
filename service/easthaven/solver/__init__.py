"""The search that sees every card. docs/solver.md explains it."""
