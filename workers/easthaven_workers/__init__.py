"""The RQ worker and its job functions."""
