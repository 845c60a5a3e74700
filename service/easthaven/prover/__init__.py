"""Finds proofs for `easthaven.checker`, with none of the solver's shortcuts. See docs/proofs.md."""
