"""The ASGI application."""

import re
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from typing import Any

from litestar import Litestar, Response, get
from litestar.config.cors import CORSConfig
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp
from prometheus_client import CONTENT_TYPE_LATEST

from virage_api import metrics
from virage_api.clock import Clock, now_ms
from virage_api.contract.pages import PAGES
from virage_api.http.edge import Edge
from virage_api.http.errors import problem_response
from virage_api.http.express import Express
from virage_api.http.observer import OPERATION, Observer
from virage_api.http.route import AnyRequest, Route
from virage_api.matches.routes import get_match, make_move, stream_match
from virage_api.routing import by_path
from virage_api.services import Services, running
from virage_api.settings import Settings
from virage_api.web.site import build_site


@get("/metrics")
async def metrics_page() -> Response[bytes]:
    return Response(metrics.report(), headers={"Content-Type": CONTENT_TYPE_LATEST})


def _handler(path: str, routes: Iterable[Route]) -> HTTPRouteHandler:
    """One for all of a path's methods, or Litestar's answer to OPTIONS would list only the first."""
    by_method = {route.method: route for route in routes}

    async def handle(request: AnyRequest) -> ASGIApp:
        route, scope = by_method[request.method], request.scope
        scope["state"][OPERATION] = route.name
        return await route.respond(request.app.state.services, scope, dict(scope["headers"]), request.receive)

    methods: Any = list(by_method)
    return HTTPRouteHandler(re.sub(r"\{(\w+)\}", r"{\1:str}", path), http_method=methods, status_code=200)(
        handle
    )


def create_app(settings: Settings, clock: Clock = now_ms) -> Edge:
    @asynccontextmanager
    async def lifespan(api: Litestar) -> AsyncIterator[None]:
        async with running(settings, clock) as services:
            api.state.services = express.services = services
            yield

    def wake_everyone() -> None:
        services: Services = api.state.services
        services.bells.close()

    cors = CORSConfig(
        allow_origins=list(settings.cors_origins),
        allow_methods=["GET", "POST", "PATCH", "DELETE"],
        allow_headers=["Authorization", "Idempotency-Key", "Last-Event-ID", "Cache-Control"],
        expose_headers=["Retry-After", "Content-Disposition"],
        max_age=7200,
    )
    api = Litestar(
        [*(_handler(path, routes) for path, routes in by_path().items()), *PAGES, metrics_page],
        cors_config=cors if settings.cors_origins else None,
        exception_handlers={Exception: problem_response},
        lifespan=[lifespan],
        logging_config=None,
        openapi_config=None,
    )
    site = build_site(settings.cache_dir) if settings.serve_app else None
    observer = Observer(log_all=settings.log_level == "debug")
    express = Express([make_move, get_match, stream_match], cors, observer)
    return Edge(api, express, site, observer, wake_everyone)
