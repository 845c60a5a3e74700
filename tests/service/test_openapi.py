import json
import re

import easthaven
from tests.support import openapi
from tests.support.operations import DOCUMENT, OPERATIONS
from tests.support.service import Service

SCHEMAS = DOCUMENT["components"]["schemas"]
NOTHING = {"*/*": {"example": ""}}


def test_openapi_yaml_is_current(service):
    assert openapi.FILE.read_text() == openapi.current_text(), "run `make openapi`"
    assert service.get("/openapi.json").json() == DOCUMENT


def steady(answer):
    """Without what differs from run to run."""
    if isinstance(answer, list):
        return list(map(steady, answer))
    if not isinstance(answer, dict):
        return answer
    passing = ("id", "location", "token", "created", "started", "ended", "seconds")
    return {name: steady(part) for name, part in answer.items() if name not in passing}


def test_each_example_works_after_the_one_before_and_its_answer_is_true(tmp_path):
    with Service(tmp_path, workers=1, EASTHAVEN_API_KEYS="key") as service:
        service.session.headers["Authorization"] = "Bearer key"
        ids = {}
        # Whatever ends a job or a game goes last, and then erasing and deleting.
        for operation in sorted(
            OPERATIONS, key=lambda o: (o.method == "delete", o.name.startswith(("erase", "delete")))
        ):
            status = next(code for code in (204, 201, 200) if str(code) in operation.responses)
            for kind, sample in operation.responses[str(status)].get("content", NOTHING).items():
                an_id = ids.get(operation.resource)
                answer = operation.send(service, an_id, headers={"Accept": kind})
                assert answer.status_code == status, answer.text
                assert_is_true(sample["example"], answer)
            if "Location" in answer.headers:
                ids[operation.resource] = answer.json()["id"]
                ids.setdefault("/v1/jobs", answer.json()["id"])


def assert_is_true(sample, answer):
    if isinstance(sample, str):
        assert sample in answer.text
    elif "difficulty" in sample:  # a chosen deal, whose seed is random
        deal = easthaven.deal(sample["seed"]).as_dict()
        assert sample == answer.json() | deal
        assert easthaven.solve(sample["seed"], rules=sample["rules"]).verdict == "winnable"
    else:
        assert steady(sample) == steady(answer.json())


def test_the_document_has_nothing_that_trips_a_generator():
    text = json.dumps(DOCUMENT)
    assert set(re.findall(r"#/components/schemas/(\w+)", text)) == set(SCHEMAS)
    fields = [
        field for schema in SCHEMAS.values() for field in schema.get("properties", {}).values()
    ]
    assert not [field for field in fields if "default" in field]
    closed = {name for name, schema in SCHEMAS.items() if "additionalProperties" in schema}
    assert closed == {name for name in SCHEMAS if name.endswith("Request")} | {
        "Game",
        "RuleOptions",
    }
    assert list(SCHEMAS["RuleOptions"]["properties"]) == list(easthaven.Rules().as_dict())
    assert SCHEMAS["Survey"]["properties"]["id"] == {"type": "string"}


def test_the_docs_page_has_its_own_assets(service):
    assets = re.findall(r'(?:src|href)="([^"]+)"', service.get("/docs").text)
    assert assets
    assert all(service.get(asset).ok for asset in assets)
