"""The examples in the walk-through and in the pages that it leads to, run as they are written."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from harness.service import SHOP, shell_environment

DOCS = Path(__file__).parents[1] / "docs"
ADDRESS = "http://127.0.0.1:8000"
LEFT_OUT = "…"


def examples_in(text, language, shown_as):
    """Each block in that language, with the output that is shown straight after it, if any."""
    return re.findall(rf"```{language}\n([^`]*)```\n(?:\n```{shown_as}\n([^`]*)```)?", text)


def output_of(command, folder):
    done = subprocess.run(
        command, capture_output=True, text=True, env=shell_environment(), cwd=folder, check=False
    )
    assert done.stdout, done.stderr
    return done


def values_in(text):
    decoder = json.JSONDecoder()
    while text := text.strip():
        value, end = decoder.raw_decode(text)
        yield value
        text = text[end:]


def abridged(real, shown):
    """The real answer, less what the page leaves out."""
    if shown == LEFT_OUT:
        return LEFT_OUT
    if isinstance(real, dict) and isinstance(shown, dict):
        if LEFT_OUT in shown:
            real = {name: real.get(name) for name in shown}
        return {name: abridged(value, shown.get(name)) for name, value in real.items()}
    if isinstance(real, list) and isinstance(shown, list) and len(real) == len(shown):
        return list(map(abridged, real, shown))
    return real


def test_the_walkthrough(keyed, tmp_path):
    page = (DOCS / "walkthrough.md").read_text()
    page = page.replace(ADDRESS, keyed.url).replace("Bearer my-key", SHOP["Authorization"])
    blocks, outputs = zip(*examples_in(page, "python", "text"), strict=True)
    assert len(blocks) == page.count("```python")
    done = output_of([sys.executable, "-c", "\n".join(blocks)], tmp_path)
    assert (done.stdout, done.stderr) == ("".join(outputs), "")


@pytest.mark.parametrize("name", ["api.md", "jobs.md", "replays.md"])
def test_a_page_shows_what_its_commands_print(name, service, tmp_path):
    page = (DOCS / name).read_text().replace(ADDRESS, service.url)
    examples = examples_in(page, "sh", "json")
    assert len(examples) == page.count("```sh") > 0
    for command, output in examples:
        real = list(values_in(output_of(["sh", "-c", command], tmp_path).stdout))
        if shown := list(values_in(output)):
            assert abridged(real, shown) == shown
        else:
            assert "detail" not in real[0], "the request was refused"
