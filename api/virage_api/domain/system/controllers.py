from typing import Literal

from litestar import Controller, Response, get, head
from litestar.di import NamedDependency
from litestar.exceptions import NotFoundException
from litestar.types import Scope
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST

from virage_api.domain.system.watch import require_spare_files
from virage_api.lib import metrics
from virage_api.storage.stores import Stores


class Health(Struct):
    status: Literal["ok"]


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


class MetricsController(Controller):
    include_in_schema = False

    @get("/metrics")
    async def get_metrics(self, scope: Scope) -> Response[bytes]:
        # Litestar also routes `//metrics` here, which a proxy's rule may miss.
        if scope["raw_path"] != b"/metrics":
            raise NotFoundException
        return Response(metrics.report(), headers={"Content-Type": CONTENT_TYPE_LATEST})
