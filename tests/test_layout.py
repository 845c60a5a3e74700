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
    name: -depth
    for depth, layer in enumerate(LAYERS["layers"])
    for name in re.findall(r"\w+", layer)
}


def sources(*patterns):
    """Each file's package, path and text."""
    files = [file for pattern in patterns for file in PACKAGE.rglob(pattern)]
    assert files
    return [
        (Path(file.relative_to(PACKAGE).parts[0]).stem, file, file.read_text()) for file in files
    ]


def test_every_module_keeps_to_the_layers_even_where_one_is_compiled():
    imports = set()
    for package, file, text in sources("*.py", "*.pyx", "*.pxd"):
        assert "import *" not in text, file
        named = re.findall(r"^ *(?:from|c?import) easthaven(?:\.| import )(\w+)", text, re.M)
        imports |= {(package, other) for other in named if {package, other} <= HEIGHT.keys()}
        if package == "prover":
            assert not re.search("pruning|dead_ends|best_first|jams|twin_seats", text), file
    assert {("quick_checker", "checker"), ("prover", "solver"), ("player", "solver")} <= imports
    assert [
        pair for pair in imports if len(set(pair)) > 1 and HEIGHT[pair[1]] >= HEIGHT[pair[0]]
    ] == []


def test_lua_stands_in_files_of_its_own_and_only_the_store_spells_a_key():
    for package, file, text in sources("*.py"):
        assert text.count("redis.call") <= (file.name == "scheduling.py"), file
        may_spell = package == "store" or file.parent.name == "migrations"
        assert may_spell or not re.search(r"[\"']easthaven:\S", text), file


def test_a_view_reaches_stored_things_only_through_its_app():
    """The exceptions serve the operator, or find out which app is calling."""
    reaching = {
        file.name
        for package, file, text in sources("*.py")
        if package == "api" and re.search(r"all_jobs|\bStore\b|\bJobs\(|\._(store|jobs)\b", text)
    }
    assert reaching == {"factory.py", "context.py", "access.py", "health.py", "metrics.py"}


def test_only_the_migrations_know_an_earlier_format():
    for _, file, text in sources("*.py", "*.lua"):
        if file.parent.name != "migrations":
            assert not re.search(r"[Ff]ormat [12]\b|708f581|56137f7|58ff220", text), file
