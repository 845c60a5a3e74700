"""Writes openapi.yaml: `make openapi`.

It sends each route's example to a real service, in turn, and takes the answer as an example too.
"""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import yaml

import easthaven
from harness.operations import FILE, Operation, operations_in
from harness.service import Service
from scripts.api_document import without_answers

# A chosen seed is random. This one was chosen once, and can be won.
CHOSEN_SEED = "8b66d37dc582d4fb06e99130c52198ef"
_ID = "5be1d07c4a90f3e23723237563d2b830"
# What differs from run to run, and what stands for it.
_STEADY = {
    r"\b[0-9a-f]{24}\b": _ID[:24],
    r"(?<!-)\b[0-9a-f]{32}\b": _ID,
    r"(?<=-)[0-9a-f]{32}\b": CHOSEN_SEED,
    r"\d{4}-\d\d-\d\dT[\d:.]+Z": "2027-01-01T09:30:00.000Z",
    r'"seconds": ?[\d.e-]+': '"seconds": 0.002',
}


def current_text() -> str:
    document = without_answers()
    with (
        TemporaryDirectory() as folder,
        Service(Path(folder), workers=1, EASTHAVEN_API_KEYS="key") as service,
    ):
        service.session.headers["Authorization"] = "Bearer key"
        ids: dict[str, str] = {}
        for operation in sorted(operations_in(document), key=_lateness):
            _add_answers(operation, service, ids)
    without_aliases = json.loads(json.dumps(document))
    return yaml.safe_dump(without_aliases, sort_keys=False, default_flow_style=None, width=100)


def _lateness(operation: Operation) -> tuple[bool, bool]:
    """Whatever ends a job or a game goes last, and then erasing and deleting."""
    return operation.method == "delete", operation.name.startswith(("erase", "delete"))


def _add_answers(operation: Operation, service: Service, ids: dict[str, str]) -> None:
    """`ids` has the last job or game that was made under each path."""
    responses = operation.responses
    status = next(code for code in ("204", "201", "200") if code in responses)
    for kind, content in responses[status].get("content", {"*/*": {}}).items():
        answer = operation.send(service, ids.get(operation.resource), headers={"Accept": kind})
        if str(answer.status_code) != status:
            raise RuntimeError(f"the example of {operation.name} fails: {answer.text}")
        if content.get("example", "") not in answer.text:
            raise RuntimeError(f"the answer to {operation.name} is not as its example says")
        content.setdefault("example", _steady(answer.text, kind))
    if "Location" in answer.headers:
        ids[operation.resource] = answer.json()["id"]
        ids.setdefault("/v1/jobs", answer.json()["id"])
        other, changes = ("200", {}) if status == "201" else ("202", _queued(content["example"]))
        responses[other]["content"][kind]["example"] = content["example"] | changes


def _steady(text: str, kind: str) -> Any:
    for pattern, steady in _STEADY.items():
        text = re.sub(pattern, steady, text)
    if kind != "application/json":
        return text
    answer = json.loads(text)
    return answer | easthaven.deal(CHOSEN_SEED).as_dict() if answer.get("winnable") else answer


def _queued(job: dict[str, Any]) -> dict[str, Any]:
    progress = {"progress": job["progress"] | {"done": 0}} if "progress" in job else {}
    return {"state": "queued", "result": None, **progress}


if __name__ == "__main__":
    FILE.write_text(current_text())
