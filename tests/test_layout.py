"""What import-linter cannot see: the compiled modules, and who talks to Redis."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "service/easthaven"
LAYERS = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]["contracts"][
    0
]
HEIGHT = {
    name: -depth for depth, layer in enumerate(LAYERS["layers"]) for name in layer.split(" | ")
}


def sources(*patterns):
    """Each file's room, path and text."""
    files = [file for pattern in patterns for file in PACKAGE.rglob(pattern)]
    assert files
    return [
        (Path(file.relative_to(PACKAGE).parts[0]).stem, file, file.read_text()) for file in files
    ]


def test_compiled_modules_keep_to_the_layers_and_name_their_imports():
    for room, file, text in sources("*.pyx", "*.pxd"):
        assert "import *" not in text, file
        for other in set(re.findall(r"^from easthaven\.(\w+)", text, re.M)) - {room}:
            assert HEIGHT[other] < HEIGHT[room], file
        assert room != "prover" or not re.search("pruning|dead_ends|best_first", text), file


def test_only_the_store_spells_a_key_or_holds_a_pipeline():
    for room, file, text in sources("*.py"):
        assert room == "store" or not re.search(r"[\"']easthaven:\S|[pP]ipeline", text), file
        if HEIGHT.get(room, 0) <= HEIGHT["app"] and room not in ("store", "config"):
            assert not re.search(r"^(from|import) (redis|rq|flask|marshmallow)\b", text, re.M), file


def test_a_view_reaches_stored_things_only_through_its_app():
    """The exceptions serve the operator, or find out which app is calling."""
    reaching = {
        file.name
        for room, file, text in sources("*.py")
        if room == "api" and re.search(r"whole_store|\bStore\b|\._store\b", text)
    }
    assert reaching == {"factory.py", "context.py", "access.py", "health.py", "store_metrics.py"}
