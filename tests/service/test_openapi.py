import re

import yaml

from tests.support import openapi


def test_openapi_yaml_is_current(service):
    assert openapi.FILE.read_text() == openapi.current_text(), "run `make openapi`"
    assert service.get("/openapi.json").json() == yaml.safe_load(openapi.FILE.read_text())


def test_each_example_request_is_accepted(service):
    paths = service.get("/openapi.json").json()["paths"]
    posts = {path: item["post"] for path, item in paths.items() if "post" in item}
    assert "/v1/solves" in posts
    for path, operation in posts.items():
        answer = service.post(
            path, operation["requestBody"]["content"]["application/json"]["example"]
        )
        assert answer.ok, answer.text
        if answer.status_code == 202:
            assert service.ended(answer.headers["Location"])["state"] == "done"


def test_the_docs_page_has_its_own_assets(service):
    assets = re.findall(r'(?:src|href)="([^"]+)"', service.get("/docs").text)
    assert assets
    assert all(service.get(asset).ok for asset in assets)
