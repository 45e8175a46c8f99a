"""The outermost layer: it parts the API from the app, and heads, counts and logs every answer of the API."""

from collections.abc import Callable
from functools import cache
from time import perf_counter
from typing import Any

import structlog
from litestar.types import ASGIApp, Message, Receive, Scope, Send
from prometheus_client import Histogram

from virage_api import metrics

ON_STOP = "virage.on_stop"
"""The key, in the server's lifespan state, of what to call when the server begins to stop."""
OPERATION = "virage.operation"
"""The key, in a request's state, of the name under which it is counted and logged."""

_HEADERS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]
_NO_CONTENT_RUNS = (b"content-security-policy", b"default-src 'none'; frame-ancestors 'none'")

log = structlog.get_logger()


@cache
def _histogram(operation: str, status: int) -> Histogram:
    return metrics.REQUEST_SECONDS.labels(operation, status)


class Edge:
    def __init__(self, api: Any, site: ASGIApp | None, on_stop: Callable[[], None], *, log_all: bool) -> None:
        self.api = api
        self._site = site
        self._on_stop = on_stop
        self._least_logged = 0 if log_all else 400

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            scope.setdefault("state", {})[ON_STOP] = self._on_stop
            await self.api(scope, receive, send)
        elif self._site is None or scope["path"].startswith("/api/") or scope["path"] in ("/api", "/metrics"):
            await self.api(scope, receive, self._observed(scope, send))
        else:
            await self._site(scope, receive, send)

    def _observed(self, scope: Scope, send: Send) -> Send:
        began = perf_counter()

        def observed(message: Message) -> Any:
            if message["type"] == "http.response.start":
                operation = scope["state"].get(OPERATION, "other")
                status, seconds = message["status"], perf_counter() - began
                policy = () if scope["path"] == "/api/docs" else (_NO_CONTENT_RUNS,)  # that page has its own
                message["headers"] = [*message["headers"], *_HEADERS, *policy]
                _histogram(operation, status).observe(seconds)
                if status >= self._least_logged:
                    log.info("Request", operation=operation, status=status, ms=round(seconds * 1000, 1))
            return send(message)

        return observed
