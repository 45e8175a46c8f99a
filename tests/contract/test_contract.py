import json
import subprocess
import sys
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.contract.tools import CONTRACT
from tests.support.browser import chromium
from virage_api.lib.problems import Code

ROOT = Path(__file__).parents[2]


def test_the_committed_contract_is_up_to_date():
    printed = subprocess.run([sys.executable, "-m", "virage_api", "openapi"], capture_output=True, check=True)
    assert printed.stdout == CONTRACT.read_bytes(), "Run `make openapi`."


def test_the_server_gives_the_same_contract(server):
    assert httpx.get(f"{server.url}/api/openapi.json", trust_env=False).text == CONTRACT.read_text("utf-8")


def test_requests_are_closed_and_answers_may_grow():
    schemas = json.loads(CONTRACT.read_bytes())["components"]["schemas"]
    closed = {name for name, schema in schemas.items() if schema.get("additionalProperties") is False}
    assert {"NewPlayer", "NewMove", "NewScrapRacerMatch", "ScrapRacerOptionsRequest"} <= closed
    assert not [name for name in closed if name.endswith(("View", "Event", "Options", "Record", "Page"))]
    assert "enum" not in schemas["Problem"]["properties"]["code"]


@pytest.mark.parametrize("code", Code)
def test_the_manual_lists_every_error_code(code):
    assert f"`{code.text}`" in (ROOT / "docs/api.md").read_text()


def test_the_reference_draws_with_no_outside_request(server):
    with chromium() as browser:
        page, requested = browser.new_page(), []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(f"{server.url}/api/docs")
        expect(page.get_by_text("Make a move")).to_be_visible()
    assert [url for url in requested if not url.startswith((server.url, "data:"))] == []
