import json

from jsonschema import Draft202012Validator

from tests.contract.capture import EXAMPLES, capture
from tests.contract.tools import CONTRACT, HERE, node_tool, run


def contract():
    return json.loads(CONTRACT.read_bytes())


def messages():
    """Each request body and each answer: its operation, its status if it is an answer, and its content."""
    for path in contract()["paths"].values():
        for operation in path.values():
            for status, message in [
                (None, operation.get("requestBody", {})),
                *operation["responses"].items(),
            ]:
                if "content" in message:
                    yield operation["operationId"], status, message["content"].values()


def test_the_contract_passes_the_linter_s_strictest_rules():
    assert "is valid" in run(node_tool("redocly"), "lint", CONTRACT, "--config", HERE / "redocly.yaml")


async def test_the_examples_are_what_the_server_answers_today():
    captured = json.loads(await capture())
    assert captured == json.loads(EXAMPLES.read_bytes()), "Run `make openapi`."


def test_every_request_body_and_every_main_answer_has_an_example():
    lacking = [
        (operation, status)
        for operation, status, contents in messages()
        if status in (None, "200", "201") and not any("examples" in content for content in contents)
    ]
    assert lacking == []


def test_every_example_fits_its_schema():
    validator = Draft202012Validator(contract())
    examples = [
        (operation, content["schema"], example["value"])
        for operation, _, contents in messages()
        for content in contents
        for example in content.get("examples", {}).values()
    ]
    misfits = [
        (operation, error.message)
        for operation, schema, value in examples
        for error in validator.evolve(schema=schema).iter_errors(value)
    ]
    assert examples
    assert misfits == []
