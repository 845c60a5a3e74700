"""The public Python names. Each takes its input as people write it, and raises InvalidInput."""
