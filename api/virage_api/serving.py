"""Running the application under uvicorn."""

import gc
import os
import socket
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec
import uvicorn
from uvicorn.supervisors import Multiprocess

from virage_api.http.connection import Connection
from virage_api.lean import without_extras
from virage_api.logs import configure_logs
from virage_api.settings import Settings

_SETTINGS = "VIRAGE_WORKER_SETTINGS"
_OPEN_FILES = 65_536


def worker_app() -> Any:
    """Each worker process builds its own application, from the settings that `serve` left in the environment."""
    settings = msgspec.json.decode(os.environ[_SETTINGS], type=Settings, dec_hook=lambda _, text: Path(text))
    configure_logs(settings.log_level)
    with without_extras():
        from virage_api.app import create_app

        if settings.redis_url:
            import_module("virage_api.live.redis_store")
        app = create_app(settings)
    gc.freeze()  # or each full collection walks every module, while all tables wait
    return app


class _Server(uvicorn.Server):
    on_ready: Callable[[], None]

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_ready()


def bind(host: str, port: int) -> socket.socket:
    """Take the port before anything slow, but refuse connections until the application is up."""
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, proto=socket.IPPROTO_TCP)
    if os.name == "posix":  # on Windows this would let two servers share a port
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    listener.bind((host, port))
    listener.set_inheritable(True)
    return listener


def serve(
    settings: Settings,
    listener: socket.socket,
    workers: int,
    trusted_proxies: Sequence[str],
    on_ready: Callable[[], None],
) -> None:
    """Until a signal stops it."""
    _allow_many_connections()
    os.environ[_SETTINGS] = msgspec.json.encode(settings, enc_hook=str).decode()
    config = uvicorn.Config(
        f"{__name__}:worker_app",
        factory=True,
        http=Connection,
        ws="none",
        lifespan="on",
        workers=workers,
        backlog=4096,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=list(trusted_proxies),
        timeout_keep_alive=130,  # longer than proxies keep an idle connection, so that they close it first
        timeout_graceful_shutdown=1,
    )
    if workers == 1:
        server = _Server(config)
        server.on_ready = on_ready
        with suppress(KeyboardInterrupt):
            server.run([listener])
        return
    with tempfile.TemporaryDirectory() as shared_metrics:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = shared_metrics
        on_ready()
        Multiprocess(config, sockets=[listener]).run()


def _allow_many_connections() -> None:
    with suppress(ImportError, ValueError, OSError):  # Windows has no such limit
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
