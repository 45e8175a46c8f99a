"""A route is a typed function. Its signature drives both the reading of requests and the contract.

Litestar's own reading coerces ("5" for 5) and its schemas drop limits, so it does the routing and we do the types.
A route's parameters are filled by name:

- `services`, and `request` for the rare route that needs more;
- `caller`: a `Caller`, which needs a token, or `Caller | None`;
- `query`, `headers` and `body`: each a Struct;
- any other name: that part of the path.

It returns a Struct, `Annotated[bytes, Struct]` for one that it has encoded, None, a Litestar `Response` or a `Reply`.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from types import NoneType
from typing import Annotated, Any, TypeAlias, get_args, get_origin, get_type_hints

import msgspec
from litestar import Request, Response
from litestar.types import ASGIApp, Receive, Scope, Send

from virage_api.http.inputs import NO_BODY, Body, Parameters, read_path, refuse_oversize
from virage_api.problems import Code, ProblemError

PREFIX = "/api/v1"
JSON = "application/json"

AnyRequest: TypeAlias = Request[Any, Any, Any]
_Function: TypeAlias = Callable[..., Awaitable[Any]]
_INJECTED = frozenset({"services", "request", "caller", "query", "headers", "body", "return"})


class Reply(ABC):
    """An answer that writes itself."""

    @abstractmethod
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None: ...


@dataclass(slots=True)
class Whole(Reply):
    status: int
    body: bytes
    media_type: bytes = JSON.encode()
    headers: Sequence[tuple[bytes, bytes]] = ()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = [*self.headers]
        if self.body:
            headers += [(b"content-type", self.media_type), (b"content-length", b"%d" % len(self.body))]
        await send({"type": "http.response.start", "status": self.status, "headers": headers})
        await send({"type": "http.response.body", "body": self.body, "more_body": False})


@dataclass(frozen=True, slots=True)
class Answer:
    """One way in which a route succeeds, for the contract."""

    status: int
    description: str
    content: Mapping[str, Any] = field(default_factory=dict)
    """Its type under each media type."""


@dataclass(frozen=True, slots=True)
class Link:
    """Another operation that an answer leads to, in OpenAPI's runtime expressions."""

    operation: str
    parameters: Mapping[str, str] = field(default_factory=dict)
    body: Mapping[str, str] | None = None


class Route:
    def __init__(
        self,
        function: _Function,
        method: str,
        path: str,
        status: int,
        errors: Sequence[Code],
        answers: Sequence[Answer],
        links: Sequence[Link],
    ) -> None:
        hints = get_type_hints(function, include_extras=True)
        self.function = function
        self.name = function.__name__
        self.method = method
        self.path = PREFIX + path
        self.status = status
        self.errors = errors
        self.links = links
        returned = hints["return"]
        self.returns = get_args(returned)[1] if get_origin(returned) is Annotated else returned
        self.answers = answers
        self.path_types = {name: kind for name, kind in hints.items() if name not in _INJECTED}
        self.query = Parameters(hints["query"], "The query") if "query" in hints else None
        self.headers = Parameters(hints["headers"], "The headers") if "headers" in hints else None
        self.body = Body(hints["body"]) if "body" in hints else None
        self.reads_token = "caller" in hints
        self.needs_token = self.reads_token and NoneType not in get_args(hints["caller"])
        self.uses_services = "services" in hints
        self._wants_request = "request" in hints

    async def respond(
        self, services: Any, scope: Scope, headers: dict[bytes, bytes], receive: Receive
    ) -> ASGIApp:
        refuse_oversize(int(headers.get(b"content-length", 0)))
        given: dict[str, Any] = {"services": services} if self.uses_services else {}
        if self._wants_request:
            given["request"] = Request(scope, receive)
        if self.reads_token:
            token = _bearer(headers.get(b"authorization"), self.needs_token)
            given["caller"] = None if token is None else await services.credentials.authenticate(token)
        if self.query:
            given["query"] = self.query.from_query(scope["query_string"])
        if self.headers:
            given["headers"] = self.headers.from_headers(headers)
        if self.body:
            given["body"] = await self.body.read(headers, receive)
        elif self.method == "POST":
            await NO_BODY.read(headers, receive)
        for name, kind in self.path_types.items():
            given[name] = read_path(name, scope["path_params"][name], kind)

        answer = await self.function(**given)
        if isinstance(answer, bytes):
            return Whole(self.status, answer)
        if isinstance(answer, msgspec.Struct):
            return Whole(self.status, msgspec.json.encode(answer))
        if isinstance(answer, Response):
            return answer.to_asgi_response(None, Request(scope, receive), media_type=JSON)
        return answer or Whole(self.status, b"")


def _bearer(header: bytes | None, required: bool) -> str | None:
    if header is None and not required:
        return None
    scheme, _, token = (header or b"").decode("latin-1").partition(" ")
    if scheme.lower() != "bearer":
        raise ProblemError(Code.UNAUTHENTICATED, "Send a player's token as `Authorization: Bearer TOKEN`.")
    return token.strip()


def route(
    method: str,
    path: str,
    *,
    status: int = 200,
    errors: Sequence[Code] = (),
    answers: Sequence[Answer] = (),
    links: Sequence[Link] = (),
) -> Callable[[_Function], Route]:
    """Declare an operation. Its name is the operation id, and its docstring the summary and description.

    `errors` are those that the signature doesn't imply. `answers` are needed when it returns no plain Struct.
    """
    return lambda function: Route(function, method, path, status, errors, answers, links)
