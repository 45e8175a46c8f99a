"""What is done around every WebSocket: the check of its origin, and the telling of its errors.

A browser is never told why a handshake failed. So a socket that is refused is accepted all the same, sent a problem
frame, and closed with 4000 plus the problem's status. A failed handshake then means that the network is at fault.
"""

from contextlib import suppress
from time import perf_counter

import msgspec
from litestar.datastructures import Headers
from litestar.enums import ScopeType
from litestar.middleware import ASGIMiddleware
from litestar.status_codes import HTTP_101_SWITCHING_PROTOCOLS, HTTP_403_FORBIDDEN, WS_1008_POLICY_VIOLATION
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from virage_api.domain.matches.frames import ProblemFrame
from virage_api.lib.problems import ProblemError
from virage_api.lib.request_log import RequestLog
from virage_api.server.errors import problem_for

_ERROR = "virage.error"
_FIRST_PRIVATE_CODE = 4000


async def keep_socket_error(error: Exception, scope: Scope) -> None:
    """The `after_exception` hook. Litestar's exception handlers are for HTTP alone: on a socket, it just closes."""
    if scope["type"] == ScopeType.WEBSOCKET:
        scope["state"][_ERROR] = error


class SocketMiddleware(ASGIMiddleware):
    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        began, accepted = perf_counter(), False

        async def send_unless_failed(message: Message) -> None:
            nonlocal accepted
            if message["type"] == "websocket.accept":
                accepted = True
                _record(scope, HTTP_101_SWITCHING_PROTOCOLS, began)
            if _ERROR not in scope["state"]:
                await send(message)

        if not _origin_is_allowed(scope):
            _record(scope, HTTP_403_FORBIDDEN, began)
            await send({"type": "websocket.close", "code": WS_1008_POLICY_VIOLATION, "reason": None})
            return
        await next_app(scope, receive, send_unless_failed)
        if error := scope["state"].get(_ERROR):
            problem = problem_for(scope, error)
            _record(scope, problem.code.status, perf_counter() if accepted else began)
            with suppress(OSError):  # the client has left
                if not accepted:
                    await send({"type": "websocket.accept", "subprotocol": None, "headers": []})
                await _close_with(problem, send)


async def _close_with(problem: ProblemError, send: Send) -> None:
    frame, code = msgspec.json.encode(ProblemFrame.of(problem)), problem.code
    await send({"type": "websocket.send", "text": frame.decode(), "bytes": None})
    await send({"type": "websocket.close", "code": _FIRST_PRIVATE_CODE + code.status, "reason": code.text})


def _record(scope: Scope, status: int, began: float) -> None:
    request_log: RequestLog = scope["litestar_app"].state.request_log
    request_log.record(scope["route_handler"].handler_name, status, began)


def _origin_is_allowed(scope: Scope) -> bool:
    """Browsers don't apply CORS to sockets, so the server must."""
    headers, cors = Headers.from_scope(scope), scope["litestar_app"].cors_config
    origin = headers.get("origin")
    if origin is None or origin.partition("://")[2] == headers.get("host"):
        return True
    return cors is not None and cors.is_origin_allowed(origin)
