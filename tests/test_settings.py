"""The manual, the Compose file and `--help` all follow the one table of settings."""

import re
from pathlib import Path

import pytest
import yaml

from easthaven.config import PUBLIC_SETTINGS, Settings, SetupError
from tests.support.local import run

ROOT = Path(__file__).parent.parent
NAMES = [setting.name for setting in PUBLIC_SETTINGS]


def test_the_manual_has_each_settings_name_default_and_help():
    section = (ROOT / "docs/operating.md").read_text().split("\n## Settings\n")[1].split("\n#")[0]
    plain = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", section).replace("`", "")
    _, *rows = re.findall(r"^\| (.*) \| (.*) \| (.*) \|$", plain, re.M)
    assert rows == [(each.name, each.default, each.help) for each in PUBLIC_SETTINGS]


def test_compose_passes_on_every_setting_and_a_blank_one_is_its_default():
    services = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
    expected = {name: f"${{{name}:-}}" for name in NAMES} | {"REDIS_URL": "redis://redis:6379"}
    assert services["api"]["environment"] == services["worker"]["environment"] == expected
    assert Settings.from_environment(dict.fromkeys(NAMES, " ")) == Settings()


def test_the_help_of_serve_lists_them():
    listed = run("serve", "--help").stdout.partition("Environment:")[2]
    assert re.findall(r"^  (\w+)", listed, re.M) == NAMES


@pytest.mark.parametrize(
    ("other", "value"), [("EASTHAVEN_APPS", "apps.toml"), ("EASTHAVEN_METRICS_KEY", "s3cret")]
)
def test_settings_that_clash_with_the_keys(other, value):
    with pytest.raises(SetupError, match=other) as raised:
        Settings.from_environment({"EASTHAVEN_API_KEYS": "shop=s3cret", other: value})
    assert "s3cret" not in str(raised.value)
