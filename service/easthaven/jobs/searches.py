"""The kinds of job that search one game, and the kind that searches for a winnable deal."""

import logging
from dataclasses import dataclass
from itertools import count
from typing import Any

from easthaven.analysis.deals import DealSearch, random_seed, win_if_wanted
from easthaven.analysis.games import SearchInput, SearchRequest
from easthaven.analysis.proofs import Evidence, prove
from easthaven.analysis.ratings import Rating, rate
from easthaven.analysis.reviews import Review, review
from easthaven.jobs.kind import JobFailure, Kind
from easthaven.jobs.records import Result
from easthaven.jobs.scheduling import Queue, Size
from easthaven.rules.options import Rules
from easthaven.rules.seeds import start_of
from easthaven.rules.table import Table
from easthaven.solver.search import search
from easthaven.solver.verdict import Verdict

log = logging.getLogger(__name__)

SECONDS_TO_FIND_A_DEAL = 10


class SearchJob(Kind[SearchRequest, SearchInput, Result]):
    request_type, input_type = SearchRequest, SearchInput

    @staticmethod
    def size_of(request: SearchRequest) -> Size:
        return Size.by_budget(request.budget)

    @staticmethod
    def input_for(request: SearchRequest) -> SearchInput:
        return request.input()

    def decide(self, table: Table) -> Verdict:
        """Looks in the store first, since an equal request may have been ahead in the queue."""
        rules, budget = self.input.game.rules, self.input.budget
        stored = self.store.verdicts.get(table, rules)
        if stored and stored.answers(budget):
            self.store.count("hits", 1)
            return stored
        verdict = search(table, rules, budget, self.checkpoint)
        self.store.verdicts.put(table, rules, verdict, self.id)
        return verdict


class SolveJob(SearchJob[Verdict]):
    name, result_type = "solve", Verdict

    def run(self) -> None:
        self.finish(self.decide(self.input.game.table()))


class ProofJob(SearchJob[Evidence]):
    """A proof never rests on a stored verdict, and so it can correct one."""

    name, result_type = "proof", Evidence

    def run(self) -> None:
        table, rules = self.input.game.table(), self.input.game.rules
        evidence = prove(table, rules, self.input.budget, self.checkpoint)
        overturn_any_loss(self, table, rules, evidence)
        self.finish(evidence)


def overturn_any_loss(
    job: Kind[Any, Any, Any], table: Table, rules: Rules, evidence: Evidence
) -> None:
    win = evidence.solution
    if win is not None and (solver := job.store.verdicts.overturn_loss(table, rules, win)):
        log.error(
            "job=%s error: solver version %s stored a loss for this job's game, which can be "
            "won. The win has replaced it; please report the game.",
            job.id,
            solver,
        )


class RatingJob(SearchJob[Rating]):
    name, result_type = "rating", Rating

    def run(self) -> None:
        game = self.input.game
        self.finish(rate(game.table(), game.rules, self.input.budget, self.checkpoint))


class ReviewJob(SearchJob[Review]):
    name, result_type = "review", Review

    def run(self) -> None:
        """Makes each search a piece, since the next time slice finds its verdict stored."""
        judged = count(1)

        def judge(table: Table) -> Verdict:
            verdict = self.decide(table)
            # Verdicts may be shed between slices, so each slice must get further than the last.
            if next(judged) >= self.task.time_slice - 1 and not verdict.cached:
                self.end_piece()
            return verdict

        self.finish(review(self.input.game, judge, self.checkpoint, self.input.fair))


@dataclass(frozen=True)
class FoundDeal:
    seed: str


class FindDealJob(Kind[DealSearch, DealSearch, FoundDeal]):
    name, request_type, result_type = "find_deal", DealSearch, FoundDeal
    is_public, kept_seconds = False, 60

    def run(self) -> None:
        # Only one shard is added in a slice, since the very next deal may be the one.
        if self.task.queue is not Queue.QUICK:
            self.jobs.tasks.add_shards(self.task, most=1)
        # The API cancels the job by then, unless it has died.
        while self.age < SECONDS_TO_FIND_A_DEAL:
            seed = random_seed()
            start = start_of(seed)
            if verdict := win_if_wanted(start, self.input, self.checkpoint):
                self.store.verdicts.put(start, self.input.rules, verdict, self.id)
                self.finish(FoundDeal(seed))
                return
            self.end_piece()
        raise JobFailure("deal_not_ready", "no such deal was found in time")
