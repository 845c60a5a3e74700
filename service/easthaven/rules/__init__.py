"""The authority on the game: plain Python, no I/O. docs/rules.md says the same in prose."""
