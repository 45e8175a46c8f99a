"""The ASGI application."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar, Request, Response, get
from litestar.config.cors import CORSConfig
from litestar.handlers import HTTPRouteHandler
from litestar.types import ASGIApp
from prometheus_client import CONTENT_TYPE_LATEST

from virage_api import metrics
from virage_api.clock import Clock, now_ms
from virage_api.contract.pages import PAGES
from virage_api.http.edge import Edge
from virage_api.http.errors import problem_response
from virage_api.http.route import Route
from virage_api.routing import SECTIONS
from virage_api.services import Services, running
from virage_api.settings import Settings
from virage_api.web.site import build_site


@get("/metrics", name="metrics")
async def metrics_page() -> Response[bytes]:
    return Response(metrics.report(), headers={"Content-Type": CONTENT_TYPE_LATEST})


def _handler(route: Route) -> HTTPRouteHandler:
    async def handle(request: Request) -> ASGIApp:  # type: ignore[type-arg]
        return await route.respond(request.app.state.services, request.scope, request.receive)

    path = re.sub(r"\{(\w+)\}", r"{\1:str}", route.path)
    return HTTPRouteHandler(path, http_method=route.method, name=route.name, status_code=200)(handle)  # type: ignore[arg-type]


def create_app(settings: Settings, clock: Clock = now_ms) -> Edge:
    @asynccontextmanager
    async def lifespan(api: Litestar) -> AsyncIterator[None]:
        async with running(settings, clock) as api.state.services:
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
        [*(_handler(route) for section in SECTIONS for route in section.routes), *PAGES, metrics_page],
        cors_config=cors if settings.cors_origins else None,
        exception_handlers={Exception: problem_response},
        lifespan=[lifespan],
        logging_config=None,
        openapi_config=None,
    )
    site = build_site(settings.cache_dir) if settings.serve_app else None
    return Edge(api, site, wake_everyone, log_all=settings.log_level == "debug")
