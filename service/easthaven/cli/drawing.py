"""Answers as plain text."""

import textwrap
from collections.abc import Sequence

from easthaven.analysis.ease import ease_as_text
from easthaven.analysis.proofs import Evidence
from easthaven.analysis.ratings import Rating
from easthaven.analysis.reviews import FairReview, Review
from easthaven.rules.options import Rules
from easthaven.solver.verdict import Verdict


def draw_moves(moves: Sequence[str]) -> str:
    return textwrap.fill(" ".join(moves), 80, break_on_hyphens=False)


def draw_verdict(game: str, rules: Rules, played: int, result: Verdict | Evidence) -> str:
    """`reading.moves.VERDICT_LINE` reads this back."""
    length = f" in {len(result.solution)} moves" if result.solution else ""
    after = f" from move {played + 1}" if played else ""
    effort = f"({result.positions:,} positions, {result.seconds:.3f} s)"
    line = f"{game}: {result.verdict}{length}{after} {effort} under {rules}"
    return f"{line}\n{draw_moves(result.solution)}" if result.solution else line


def draw_rating(game: str, rules: Rules, played: int, rating: Rating) -> str:
    """`reading.moves.VERDICT_LINE` reads this back too."""
    if rating.solution is None or rating.ease is None:
        return f"{game}: {rating.verdict} (no rating) under {rules}"
    after = f" from move {played + 1}" if played else ""
    ease = ease_as_text(rating.ease)
    facts = f"with par {rating.par}{after} ({rating.difficulty}, ease {ease})"
    return f"{game}: {rating.verdict} {facts} under {rules}\n{draw_moves(rating.solution)}".strip()


def draw_review(review: Review, rules: Rules, played: int) -> str:
    until, since = review.winnable_until, review.unwinnable_from
    if review.losing_move:
        lines = [f"move {since} ({review.losing_move.move}) lost the game"]
    elif since == 0:
        lines = ["this deal could never be won"]
    elif until == played:
        lines = ["the game can still be won" if review.solution else "the game is won"]
    else:
        lines = [] if until is None else [f"after {until} move(s) the game could be won"]
        lines += [] if since is None else [f"after {since} move(s) it was lost"]
        lines.append("a larger --budget may tell more")
    lines[0] += f" (under {rules})"
    if review.fair:
        lines += ["", *_fair_lines(review.fair), ""]
    if review.solution:
        lines += [f"a win from after {until} move(s):", draw_moves(review.solution)]
    return "\n".join(lines)


def _fair_lines(fair: FairReview) -> list[str]:
    if not fair.steps:
        return [f"by what can be seen, the odds are {fair.odds_now:.1%}"]
    costliest = max(fair.steps, key=lambda step: step.given_away)
    lines = ["by what could be seen:", "from move    odds  given away     luck"]
    for step in fair.steps:
        figures = f"{step.odds:8.1%}{100 * step.given_away:12.1f}{100 * step.luck:+9.1f}"
        mark = "  costliest" if step is costliest and step.given_away else ""
        lines.append(f"{step.index + 1:9}{figures}{mark}")
    lines.append(
        f"odds of {fair.odds_at_start:.1%} at the start, {100 * fair.luck:+.1f} points of luck and "
        f"{100 * fair.given_away:.1f} given away leave {fair.odds_now:.1%}"
    )
    if fair.agreement is not None:
        lines.append(f"{fair.agreement:.0%} of the stretches ended as the fair player's would")
    if costliest.given_away:
        lines += [f"its line from move {costliest.index + 1}:", draw_moves(costliest.best)]
    return lines
