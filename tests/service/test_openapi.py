import json
import re
import shlex
from urllib.parse import unquote, urlsplit

import jsonschema_rs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import easthaven
from easthaven.api.http.fields import schema_for
from easthaven.rules.seeds import DASHES, parse_seed
from harness.operations import DOCUMENT, FILE, OPERATIONS
from scripts import openapi

SCHEMAS = DOCUMENT["components"]["schemas"]
PAGES = [FILE.with_name("README.md"), *FILE.with_name("docs").rglob("*.md")]
MANUAL = "\n".join(page.read_text() for page in PAGES)


def test_openapi_yaml_is_current_and_each_example_works_after_the_one_before(service):
    assert FILE.read_text() == openapi.current_text(), "run `make openapi`"
    assert service.get("/openapi.json").json() == DOCUMENT


def test_the_example_of_a_chosen_deal_can_be_won():
    [asked] = [each.body for each in OPERATIONS if each.name == "choose_deal"]
    assert easthaven.solve(openapi.CHOSEN_SEED, rules=asked["rules"]).verdict == "winnable"


def fits(value, schema):
    return jsonschema_rs.is_valid(schema | {"components": DOCUMENT["components"]}, value)


SEED_IN_A_PATH = DOCUMENT["paths"]["/v1/deals/{seed}"]["parameters"][0]["schema"]


def assert_it_fits_as_a_seed(seed):
    assert fits({"seed": seed}, SCHEMAS["Game"])
    assert fits(seed, SEED_IN_A_PATH)


def test_every_request_in_the_manual_fits_its_schema():
    tried, misfits = set(), []
    for line in re.findall(r"curl .* -d '[^']*'", MANUAL.replace("\\\n", "")):
        words = shlex.split(line)
        [address] = [word for word in words if word.startswith("http")]
        path = unquote(urlsplit(address).path)
        [item] = [DOCUMENT["paths"][p] for p in DOCUMENT["paths"] if is_the_path(p, path)]
        schema = item["post"]["requestBody"]["content"]["application/json"]["schema"]
        body = json.loads(words[-1])
        misfits += [] if fits(body, schema) else [body]
        tried.add(path)
    assert len(tried) >= 8
    # The manual shows how these two are refused.
    assert sorted(map(list, misfits), reverse=True) == [["seed", "rule"], ["games"]]


def is_the_path(template, path):
    return re.fullmatch(re.sub(r"{\w+}", "[^/]+", template), path)


def test_every_seed_in_the_manual_fits_the_schema():
    seeds = set(re.findall(r"(?i)\b(?:pysol|solvitaire):(?:ms)?#?\d[\d-]*", MANUAL))
    assert {seed.partition(":")[0] for seed in seeds} == {"pysol", "PySol", "solvitaire"}
    for seed in seeds:
        parse_seed(seed)
        assert_it_fits_as_a_seed(seed)
    assert not any(fits({"seed": seed}, SCHEMAS["Game"]) for seed in ("a b", "solvitaire:x", ""))


@given(
    st.sampled_from(["", "pysol:", "PySol:", "pysol:MS", "solvitaire:", "Solvitaire:"]),
    st.sampled_from(["", "#", " # ", "\u00a0"]),
    st.lists(st.sampled_from(["7", "1234"]), min_size=1, max_size=2),
    st.sampled_from(["", *DASHES]),
)
def test_any_seed_that_is_accepted_fits_the_schema(prefix, sign, groups, dash):
    seed = prefix + sign + dash.join(groups)
    if fits(seed, SEED_IN_A_PATH):
        assert_it_fits_as_a_seed(seed)
    else:
        with pytest.raises(easthaven.InvalidInput):
            parse_seed(seed)


def test_the_document_has_nothing_that_trips_a_generator():
    text = json.dumps(DOCUMENT)
    assert set(re.findall(r"#/components/schemas/(\w+)", text)) == set(SCHEMAS)
    fields = [
        field for schema in SCHEMAS.values() for field in schema.get("properties", {}).values()
    ]
    assert not [field for field in fields if "default" in field]
    closed = {name for name, schema in SCHEMAS.items() if "additionalProperties" in schema}
    assert closed == {name for name in SCHEMAS if name.endswith("Request")} | {
        "Game",
        "RuleOptions",
    }
    assert list(SCHEMAS["RuleOptions"]["properties"]) == list(easthaven.Rules().as_dict())
    assert SCHEMAS["Survey"]["properties"]["id"] == {"type": "string"}


def test_the_docs_page_has_its_own_assets(service):
    assets = re.findall(r'(?:src|href)="([^"]+)"', service.get("/docs").text)
    assert assets
    assert all(service.get(asset).ok for asset in assets)


def test_a_description_of_a_field_that_the_result_lacks_is_an_error():
    with pytest.raises(TypeError, match=r"Verdict has no field position$"):
        schema_for(easthaven.Verdict, position="Misspelt.")
