"""Every kind of job, by its name."""

from easthaven.jobs.kind import AnyKind
from easthaven.jobs.searches import FindDealJob, ProofJob, RatingJob, ReviewJob, SolveJob
from easthaven.surveys.jobs import FindLinesJob, SurveyJob

KINDS: dict[str, AnyKind] = {
    kind.name: kind
    for kind in (SolveJob, ProofJob, ReviewJob, RatingJob, SurveyJob, FindLinesJob, FindDealJob)
}
PUBLIC_KINDS = {name: kind for name, kind in KINDS.items() if kind.is_public}
