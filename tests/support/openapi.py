"""Writes openapi.yaml from the schemas: `make openapi`."""

import json
from pathlib import Path

import yaml

from easthaven.api.factory import create_app
from easthaven.config import Settings
from tests.support.service import NO_STORE

FILE = Path(__file__).parents[2] / "openapi.yaml"


def current_text():
    app = create_app(Settings(redis_url=NO_STORE))
    document = json.loads(app.test_client().get("/openapi.json").text)
    return yaml.safe_dump(document, sort_keys=False, default_flow_style=None, width=100)


if __name__ == "__main__":
    FILE.write_text(current_text())
