"""Strict requests. Left alone, Litestar takes "2" for 2, a body of any media type, and a parameter given twice."""

import re
from typing import Any, TypeAlias

import msgspec
from litestar import Request
from litestar.connection import ASGIConnection
from litestar.enums import MediaType, ParamType
from litestar.exceptions import InternalServerException
from litestar.handlers import BaseRouteHandler

from virage_api.lib.caller import Caller
from virage_api.lib.decoding import MAX_JSON_BYTES, convert, parse_json
from virage_api.lib.http.parameters import parameters_of
from virage_api.lib.problems import Code, ProblemError, invalid, too_large

Connection: TypeAlias = ASGIConnection[Any, Caller | None, Any, Any]
"""A request or a socket."""
_LONGEST_HOST = 260


class _NoSettings(msgspec.Struct, forbid_unknown_fields=True):
    pass


class StrictRequest(Request[Caller | None, Any, Any]):
    @property
    def host(self) -> str:
        """The name and port by which the client says that it reached this server."""
        return self.headers.get("host", "")[:_LONGEST_HOST]

    async def body(self) -> bytes:
        """An empty body reads as an object with no fields."""
        try:
            body = await super().body()
        except InternalServerException:  # how Litestar says that the client left
            raise invalid("The connection closed before the end of the body.") from None
        if body and self.content_type[0].lower() != MediaType.JSON:
            detail = "Send the body with `Content-Type: application/json`."
            raise ProblemError(Code.UNSUPPORTED_MEDIA_TYPE, detail)
        return body or b"{}"

    async def json(self) -> Any:
        """The body, as the type of the handler's `data`."""
        data = self.route_handler.parsed_fn_signature.parameters.get("data")
        kind = data.annotation if data else _NoSettings | None
        return convert(parse_json(await self.body(), "The body"), kind, "The body")


async def refuse_loose_input(connection: Connection, handler: BaseRouteHandler) -> None:
    """The guard of every API route."""
    _check_parameters(connection, handler)
    if isinstance(connection, StrictRequest):
        if (connection.content_length or 0) > MAX_JSON_BYTES:
            raise too_large("The body", MAX_JSON_BYTES)
        if connection.method == "POST" and "data" not in handler.parsed_fn_signature.parameters:
            await connection.json()  # settings sent to an action that takes none are refused, not ignored


def _check_parameters(connection: Connection, handler: BaseRouteHandler) -> None:
    """Names that the route doesn't have are ignored, since links and proxies add their own."""
    for parameter in parameters_of(handler).values():
        if parameter.place is ParamType.PATH:
            continue
        source = connection.query_params if parameter.place is ParamType.QUERY else connection.headers
        values = source.getall(parameter.name, [])
        if len(values) > 1 and parameter.place is ParamType.QUERY:
            raise invalid(f"`{parameter.name}` is given twice.")
        for value in values:
            if value.lower() == "null" and parameter.kind is not str:
                raise invalid(f"`{parameter.name}` can't be null: leave it out instead.")
            # In Python's patterns, unlike JSON Schema's, `$` allows a final line break.
            if parameter.rules.pattern and not re.fullmatch(parameter.rules.pattern, value):
                raise invalid(
                    f"`{parameter.name}`: Expected `str` matching regex {parameter.rules.pattern!r}"
                )
