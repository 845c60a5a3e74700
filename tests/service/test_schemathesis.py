import subprocess
import sys
from pathlib import Path

from harness.operations import FILE
from harness.service import Service, shortened

CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]
# A named or graded deal may honestly not be found in time, and long waits only slow the run.
CONFIGURATION = """
parameters = { "query.wait" = 0.05 }

[[operations]]
include-operation-id = ["choose_deal", "start_game"]
checks.not_a_server_error.expected-statuses = ["2xx", "4xx", "503"]
"""


def test_no_500_and_no_answer_outside_the_document(tmp_path):
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION)
    # The service must give up its search for a deal before Schemathesis gives up on the service.
    settings = shortened(to_find=3) | {"EASTHAVEN_MAX_BUDGET": "300"}
    with Service(tmp_path, workers=1, **settings) as service:
        for worker in service.workers():
            worker.nice(19)  # it will be given surveys of a million deals
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            FILE,
            "--url",
            service.url,
        ]
        command += ["--checks", ",".join(CHECKS), "--seed", "1", "--max-examples", "8"]
        command += ["--phases", "examples,fuzzing", "--suppress-health-check", "all"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=200)
        assert done.returncode == 0, done.stdout + done.stderr
        assert "Traceback" not in service.log
