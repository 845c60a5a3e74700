"""Surveys, which play many deals and count the outcomes.

`model`, `playing` and `chart` need no Redis, and serve the library too.
"""
