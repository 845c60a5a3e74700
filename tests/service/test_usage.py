"""What the metrics say of each app, who may read that, and the rules for alerts."""

import re
import subprocess
from collections import Counter
from pathlib import Path

import yaml

from easthaven.api.factory import create_app
from easthaven.apps import ApiKey
from easthaven.config import Settings
from harness.games import Playing
from harness.operations import OPERATIONS
from harness.service import LAB, METRICS_KEY, NO_STORE, SHOP, bearing, eventually

ALERTS = Path(__file__).parents[2] / "examples/prometheus/alerts.yml"
PROMETHEUS = bearing(METRICS_KEY)


def test_an_apps_use_is_counted_and_shown_to_no_other_app(keyed):
    def gained():
        return Counter(keyed.metrics(headers=PROMETHEUS)) - before

    before = Counter(keyed.metrics(headers=PROMETHEUS))
    game = Playing(keyed)
    game.play(["deal"])
    keyed.get("/v1/nothing")
    keyed.result("solves", {"seed": "counted"})
    cancelled, deleted = (keyed.submit("surveys", {"count": 1_000_000}) for _ in range(2))
    try:
        everything, own, others = (
            keyed.get("/metrics", headers=key).text for key in (PROMETHEUS, SHOP, LAB)
        )
    finally:
        keyed.delete(cancelled)
        for location in (cancelled, deleted):
            keyed.delete(location.replace("surveys", "jobs"))
    assert all(name in everything for name in ('caller="shop"', 'app="shop"', 'app="lab"'))
    assert ('caller="shop"' in own, '"lab"' in own) == (True, False)
    assert ('app="lab"' in others, "shop" in others) == (True, False)
    assert re.findall("# TYPE .*", others) == re.findall("# TYPE .*", everything)

    seen = eventually(lambda: (now := gained())["app_work_seconds_total", "shop"] and now)
    assert {name[1:]: count for name, count in seen.items() if name[0] == "app_jobs_total"} == {
        ("shop", "solve", "done"): 1,
        ("shop", "survey", "cancelled"): 1,
        ("shop", "survey", "deleted"): 1,
    }
    by_status = [seen["app_requests_total", "shop", status] for status in ("201", "204", "404")]
    assert by_status == [1, 2, 1]
    assert (seen["app_requests_total", "lab", "200"], seen["app_work_seconds_total", "lab"]) == (
        1,
        0,
    )
    stored = keyed.metrics()["app_stored_bytes", "shop"]
    assert stored == int(keyed.redis.hget("easthaven:stored", "shop")) > 0


def test_the_key_for_the_metrics_can_do_nothing_else(keyed):
    for operation in OPERATIONS:
        if operation.resource.startswith("/v1/"):
            answer = operation.send(keyed, "0" * 24, headers=PROMETHEUS)
            assert answer.status_code == 401, operation.name
    assert METRICS_KEY not in keyed.log


def test_it_guards_the_metrics_of_a_service_with_no_other_key():
    client = create_app(Settings(redis_url=NO_STORE, metrics_key=ApiKey(METRICS_KEY))).test_client()
    statuses = [
        client.get(path, headers=headers).status_code
        for path in ("/metrics", "/v1/rules")
        for headers in (PROMETHEUS, {})
    ]
    assert statuses == [200, 401, 401, 200]


def promtool(*arguments, **options):
    done = subprocess.run(["promtool", *arguments], capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr


def test_promtool_takes_the_metrics_and_the_alerts_use_only_those(keyed):
    text = keyed.get("/metrics", headers=PROMETHEUS).text
    promtool("check", "metrics", input=text)
    promtool("check", "rules", ALERTS)
    known = set(re.findall(r"easthaven_\w+", text))
    unknown = set(re.findall(r"easthaven_\w+", ALERTS.read_text())) - known
    assert unknown == {"easthaven_apps_file_refused"}  # This service has no file.


def test_each_alert_fires_for_its_own_trouble_alone(tmp_path):
    failures = 'easthaven_requests_total{route="/v1/solves",status="503",job="easthaven"}'
    healthy = {
        'up{job="easthaven"}': "1+0",
        "easthaven_store_writable": "1+0",
        "easthaven_store_bytes": "800+0",
        "easthaven_store_limit_bytes": "1000+0",
        "easthaven_disk_free_bytes": "1000000000+0",
        "easthaven_workers": "2+0",
        "easthaven_apps_file_refused": "0+0",
        failures: "0+1",
        failures.replace("503", "200"): "0+100",
        failures.replace("/v1/solves", "/readyz"): "0+100",
    }
    troubles = {
        "EasthavenDown": {'up{job="easthaven"}': "0+0"},
        "EasthavenTakesNoWork": {"easthaven_store_writable": "0+0"},
        "EasthavenStoreNearlyFull": {"easthaven_store_bytes": "920+0"},
        "EasthavenDiskNearlyFull": {"easthaven_disk_free_bytes": "50000000+0"},
        "EasthavenHasNoWorkers": {"easthaven_workers": "0+0"},
        "EasthavenFailsRequests": {failures: "0+10"},
        "EasthavenAppsFileRefused": {"easthaven_apps_file_refused": "1+0"},
    }
    assert re.findall(r"alert: (\w+)", ALERTS.read_text()) == list(troubles)
    cases = [
        {
            "interval": "1m",
            "input_series": [
                {"series": series, "values": f"{values}x20"}
                for series, values in (healthy | trouble).items()
            ],
            "promql_expr_test": [
                {
                    "expr": 'count by (alertname) (ALERTS{alertstate="firing"})',
                    "eval_time": "20m",
                    "exp_samples": [{"labels": f'{{alertname="{alert}"}}', "value": 1}],
                }
            ],
        }
        for alert, trouble in troubles.items()
    ]
    (file := tmp_path / "cases.yml").write_text(
        yaml.safe_dump({"rule_files": [str(ALERTS)], "tests": cases})
    )
    promtool("test", "rules", file)
