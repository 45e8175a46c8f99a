"""Nothing released breaks: each folder of `released/` is held against today's contract and code.

Those files never change. A release adds a folder, with its `openapi.json`, its error codes with their statuses,
and the output of `python -m tests.contract.python_names`.
"""

import json
from pathlib import Path

import pytest

from tests.contract import contract_changes, python_names
from virage_api.lib.problems import Code

HERE = Path(__file__).parent
TODAY = HERE.parents[1] / "openapi/openapi.json"

pytestmark = pytest.mark.parametrize(
    "release", sorted((HERE / "released").iterdir()), ids=lambda path: path.name
)


def read(path):
    return json.loads(path.read_text("utf-8"))


def test_the_contract_has_lost_and_narrowed_nothing(release):
    assert contract_changes.breaking_changes(read(release / "openapi.json"), read(TODAY)) == []


def test_the_server_has_every_error_code_with_its_status(release):
    released, today = read(release / "error-codes.json"), {code.text: code.status for code in Code}
    assert {text: today.get(text) for text in released} == released


def test_the_frozen_codes_include_all_that_the_frozen_contract_lists(release):
    listed = {
        (code, int(status))
        for operation in contract_changes.operations(read(release / "openapi.json")).values()
        for status, response in operation["responses"].items()
        if status >= "400"
        for code in contract_changes.error_codes(response)
    }
    assert set() < listed <= read(release / "error-codes.json").items()


def test_the_engine_and_the_python_client_keep_their_names_and_arguments(release):
    assert list(python_names.breaking_changes(read(release / "python-names.json"))) == []
