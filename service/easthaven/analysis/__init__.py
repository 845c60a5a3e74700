"""Questions about games that take the solver, the player or the prover. No Redis, no HTTP."""
