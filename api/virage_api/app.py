"""The Litestar application: its routes, their dependencies, and what runs around them."""

import gc
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar, Router
from litestar.config.cors import CORSConfig
from litestar.datastructures import State
from litestar.di import Provide

from virage_api.domain.accounts.controllers.codes import CodeController
from virage_api.domain.accounts.controllers.passkeys import OwnPasskeyController, PasskeySignInController
from virage_api.domain.accounts.controllers.players import PlayerController
from virage_api.domain.accounts.controllers.tokens import TokenController
from virage_api.domain.accounts.guards import provide_caller, provide_viewer
from virage_api.domain.accounts.membership import members_only
from virage_api.domain.analysis.controllers import AnalysisController
from virage_api.domain.competitions.controllers import CompetitionController, ReadCompetitionController
from virage_api.domain.friends.controllers import FriendController
from virage_api.domain.games.controllers import GameController
from virage_api.domain.history.controllers import HistoryController
from virage_api.domain.matches.controllers.follow import SocketController, StreamController
from virage_api.domain.matches.controllers.lobby import InviteController, LobbyController
from virage_api.domain.matches.controllers.play import PlayController
from virage_api.domain.matches.controllers.read import ReadController
from virage_api.domain.matches.controllers.seating import SeatingController
from virage_api.domain.notifications.controllers import NotificationController
from virage_api.domain.ratings.controllers import RatingController
from virage_api.domain.system.controllers import HealthController, MetricsController, ServerController
from virage_api.lib.clock import Clock, now_ms
from virage_api.lib.decoding import MAX_JSON_BYTES
from virage_api.lib.http.request import StrictRequest, refuse_loose_input
from virage_api.lib.logs import configure_logs
from virage_api.server.errors import problem_response
from virage_api.server.observability import RequestTimer, on_response_start
from virage_api.server.openapi.config import openapi_config
from virage_api.server.openapi.pages import ContractController
from virage_api.server.openapi.schemas import MsgspecSchemas
from virage_api.server.options import OptionsMiddleware
from virage_api.server.services import provide_services, running
from virage_api.server.site import site_router
from virage_api.server.sockets import SocketMiddleware, keep_socket_error
from virage_api.settings import Settings
from virage_api.web.site import build_site

_CONTROLLERS = (
    HealthController,
    ServerController,
    GameController,
    PlayerController,
    TokenController,
    CodeController,
    OwnPasskeyController,
    PasskeySignInController,
    LobbyController,
    SeatingController,
    InviteController,
    ReadController,
    StreamController,
    PlayController,
    CompetitionController,
    ReadCompetitionController,
    FriendController,
    NotificationController,
    HistoryController,
    AnalysisController,
    RatingController,
)
_INJECTED = (
    "analyses",
    "archiver",
    "competition_exports",
    "competition_reader",
    "competitions",
    "credentials",
    "downloads",
    "feeds",
    "friends",
    "history",
    "invitations",
    "limiter",
    "lobby",
    "membership",
    "news",
    "operator_codes",
    "pairings",
    "passkeys",
    "play",
    "players",
    "push_keys",
    "ratings",
    "reader",
    "recovery_codes",
    "rematches",
    "sockets",
    "stores",
    "subscriptions",
    "tokens",
    "transfers",
    "waits",
)


def create_app(settings: Settings, clock: Clock = now_ms) -> Litestar:
    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        async with running(settings, clock) as services:
            app.state.update(vars(services))
            yield

    api = Router(
        "/api/v1",
        route_handlers=[
            Router("/", route_handlers=_CONTROLLERS, middleware=[RequestTimer(), OptionsMiddleware()]),
            Router("/", route_handlers=[SocketController], middleware=[SocketMiddleware()]),
        ],
        dependencies={"caller": Provide(provide_caller), "viewer": Provide(provide_viewer)}
        | provide_services(*_INJECTED),
        guards=[members_only, refuse_loose_input],
    )
    site = build_site(settings.cache_dir) if settings.serve_app else None
    return Litestar(
        [api, MetricsController, ContractController, *([site_router()] if site else [])],
        state=State({"site": site}),
        lifespan=[lifespan],
        request_class=StrictRequest,
        request_max_body_size=MAX_JSON_BYTES,
        before_send=[on_response_start],
        exception_handlers={Exception: problem_response},
        after_exception=[keep_socket_error],
        cors_config=_cors(settings.cors_origins),
        openapi_config=openapi_config(),
        plugins=[MsgspecSchemas()],
        logging_config=None,
    )


def _cors(origins: tuple[str, ...]) -> CORSConfig | None:
    if not origins:
        return None
    return CORSConfig(
        allow_origins=list(origins),
        allow_methods=["GET", "POST", "PUT", "PATCH", "DELETE"],
        allow_headers=["Authorization", "Idempotency-Key", "Last-Event-ID", "Cache-Control"],
        expose_headers=["Retry-After", "Content-Disposition", "Damaged-Matches"],
        max_age=7200,
    )


def worker_app() -> Litestar:
    """uvicorn calls this in each worker process, which gets its settings from the environment."""
    settings = Settings.from_environment()
    configure_logs(settings.log_level)
    app = create_app(settings)
    gc.freeze()  # or each full collection walks every module, while all matches wait
    gc.set_threshold(5000)  # with the default of 700, collecting is 7% of the cost of a move
    return app
