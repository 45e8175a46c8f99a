"""The outermost layer, which sends each request to the express lane, to Litestar or to the app's files."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from litestar.types import ASGIApp, Receive, Send

from virage_api.http.express import Express
from virage_api.http.observer import Observer
from virage_api.http.outlet import outlet_of
from virage_api.http.route import PREFIX

ON_STOP = "virage.on_stop"
"""The key, in the server's lifespan state, of what to call when the server begins to stop."""
_PROBES = (f"{PREFIX}/health", f"{PREFIX}/ready")
"""Uptime monitors often ask for these with HEAD."""


@dataclass(frozen=True, slots=True)
class Edge:
    api: Any
    express: Express
    site: ASGIApp | None
    observer: Observer
    on_stop: Callable[[], None]

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            scope.setdefault("state", {})[ON_STOP] = self.on_stop
            await self.api(scope, receive, send)
        elif (outlet := outlet_of(send)) and (route := self.express.route_of(scope)):
            await self.express.serve(route, outlet, scope, receive, send)
        elif self.site is None or scope["path"].startswith("/api/") or scope["path"] in ("/api", "/metrics"):
            if scope["method"] == "HEAD" and scope["path"] in _PROBES:
                scope = scope | {"method": "GET"}  # The server still knows better, and sends no body.
            await self.api(scope, receive, self.observer.watching(scope, send, perf_counter()))
        else:
            await self.site(scope, receive, send)
