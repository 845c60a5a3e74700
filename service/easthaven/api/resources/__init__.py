"""A module for each resource, with its schemas and its views, and an example of each request.

Schemas that are shared, or many, stand in modules of their own. `make openapi` sends the examples
to a service, and writes down the answers.
"""

from easthaven.api.resources import (
    batches,
    deals,
    games,
    health,
    hints,
    job_list,
    metrics,
    proofs,
    ratings,
    replays,
    reviews,
    rules,
    solves,
    surveys,
)

# In the order of the OpenAPI document.
RESOURCES = (
    rules,
    replays,
    batches,
    deals,
    hints,
    solves,
    proofs,
    reviews,
    ratings,
    surveys,
    job_list,
    games,
    health,
    metrics,
)
