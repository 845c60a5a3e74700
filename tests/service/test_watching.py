import requests
from prometheus_client.parser import text_string_to_metric_families

from tests.support.service import Service, eventually


def metrics(service):
    families = text_string_to_metric_families(service.get("/metrics").text)
    return {
        (
            sample.name.removeprefix("easthaven_"),
            *dict(sorted(sample.labels.items())).values(),
        ): sample.value
        for family in families
        for sample in family.samples
    }


def test_metrics_and_log_lines(tmp_path):
    with Service(tmp_path, workers=0, EASTHAVEN_API_PROCESSES="3") as service:
        # A new connection each time, so that they spread over the processes.
        for seed in range(40):
            requests.get(f"{service.url}/v1/deals/{seed}", timeout=30)
        service.get("/nothing%0Aforged")
        answer = service.post("/v1/solves", {"seed": 1})
        seen = metrics(service)
        assert seen["requests_total", "GET", "/v1/deals/{seed}", "200"] == 40
        assert seen["request_seconds_count", "GET", "/v1/deals/{seed}"] == 40
        assert seen["requests_total", "GET", "unmatched", "404"] == 1
        assert (seen["queue_depth",], seen["workers",]) == (1, 0)
        assert seen["queue_age_seconds",] > 0

        with service.more_workers(2):
            job = service.ended(answer.headers["Location"])
            service.post("/v1/solves", {"seed": 1})
            eventually(lambda: metrics(service)["workers",] == 2)
        seen = metrics(service)
        assert (seen["queue_depth",], seen["store_hits_total",]) == (0, 1)
        assert seen["verdicts_total", "winnable"] == 1
        assert seen["positions_total",] == job["result"]["positions"]

        [line] = [
            line for line in service.log.splitlines() if answer.headers["X-Request-Id"] in line
        ]
        assert "POST /v1/solves 202" in line
        assert f"job={job['id']}" in line
        assert (tmp_path / "worker.log").read_text().count(f"job={job['id']}") == 1
        assert "forged" not in service.log
