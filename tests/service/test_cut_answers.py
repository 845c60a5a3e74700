"""A download that is cut short never passes for a whole one."""

import json

import pytest
import requests

from easthaven.cli.client import Client, ServiceError
from easthaven.cli.survey_jobs import rows_of
from harness.nginx import DOCUMENTED_BLOCK, behind_nginx
from harness.service import Service, eventually

DEALS = 1_000_000
IN_HTTP_1_0 = DOCUMENTED_BLOCK.replace("proxy_http_version 1.1;", "")


def finished_survey(service, deals):
    """Its rows are written straight into the store. Gives its key and its address."""
    location = service.submit("surveys", {"count": deals})
    key = f"easthaven:job:{service.delete(location).json()['id']}"
    service.redis.set(f"{key}:rows", b"\x03\0\0\0\0\x09\0\0\0" * deals)
    service.redis.hset(key, mapping={"state": "done", "done": deals, "outcome3": deals})
    return key, location


def kill_redis(service, _):
    [server] = service.processes("redis-server")
    server.suspend()
    eventually(lambda: service.get("/v1/verdicts/1").status_code == 503)
    server.kill()


def kill_the_api(service, _):
    for process in service.processes("gunicorn"):
        if not process.children():
            process.kill()


def expire_the_rows(service, key):
    service.redis.delete(f"{key}:rows")


def delete_the_survey(service, key):
    assert service.delete(f"/v1/jobs/{key[-32:]}").status_code == 204


@pytest.mark.parametrize(
    ("mishap", "block"),
    [
        (kill_redis, DOCUMENTED_BLOCK),
        (kill_redis, IN_HTTP_1_0),
        (kill_the_api, IN_HTTP_1_0),
        (expire_the_rows, IN_HTTP_1_0),
        (delete_the_survey, DOCUMENTED_BLOCK),
    ],
    ids=["Redis", "Redis in HTTP/1.0", "the API in HTTP/1.0", "the rows in HTTP/1.0", "DELETE"],
)
def test_behind_nginx(tmp_path, mishap, block):
    assert IN_HTTP_1_0 != DOCUMENTED_BLOCK
    with Service(tmp_path, workers=0) as service, behind_nginx(service, tmp_path, block) as url:
        whole = service.session.get(f"{url}{finished_survey(service, 9000)[1]}/deals")
        assert json.loads(whole.text.splitlines()[-1])["seed"] == "9000"

        key, location = finished_survey(service, DEALS)
        chunks = service.session.get(f"{url}{location}/deals", stream=True).iter_content(65536)
        next(chunks)
        mishap(service, key)
        with pytest.raises(requests.exceptions.ChunkedEncodingError):
            list(chunks)
        assert "Traceback" not in service.log


def test_the_command_counts_the_rows(service):
    key, location = finished_survey(service, 10)
    job = service.get(location).json()
    assert len(list(rows_of(Client(service.url), [job], {}))) == 10
    # To the command, this is a proxy that ends a cut answer as if it were whole.
    service.redis.hset(key, "done", 4)
    service.redis.set(f"{key}:rows", service.redis.getrange(f"{key}:rows", 0, 35))
    with pytest.raises(ServiceError, match="only 4 of 10 rows came"):
        list(rows_of(Client(service.url), [job], {}))
