"""Every operation in openapi.yaml, so that a test which tries them all meets any new one."""

from pathlib import Path
from typing import NamedTuple

import yaml

FILE = Path(__file__).parents[1] / "openapi.yaml"
DOCUMENT = yaml.load(FILE.read_text(), yaml.CSafeLoader)


class Operation(NamedTuple):
    name: str
    method: str
    path: str
    in_path: dict  # the examples of its parameters, or None where there is none
    query: dict
    headers: list
    body: dict | None
    responses: dict

    @property
    def resource(self):
        return self.path.partition("/{")[0]

    def send(self, service, an_id=None, **options):
        """Sends its example, with `an_id` for the job or the game in its path."""
        path = self.path.format(**{name: each or an_id for name, each in self.in_path.items()})
        options = {"params": self.query, "json": self.body, "timeout": 60} | options
        return service.session.request(self.method, service.url + path, **options)


def operations_in(document):
    return [
        Operation(
            described["operationId"],
            method,
            path,
            {each["name"]: each.get("example") for each in item.get("parameters", ())},
            {
                each["name"]: each["example"]
                for each in described.get("parameters", ())
                if "example" in each
            },
            [each["name"] for each in described.get("parameters", ()) if each["in"] == "header"],
            described["requestBody"]["content"]["application/json"]["example"]
            if "requestBody" in described
            else None,
            described["responses"],
        )
        for path, item in document["paths"].items()
        for method, described in item.items()
        if method != "parameters"
    ]


OPERATIONS = operations_in(DOCUMENT)
