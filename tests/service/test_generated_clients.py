"""Generates each client with the commands in docs/api.md, and runs its tour."""

import json
import re
import shutil
import subprocess
import sys

import easthaven
from harness.operations import DOCUMENT, FILE
from harness.service import shell_environment

ROOT = FILE.parent
MANUAL = (ROOT / "docs/api.md").read_text()
COMMANDS = dict(
    zip(["python", "typescript"], re.findall(r"```bash\n(.*?)```", MANUAL, re.S), strict=True)
)
OPERATIONS = [
    (path, method, operation)
    for path, item in DOCUMENT["paths"].items()
    for method, operation in item.items()
    if method != "parameters"
]


def copy_of_example(language, tmp_path):
    source, folder = ROOT / "examples" / language, tmp_path / "examples" / language
    generated = shutil.ignore_patterns("node_modules", "easthaven*", "*.js")
    shutil.copytree(source, folder, ignore=generated)
    shutil.copy(FILE, tmp_path)
    return folder


def tour(language, folder, service):
    commands = COMMANDS[language].replace("http://127.0.0.1:8000", service.url)
    done = subprocess.run(
        ["sh", "-ec", commands], cwd=folder, env=shell_environment(), capture_output=True, text=True
    )
    said = done.stdout + done.stderr
    assert done.returncode == 0, said
    assert not re.search("warn|skip|unable", said, re.I), said

    verdicts = [easthaven.solve(seed, rules="open").verdict for seed in range(1, 6)]
    *_, hints, rest = re.split(r"(?m)^(hints: .*)\n", done.stdout)
    assert re.fullmatch(r"hints: (won|lost|in_progress) after \d\d+ moves", hints)
    assert rest.splitlines() == [
        "solver: winnable",
        "batch: 2C-2 is legal",
        "batch: QS-1 is does_not_fit",
        "batch: banana is invalid_request",
        "standings: 2 of 2",
        "sent twice: 1 survey",
        f"survey: {verdicts.count('winnable')} of 5 winnable",
        *(f"seed {seed}: {verdict}" for seed, verdict in enumerate(verdicts, start=1)),
        "problem: illegal_move, does_not_fit",
    ]


LATER_RELEASE = """
import json, sys
from easthaven_client import models
for name, answer in json.load(sys.stdin):
    assert getattr(models, name).from_dict(answer).to_dict() == answer, name
"""


def test_the_python_client(service, tmp_path, cache):
    folder = copy_of_example("python", tmp_path)
    tour("python", folder, service)
    package = folder / "easthaven-client"
    # mypy checks again whatever has changed, and need not read the libraries on every run.
    kept = cache.mkdir("mypy-of-the-client")
    mypy = [sys.executable, "-m", "mypy", "--strict", "--cache-dir", kept, "../tour.py"]
    checked = subprocess.run(mypy, cwd=package, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
    made = {file.stem for file in package.glob("easthaven_client/api/*/*.py")} - {"__init__"}
    assert made == {operation["operationId"] for *_, operation in OPERATIONS}

    # It reads every sample answer, and those of a later release, with new fields and codes.
    answers = [
        (content["schema"]["$ref"].rpartition("/")[2], content["example"] | {"new_field": 1})
        for *_, operation in OPERATIONS
        for response in operation["responses"].values()
        for kind, content in response.get("content", {}).items()
        if kind.endswith(("/json", "+json"))
    ]
    answers += [
        ("Problem", {"title": "", "status": 409, "detail": "", "code": "new_code"}),
        ("MoveError", {"index": 0, "move": "deal", "code": "new_code", "message": ""}),
        ("JobError", {"code": "new_code", "message": ""}),
        ("Rules", easthaven.Rules().as_dict() | {"move": "new_value"}),
    ]
    as_it_writes_times = json.dumps(answers).replace('.000Z"', '+00:00"')
    command = [sys.executable, "-c", LATER_RELEASE]
    subprocess.run(command, cwd=package, input=as_it_writes_times, text=True, check=True)


def test_the_typescript_client(service, tmp_path):
    folder = copy_of_example("typescript", tmp_path)
    (folder / "node_modules").symlink_to(ROOT / "examples/typescript/node_modules")
    # TypeScript's own declarations need no checking. The generated ones still get it.
    settings = json.loads((folder / "tsconfig.json").read_text())
    settings["compilerOptions"]["skipDefaultLibCheck"] = True
    (folder / "tsconfig.json").write_text(json.dumps(settings))
    # These must compile too: the document's own examples, and a request with no field.
    in_a_game = {"params": {"path": {"game_id": "1"}}}
    bodies = [
        (
            path,
            {"body": operation["requestBody"]["content"]["application/json"]["example"]}
            | (in_a_game if "{" in path else {}),
        )
        for path, _, operation in OPERATIONS
        if "requestBody" in operation
    ]
    lines = [
        'import createClient from "openapi-fetch";',
        'import type { paths } from "./easthaven.js";',
        "const api = createClient<paths>();",
        *(f'api.POST("{path}", {json.dumps(options)});' for path, options in bodies),
        'api.POST("/v1/deals", { body: {} });',
        "// @ts-expect-error",
        'api.POST("/v1/deals", { body: { difficulty: "tricky" } });',
    ]
    (folder / "requests.ts").write_text("\n".join(lines))
    tour("typescript", folder, service)
