"""Running the application under uvicorn."""

import os
import socket
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import uvicorn
from uvicorn.supervisors import Multiprocess

from virage_api.server.protocols import HttpProtocol, SocketProtocol
from virage_api.server.stalls import expose_stalls
from virage_api.settings import Settings

_OPEN_FILES = 65_536

PROTOCOL_OPTIONS: dict[str, Any] = {
    "http": HttpProtocol,
    "ws": SocketProtocol,
    # A frame is refused long before this. Up to here it is still read, so that it can be answered with a problem.
    "ws_max_size": 2 * 1024 * 1024,
    "ws_per_message_deflate": False,  # it would cost each socket tens of kilobytes, and each move its CPU
    "timeout_keep_alive": 130,  # longer than proxies keep an idle connection, so that they close it first
}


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
    expose_stalls(listener)
    listener.bind((host, port))
    return listener


def serve(
    app_factory: str,
    settings: Settings,
    listener: socket.socket,
    workers: int,
    trusted_proxies: Sequence[str],
    on_ready: Callable[[], None],
) -> None:
    """Run until a signal stops it. `app_factory` is as uvicorn takes it: `module:function`."""
    _allow_many_connections()
    settings.to_environment()
    config = uvicorn.Config(
        app_factory,
        factory=True,
        lifespan="on",
        workers=workers,
        backlog=4096,
        log_config=None,
        access_log=False,
        server_header=False,
        proxy_headers=bool(trusted_proxies),
        forwarded_allow_ips=list(trusted_proxies),
        timeout_graceful_shutdown=1,
        **PROTOCOL_OPTIONS,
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
