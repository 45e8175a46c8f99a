"""The OpenAPI document. `virage openapi` prints it, and `openapi/openapi.json` is its committed copy."""

import inspect
import json
from functools import cache
from importlib.metadata import version
from itertools import groupby
from types import NoneType
from typing import Any

import msgspec

from virage_api.contract.examples import add_examples
from virage_api.contract.schemas import Schema, Schemas
from virage_api.http.errors import PROBLEM_JSON
from virage_api.http.inputs import Parameters
from virage_api.http.route import JSON, Answer, Link, Route
from virage_api.problems import Code, Problem
from virage_api.routing import SECTIONS
from virage_api.wire import for_each_game

_DESCRIPTION = """\
Play Mille Bornes and Scrap Racer, from a client or a bot of your own.

Create a player, create or join a match, then send one of its `legal_moves` with the `version` that you saw.

Requests are strict. Answers may gain fields, event types, reasons and error codes: ignore those you don't know.
Every error is an RFC 9457 problem document with a stable `code`."""

_RETRY_AFTER = {
    "Retry-After": {
        "description": "Seconds to wait.",
        "required": True,
        "schema": {"type": "integer", "minimum": 1},
    }
}
_ASK_AGAIN = (202, Code.RATE_LIMITED.status, Code.UNAVAILABLE.status)


@cache
def contract_text() -> str:
    return json.dumps(add_examples(contract()), indent=2, ensure_ascii=False) + "\n"


def contract() -> Schema:
    schemas = Schemas()
    paths: dict[str, Schema] = {}
    for section in SECTIONS:
        for route in section.routes:
            paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, section.name, schemas)
    bearer = {"type": "http", "scheme": "bearer", "description": "A player's token."}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Virage", "version": version("virage"), "description": _DESCRIPTION},
        "servers": [{"url": "/"}],
        "tags": [{"name": section.name, "description": section.description} for section in SECTIONS],
        "paths": paths,
        "components": {"securitySchemes": {"token": bearer}, "schemas": schemas.components()},
    }


def _operation(route: Route, tag: str, schemas: Schemas) -> Schema:
    summary, _, description = (inspect.getdoc(route.function) or "").partition("\n\n")
    parameters = [
        *(
            {"name": name, "in": "path", "required": True, "schema": schemas.of(kind)}
            for name, kind in route.path_types.items()
        ),
        *_parameters(route.query, "query", schemas),
        *_parameters(route.headers, "header", schemas),
    ]
    token: list[Schema] = [{"token": []}] if route.reads_token else []
    operation: Schema = {
        "operationId": route.name,
        "tags": [tag],
        "summary": summary,
        "description": description or f"{summary}.",
        "security": [*token, {}] if token and not route.needs_token else token,
        **({"parameters": parameters} if parameters else {}),
    }
    if route.body:
        content = {JSON: {"schema": schemas.of(route.body.kind)}}
        operation["requestBody"] = {"required": route.body.required, "content": content}
    responses = {answer.status: _success(route, answer, schemas) for answer in _answers(route)} | _failures(
        route, schemas
    )
    for status in _ASK_AGAIN & responses.keys():
        responses[status]["headers"] = _RETRY_AFTER
    return operation | {"responses": {str(status): response for status, response in responses.items()}}


def _parameters(parameters: Parameters | None, place: str, schemas: Schemas) -> list[Schema]:
    described = []
    for field in msgspec.structs.fields(parameters.kind) if parameters else ():
        schema = schemas.of(field.type)
        if "anyOf" in schema:  # None stands for leaving it out
            others = [choice for choice in schema.pop("anyOf") if choice != {"type": "null"}]
            schema |= others[0] if len(others) == 1 else {"anyOf": others}
        if field.default not in (None, msgspec.NODEFAULT):
            schema["default"] = field.default
        about = {"description": schema.pop("description")} if "description" in schema else {}
        described.append(
            {"name": field.encode_name, "in": place, "required": field.required, **about, "schema": schema}
        )
    return described


def _answers(route: Route) -> list[Answer]:
    if route.answers:
        return list(route.answers)
    if route.returns is NoneType:
        return [Answer(route.status, "Done.")]
    return [Answer(route.status, f"The {route.returns.__name__}.", {JSON: route.returns})]


def _success(route: Route, answer: Answer, schemas: Schemas) -> Schema:
    response: Schema = {"description": answer.description}
    if answer.content:
        response["content"] = {
            media: _content(media, kind, schemas) for media, kind in answer.content.items()
        }
    if route.links and answer.status == route.status:
        response["links"] = {link.operation: _link(link) for link in route.links}
    return response


def _content(media_type: str, kind: Any, schemas: Schemas) -> Schema:
    schema = schemas.of(for_each_game(kind))
    if media_type != "text/event-stream":
        return {"schema": schema}
    data = {"type": "string", "contentMediaType": JSON, "contentSchema": schema}
    message = {"id": {"type": "string"}, "data": data, "retry": {"type": "integer"}}
    return {"schema": {"type": "object", "description": "One message.", "properties": message}}


def _link(link: Link) -> Schema:
    described = {"operationId": link.operation, "parameters": dict(link.parameters), "requestBody": link.body}
    return {key: value for key, value in described.items() if value}


def _failures(route: Route, schemas: Schemas) -> dict[int, Schema]:
    reads_body = route.body or route.method == "POST"
    implied = {
        Code.INVALID_REQUEST: route.query or route.headers or reads_body,
        Code.UNAUTHENTICATED: route.reads_token,
        Code.NOT_FOUND: route.path_types,
        Code.TOO_LARGE: True,
        Code.UNSUPPORTED_MEDIA_TYPE: reads_body,
        Code.UNAVAILABLE: route.uses_services or route.reads_token,
    }
    codes = [code for code in Code if code in route.errors or implied.get(code)]
    content = {PROBLEM_JSON: {"schema": schemas.of(Problem)}}
    return {
        status: {"description": ", ".join(f"`{code.text}`" for code in group), "content": content}
        for status, group in groupby(codes, lambda code: code.status)
    }
