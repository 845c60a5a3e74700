"""Time-outs that a test can shorten, so that it need not wait them out. They are no settings."""

import os


def seconds(name: str, usual: float) -> float:
    """Call it where the time-out is used, since a test may run the service in its own process."""
    return min(usual, float(os.environ.get(f"_EASTHAVEN_SECONDS_{name}", usual)))
