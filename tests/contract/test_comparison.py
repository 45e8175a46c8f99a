"""The comparisons behind `test_released` find each kind of break, and pass what only adds or rewords."""

import json
from pathlib import Path

import pytest

from tests.contract import python_names
from tests.contract.contract_changes import breaking_changes

RELEASE_1 = (Path(__file__).parent / "released/1/openapi.json").read_text("utf-8")
DELETE = object()

MOVES = ("paths", "/api/v1/matches/{match_id}/moves", "post")
READ = ("paths", "/api/v1/matches/{match_id}", "get")
STREAM = ("paths", "/api/v1/matches/{match_id}/stream", "get")
AFTER = (*READ, "parameters", 1)
RETRY_AFTER = (*MOVES, "responses", "429", "headers", "Retry-After")
STREAMED = (*STREAM, "responses", "200", "content", "text/event-stream", "schema", "properties", "data")
NULL = {"type": "null"}


def schema(name, *steps):
    return ("components", "schemas", name, *steps)


def field(name, field_name, *steps):
    return schema(name, "properties", field_name, *steps)


def reference(name):
    return {"$ref": f"#/components/schemas/{name}"}


def changes_after(path, change):
    """`change` is the new value at `path`, a function of the old one, or DELETE."""
    node = new = json.loads(RELEASE_1)
    *steps, last = path
    for step in steps:
        node = node[step]
    if change is DELETE:
        del node[last]
    else:
        node[last] = change(node[last]) if callable(change) else change
    return breaking_changes(json.loads(RELEASE_1), new)


def without_first(items):
    return items[1:]


def plus(item):
    return lambda items: [*items, item]


def tagged(name, tag):
    return {"type": "object", "properties": {name: {"const": tag}}, "required": [name]}


BREAKS = [
    (MOVES, DELETE, "lost the operation POST /api/v1/matches/{match_id}/moves"),
    ((*MOVES, "operationId"), "move", "lost the operation id make_move"),
    ((*READ, "security"), [{"token": []}], "lost the way in without credentials"),
    ((*READ, "security"), DELETE, "lost the way in token"),
    (("components", "securitySchemes", "token", "scheme"), "basic", "changed the scheme token"),
    (AFTER, DELETE, "lost the parameter after in query"),
    ((*AFTER, "required"), True, "after in query: now required"),
    ((*AFTER, "schema", "maximum"), 10, "after in query: maximum was 2147483647, and is 10"),
    ((*READ, "parameters"), plus({"name": "x", "in": "query", "required": True}), "x in query: now required"),
    ((*READ, "requestBody"), {"required": True}, "body: now required"),
    ((*MOVES, "requestBody", "content"), {"text/plain": {}}, "body: lost the media type application/json"),
    ((*MOVES, "responses", "409"), DELETE, "lost the status 409"),
    ((*MOVES, "responses", "409", "description"), "`illegal_move`", "409: lost the code stale_version"),
    ((*MOVES, "responses", "400", "content"), {}, "400: lost the media type application/problem+json"),
    (RETRY_AFTER, DELETE, "429: lost the header retry-after"),
    ((*RETRY_AFTER, "required"), False, "retry-after: now optional"),
    ((*MOVES, "responses", "200", "links", "get_match"), DELETE, "lost the link get_match"),
    ((*MOVES, "responses", "200", "links", "get_match", "parameters"), {}, "changed the link get_match"),
    ((*STREAMED, "contentSchema"), DELETE, "data[contentSchema]: may now be any value"),
    (field("NewMove", "version"), DELETE, "NewMove.version: lost"),
    (field("NewMove", "version", "type"), "string", "NewMove.version: lost integer"),
    (field("NewMove", "version", "minimum"), 1, "NewMove.version: minimum was 0, and is 1"),
    (field("NewMove", "version", "multipleOf"), 2, "NewMove.version: multipleOf was None, and is 2"),
    (field("NewMove", "version", "not"), {"const": 7}, "NewMove.version: not was None"),
    (field("NewMove", "version"), lambda old: {"allOf": [old, {"maximum": 9}]}, "and is 9"),
    (field("NewMove", "move", "oneOf"), without_first, "NewMove.move: lost the member {'type': 'play'}"),
    (schema("Join", "required"), ["code"], "Join.code: now required"),
    (field("Join", "code", "anyOf"), lambda members: members[:1], "Join.code: lost null"),
    (field("Join", "code", "anyOf", 0, "pattern"), "^[A-Z]+$", "Join.code: pattern was None"),
    (field("Join", "code", "anyOf", 0, "enum"), ["A"], "Join.code: lost string"),
    (field("Join", "pawn", "anyOf", 0, "enum"), without_first, "Join.pawn: lost the value 'luigi'"),
    (field("Join", "pawn", "anyOf", 0, "maxLength"), 4, "Join.pawn: lost the value 'mario'"),
    (field("Join", "racers", "anyOf", 0, "items", "enum"), without_first, "lost the value 'armoured'"),
    (field("MilleBornesOptionsRequest", "play_out", "default"), True, "the default was False, and is True"),
    (field("Result", "reason"), DELETE, "Result.reason: lost"),
    (schema("Result", "required"), ["winners", "places"], "Result.reason: now optional"),
    (field("Result", "reason", "type"), ["string", "null"], "Result.reason: may now be null"),
    (field("Result", "reason"), lambda old: {"oneOf": [old, NULL]}, "Result.reason: may now be null"),
    (field("Result", "places", "items", "type"), "number", "Result.places[items]: may now be number"),
    (field("MilleBornesView", "shoe"), DELETE, "MilleBornesView.shoe: lost"),
    (field("MilleBornesDroveEvent", "seat"), DELETE, ".seat: lost"),
    (schema("Status", "enum"), without_first, "Status: lost the value"),
    (schema("Status", "enum"), DELETE, "Status: may now be string"),
    (schema("Match", "oneOf"), without_first, "Match: lost the member {'game': 'mille-bornes'}"),
    (schema("Match", "oneOf"), plus(tagged("game", "mille-bornes")), "Match.id: lost"),
]

