"""What is done for every answer. Middleware runs only on a route, so the hook also covers requests that match none."""

from time import perf_counter

from litestar.datastructures import MutableScopeHeaders
from litestar.middleware import ASGIMiddleware
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from virage_api.lib.request_log import RequestLog

_BEGAN = "virage.began"
_DEFAULT_HEADERS = {
    "cache-control": "no-store",
    "x-content-type-options": "nosniff",
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'",
}


class RequestTimer(ASGIMiddleware):
    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        scope["state"][_BEGAN] = perf_counter()
        await next_app(scope, receive, send)


async def on_response_start(message: Message, scope: Scope) -> None:
    """The `before_send` hook. It adds the security headers that the answer lacks, and counts it."""
    if message["type"] != "http.response.start":
        return
    headers = MutableScopeHeaders.from_message(message)
    for name, value in _DEFAULT_HEADERS.items():
        headers.setdefault(name, value)
    request_log: RequestLog = scope["litestar_app"].state.request_log
    if began := scope["state"].get(_BEGAN):
        request_log.record(scope["route_handler"].handler_name, message["status"], began)
    else:  # not one of the API's routes
        request_log.record("other", message["status"], perf_counter())
