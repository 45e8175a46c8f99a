"""The contract: Litestar's document, completed with what it has no setting for.

`virage openapi` prints it, and `openapi/openapi.json` is its committed copy.
"""

import json
from functools import cache
from itertools import groupby
from typing import Any

from litestar import Litestar
from litestar.enums import MediaType, ParamType
from litestar.handlers import HTTPRouteHandler
from litestar.routes import HTTPRoute

from virage_api.domain.accounts.membership import OPEN_TO_STRANGERS
from virage_api.domain.matches.frames import SERVER_FRAME, MoveFrame
from virage_api.lib.http.contract import DocumentedGuard, Link
from virage_api.lib.http.parameters import parameters_of
from virage_api.lib.json_schema import Schema, Schemas
from virage_api.lib.problems import PROBLEM_JSON, Code, Problem
from virage_api.server.openapi.examples import add_examples
from virage_api.server.openapi.schemas import MsgspecSchemas, parameter_schema

_RETRY_AFTER = {
    "description": "Seconds to wait.",
    "required": True,
    "schema": {"type": "integer", "minimum": 1},
}
_ASK_AGAIN = ("202", "429", "503")


@cache
def contract_text(app: Litestar) -> str:
    return json.dumps(add_examples(contract(app)), indent=2, ensure_ascii=False) + "\n"


def contract(app: Litestar) -> Schema:
    document, schemas = app.openapi_schema.to_schema(), app.plugins.get(MsgspecSchemas).schemas
    routes = [route for route in app.routes if isinstance(route, HTTPRoute)]
    handlers = {handler.handler_name: handler for route in routes for handler in route.route_handlers}
    for path in document["paths"].values():
        for method, operation in path.items():
            _complete(operation, method, handlers[operation["operationId"]], schemas)
    # OpenAPI can't describe a socket, so no operation refers to its frames.
    schemas.of(SERVER_FRAME)
    schemas.of(MoveFrame)
    document["components"]["schemas"] = schemas.components()
    return document


def _complete(operation: Schema, method: str, handler: HTTPRouteHandler, schemas: Schemas) -> None:
    every_guard: list[Any] = list(handler.resolve_guards())
    guards = [guard for guard in every_guard if isinstance(guard, DocumentedGuard)]
    summary, _, description = operation["description"].partition("\n\n")
    operation |= {"summary": summary, "description": description or f"{summary}."}
    operation["security"] = [requirement for guard in guards for requirement in guard.security]
    parameters = {parameter.name: parameter for parameter in parameters_of(handler).values()}
    for described in operation.get("parameters", ()):
        described["schema"] = parameter_schema(parameters[described["name"]], schemas)
    if body := operation.get("requestBody"):
        body["required"] = _has_required_field(body["content"][MediaType.JSON]["schema"], schemas)

    responses = {status: answer for status, answer in operation["responses"].items() if status < "400"}
    _complete_answer(responses[str(handler.status_code)], handler)
    codes = {*_implied_errors(handler, method), *handler.opt.get("errors", ())}
    codes |= {code for guard in guards for code in guard.errors}
    for status, group in groupby((code for code in Code if code in codes), lambda code: code.status):
        responses[str(status)] = {
            "description": ", ".join(f"`{code.text}`" for code in group),
            "content": {PROBLEM_JSON: {"schema": schemas.of(Problem)}},
        }
    for status in responses.keys() & _ASK_AGAIN:
        responses[status]["headers"] = {"Retry-After": _RETRY_AFTER}
    operation["responses"] = responses


def _has_required_field(schema: Schema, schemas: Schemas) -> bool:
    """If a body has none, it may be left out."""
    return "$ref" not in schema or "required" in schemas.components()[schema["$ref"].rpartition("/")[2]]


def _complete_answer(answer: Schema, handler: HTTPRouteHandler) -> None:
    if not (handler.response_description or handler.responses):
        returned = handler.parsed_fn_signature.return_type
        answer["description"] = "Done." if returned.is_none_type else f"The {returned.annotation.__name__}."
    if media_types := handler.opt.get("media_types"):
        answer["content"] = {media_type: {"schema": {"type": "string"}} for media_type in media_types}
    if stream := answer.get("content", {}).get("text/event-stream"):
        data = {"type": "string", "contentMediaType": MediaType.JSON, "contentSchema": stream["schema"]}
        message = {"id": {"type": "string"}, "data": data, "retry": {"type": "integer"}}
        stream["schema"] = {"type": "object", "description": "One message.", "properties": message}
    if links := handler.opt.get("links"):
        answer["links"] = {link.operation: _link(link) for link in links}


def _link(link: Link) -> Schema:
    described = {"operationId": link.operation, "parameters": dict(link.parameters), "requestBody": link.body}
    return {key: value for key, value in described.items() if value}


def _implied_errors(handler: HTTPRouteHandler, method: str) -> list[Code]:
    """Those that follow from a handler's name and signature."""
    arguments = handler.parsed_fn_signature.parameters
    places = {parameter.place for parameter in parameters_of(handler).values()}
    reads_body = "data" in arguments or method == "post"
    implied = {
        Code.INVALID_REQUEST: reads_body or places - {ParamType.PATH},
        Code.UNAUTHENTICATED: handler.handler_name not in OPEN_TO_STRANGERS,  # on a private server
        Code.NOT_FOUND: ParamType.PATH in places,
        Code.REQUEST_TIMEOUT: reads_body,
        Code.TOO_LARGE: True,
        Code.UNSUPPORTED_MEDIA_TYPE: reads_body,
        Code.UNAVAILABLE: any(argument.is_di_field for argument in arguments.values()),
    }
    return [code for code, applies in implied.items() if applies]
