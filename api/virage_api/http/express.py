"""A lane past Litestar's router and middleware, for the few routes that carry nearly all the traffic.

They stay routes of Litestar's too, which answers their OPTIONS and whatever this lane doesn't recognise.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from time import perf_counter
from typing import Any

from litestar.config.cors import CORSConfig
from litestar.types import Receive, Send

from virage_api.http.errors import problem_reply
from virage_api.http.observer import OPERATION, SAFE_HEADERS, Observer
from virage_api.http.outlet import OUTLET, Headers, Outlet, header_lines, write_json
from virage_api.http.route import Route, Whole


class Express:
    def __init__(self, routes: Iterable[Route], cors: CORSConfig, observer: Observer) -> None:
        self._patterns = [
            (route.method, re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[a-z0-9]+)", route.path)), route)
            for route in routes
        ]
        self.services: Any = None
        self._cors = cors
        self._observer = observer
        self._lines = lru_cache(64)(lambda origin: header_lines([*SAFE_HEADERS, *self._allowing(origin)]))

    def route_of(self, scope: Any) -> Route | None:
        for method, pattern, route in self._patterns:
            if scope["method"] == method and (found := pattern.fullmatch(scope["path"])):
                scope["path_params"] = found.groupdict()
                return route
        return None

    async def serve(self, route: Route, outlet: Outlet, scope: Any, receive: Receive, send: Send) -> None:
        began, headers = perf_counter(), dict(scope["headers"])
        origin = headers.get(b"origin")
        try:
            reply = await route.respond(self.services, scope, headers, receive)
        except Exception as error:
            reply = problem_reply(route.method, error)
        if (
            type(reply) is Whole
            and reply.status == 200
            and write_json(outlet, self._lines(origin), reply.body)
        ):
            self._observer.count(route.name, 200, began)
            return
        scope["state"] |= {OPERATION: route.name, OUTLET: outlet}
        send = self._observer.watching(scope, send, began, self._allowing(origin))
        try:
            await reply(scope, receive, send)
        except Exception as error:
            if outlet.response_started:
                raise
            await problem_reply(route.method, error)(scope, receive, send)

    def _allowing(self, origin: bytes | None) -> Headers:
        if origin is None or not self._cors.is_origin_allowed(origin.decode("latin-1")):
            return []
        exposed = b"access-control-expose-headers", ", ".join(sorted(self._cors.expose_headers)).encode()
        if self._cors.is_allow_all_origins:
            return [(b"access-control-allow-origin", b"*"), exposed]
        return [(b"access-control-allow-origin", origin), (b"vary", b"Origin"), exposed]
