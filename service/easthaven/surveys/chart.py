"""A chart of the share of deals that the solver decided, against the budget."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from pathlib import Path

FORMATS = (".png", ".svg", ".pdf")
_POINTS = 200


def plot_decided(file: Path, efforts: Mapping[str, tuple[Sequence[int], int]], deals: int) -> None:
    """`efforts` has, for each line, the positions that each decided deal took, and the budget."""
    # Imported here because it takes longer than most commands do.
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for label, (positions, budget) in efforts.items():
        budgets = [round(budget ** (point / _POINTS)) for point in range(_POINTS + 1)]
        in_order = sorted(positions)
        axes.plot(budgets, [100 * bisect_right(in_order, b) / deals for b in budgets], label=label)
    axes.set(xscale="log", xlabel="budget (positions)", ylabel="deals decided (%)", ylim=(0, 101))
    axes.set_title(f"{deals:,} deals")
    axes.grid(alpha=0.3)
    axes.legend(loc="upper left")
    figure.savefig(file, dpi=110)
