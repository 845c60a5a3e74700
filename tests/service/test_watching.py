import shutil
import subprocess
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import requests

from harness.service import Service, environment, eventually, free_port, is_gone


def test_metrics_and_log_lines(tmp_path):
    with Service(tmp_path, workers=0, EASTHAVEN_API_PROCESSES="3") as service:
        # A new connection each time, so that they spread over the processes.
        for seed in range(40):
            requests.get(f"{service.url}/v1/deals/{seed}", timeout=30)
        service.get("/nothing%0Aforged")
        answer = service.post("/v1/solves", {"seed": 1})
        seen = service.metrics()
        assert seen["requests_total", "GET", "/v1/deals/{seed}", "200"] == 40
        assert seen["request_seconds_count", "GET", "/v1/deals/{seed}"] == 40
        assert seen["requests_total", "GET", "unmatched", "404"] == 1
        assert (seen["queue_depth"], seen["workers"]) == (1, 0)
        assert seen["queue_age_seconds"] > 0

        with service.more_workers(2):
            job = service.ended(answer.headers["Location"])
            service.post("/v1/solves", {"seed": 1})
            eventually(lambda: service.metrics()["workers"] == 2)
        seen = service.metrics()
        assert (seen["queue_depth"], seen["store_hits_total"]) == (0, 1)
        assert seen["verdicts_total", "winnable"] == 1
        assert seen["positions_total"] == job["result"]["positions"]

        [line] = [
            line for line in service.log.splitlines() if answer.headers["X-Request-Id"] in line
        ]
        assert "POST /v1/solves 202" in line
        assert f"job={job['id']}" in line
        assert (tmp_path / "worker.log").read_text().count(f"job={job['id']}") == 1
        assert "forged" not in service.log


def test_counts_outlive_a_process_and_need_no_file(tmp_path):
    """The data folder's path is so long that its socket is reached by a link in /tmp."""
    with Service(tmp_path / ("long" * 30), workers=1, EASTHAVEN_API_PROCESSES="1") as service:
        assert service.get("/v1/rules").ok
        shutil.rmtree(Path(service.redis_url.removeprefix("unix://")).parent.parent)
        [victim] = [each for each in service.processes("gunicorn") if not each.children()]
        assert not [file for file in victim.open_files() if file.fd > 2 and "/tmp/" in file.path]
        service.session.close()
        victim.kill()
        eventually(lambda: is_gone(victim))
        eventually(lambda: service.get("/readyz").ok)
        assert service.get("/v1/rules").ok
        seen = service.metrics()
        assert seen["requests_total", "GET", "/v1/rules", "200"] == 2
        assert seen["request_seconds_bucket", "30.0", "GET", "/v1/rules"] == 2
        assert 0 < seen["request_seconds_sum", "GET", "/v1/rules"] < 60


def test_a_standard_error_that_nobody_reads_stops_nothing(tmp_path):
    service = Service(tmp_path, port=(port := free_port()), workers=1)
    service.url = f"http://127.0.0.1:{port}"
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": environment()}

    def flood():
        # `requests` would take longer to ask than the service takes to answer.
        with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as client:
            for _ in range(1500):
                client.request("GET", "/healthz")
                answer = client.getresponse()
                answer.read()
                assert answer.status == 200

    with subprocess.Popen(service.command, pipesize=4096, **options) as process:
        try:
            process.stdout.readline()
            flood()
            assert service.result("solves", {"seed": 1})["verdict"] == "winnable"
            assert eventually(lambda: service.metrics()["log_lines_dropped_total"]) < 1500
            assert any(b"were dropped" in line for line in process.stderr)
            flood()
        finally:
            process.terminate()
        assert process.wait(30) == 0
