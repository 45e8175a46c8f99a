from typing import Annotated, Literal

from litestar import Controller, Response, get, head
from litestar.datastructures import State
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.types import Scope
from msgspec import Meta, Struct
from prometheus_client import CONTENT_TYPE_LATEST

from virage_api.domain.accounts.guards import token_optional
from virage_api.domain.system.watch import require_spare_files
from virage_api.lib import metrics
from virage_api.lib.caller import TokenScope
from virage_api.settings import Settings
from virage_api.storage.stores import Stores


class Health(Struct):
    status: Literal["ok"]


class Server(Struct):
    private: Annotated[
        bool, Meta(description="Signing up takes the members' code, and reading takes a token.")
    ]
    public_url: Annotated[
        str | None, Meta(description="The address to put in links, if the operator gave one.")
    ]
    members_code: Annotated[
        str | None,
        Meta(description="For links that invite others. Only a token of the scope `full` gets it."),
    ]


async def _require_ready(stores: Stores) -> None:
    require_spare_files()
    await stores.ping()


class HealthController(Controller):
    """Uptime monitors often ask with HEAD, so both checks take it."""

    tags = ("server",)

    @get("/health")
    async def get_health(self) -> Health:
        """Check that the process is up"""
        return Health("ok")

    @get("/ready")
    async def get_readiness(self, stores: NamedDependency[Stores]) -> Health:
        """Check that both stores answer"""
        await _require_ready(stores)
        return Health("ok")

    @head("/health", include_in_schema=False)
    async def head_health(self) -> None:
        return

    @head("/ready", include_in_schema=False)
    async def head_readiness(self, stores: NamedDependency[Stores]) -> None:
        await _require_ready(stores)


class ServerController(Controller):
    tags = ("server",)

    @get("/server", guards=[token_optional])
    async def get_server(self, state: State, scope: Scope) -> Server:
        """See whether the server is private"""
        settings: Settings = state.settings
        may_invite = (caller := scope["user"]) is not None and caller.scope is TokenScope.FULL
        code = settings.members_code
        return Server(code is not None, settings.public_url, code if may_invite else None)


class MetricsController(Controller):
    include_in_schema = False

    @get("/metrics")
    async def get_metrics(self, scope: Scope) -> Response[bytes]:
        # Litestar also routes `//metrics` here, which a proxy's rule may miss.
        if scope["raw_path"] != b"/metrics":
            raise NotFoundException
        return Response(metrics.report(), headers={"Content-Type": CONTENT_TYPE_LATEST})