HARMLESS = [
    (("paths", "/api/v1/new"), {"get": {"operationId": "new", "responses": {}}}),
    ((*MOVES, "description"), "Other words."),
    ((*MOVES, "security"), plus({})),
    ((*MOVES, "responses", "409", "description"), lambda codes: f"`new_code`, {codes}"),
    ((*READ, "parameters"), lambda old: [{"name": "x", "in": "query"}, *reversed(old)]),
    ((*AFTER, "schema"), lambda old: {"oneOf": [old, NULL]}),
    ((*AFTER, "schema", "maximum"), DELETE),
    (schema("NewMove", "required"), without_first),
    (field("NewMove", "note"), {"type": "string"}),
    (field("NewMove", "move"), {"anyOf": [reference("ScrapRacerMove"), reference("MilleBornesMove")]}),
    (field("Join", "code"), {"type": ["null", "string"], "maxLength": 32, "examples": ["ABC"]}),
    (field("Join", "pawn"), {"enum": ["hare", "yoshi", "peach", "mario", "luigi", None]}),
    (field("Join", "pawn"), {"type": ["string", "null"]}),
    (field("MilleBornesPlayMove", "type"), {"const": "play"}),
    (field("MilleBornesPlayMove", "card"), lambda old: {"allOf": [old], "title": "Card"}),
    (field("Result", "scores"), {"type": ["array", "null"]}),
    (schema("Problem", "required"), plus("reason")),
    (field("Problem", "reason"), {"type": "string"}),
    (schema("Status", "enum"), plus("paused")),
    (schema("Match", "oneOf"), plus(tagged("game", "tiny-race"))),
]


def label(case):
    return ".".join(map(str, case[-3:])) if isinstance(case, tuple) else ""


@pytest.mark.parametrize(("path", "change", "fault"), BREAKS, ids=label)
def test_a_break_is_named(path, change, fault):
    assert fault in "\n".join(changes_after(path, change))


@pytest.mark.parametrize(("path", "change"), HARMLESS, ids=label)
def test_an_addition_or_another_spelling_is_no_break(path, change):
    assert changes_after(path, change) == []


def test_a_renamed_schema_is_a_break_though_it_means_the_same():
    renamed = RELEASE_1.replace('/Result"', '/MatchResult"').replace('"Result": {', '"MatchResult": {')
    faults = breaking_changes(json.loads(RELEASE_1), json.loads(renamed))
    assert faults == ["components: lost the schema Result"]


@pytest.mark.parametrize(
    ("today", "fits"),
    [
        ("a b= *c=", True),
        ("a= b= c= d=", True),
        ("a b= *c= *d", False),
        ("a b *c=", False),
        ("a *b= *c=", False),
        ("a x= b= *c=", False),
        ("x b= *c=", False),
        ("a b=", False),
    ],
)
def test_a_function_must_take_every_call_that_it_took(today, fits):
    assert python_names.takes_the_same_calls(["a", "b=", "*c="], today.split()) is fits


def test_a_lost_python_name_or_argument_is_named():
    released = {
        "virage_engine.gone:name": None,
        "virage_engine.game:Result.gone": None,
        "virage_engine.game:Result.winners": None,
        "virage_engine.rng:commitment": ["secret"],
    }
    assert list(python_names.breaking_changes(released)) == [
        "virage_engine.gone:name: lost",
        "virage_engine.game:Result.gone: lost",
        "virage_engine.rng:commitment: took ['secret'], and takes ['seed']",
    ]
