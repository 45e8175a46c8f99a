"""`virage serve`."""

import asyncio
import ipaddress
import re
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from virage_api.cli.flags import DatabaseUrl, DataDir, RedisUrl, fail
from virage_api.settings import DEFAULT_DATA_DIR, Settings

_EVERY_INTERFACE = "0.0.0.0"
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[^/?#@]+")


class LogLevel(StrEnum):
    DEBUG = "debug"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


def serve(
    host: Annotated[str, typer.Option(envvar="VIRAGE_HOST", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="VIRAGE_PORT", min=0, max=65535, help="0 picks a free one.")
    ] = 8000,
    lan: Annotated[
        bool,
        typer.Option("--lan", envvar="VIRAGE_LAN", help="Let phones on this network in, and show a QR code."),
    ] = False,
    data_dir: DataDir = DEFAULT_DATA_DIR,
    redis_url: RedisUrl = None,
    database_url: DatabaseUrl = None,
    workers: Annotated[
        int,
        typer.Option(envvar="VIRAGE_WORKERS", min=1, max=64, help="Processes. More than one needs Redis."),
    ] = 1,
    no_rate_limit: Annotated[
        bool, typer.Option("--no-rate-limit", envvar="VIRAGE_NO_RATE_LIMIT", help="For tests and benchmarks.")
    ] = False,
    cors_origins: Annotated[
        str,
        typer.Option(
            envvar="VIRAGE_CORS_ORIGINS", help="Origins that may call the API, with commas, or `none`."
        ),
    ] = "*",
    trusted_proxies: Annotated[
        str,
        typer.Option(
            envvar="VIRAGE_TRUSTED_PROXIES", help="Addresses or networks whose X-Forwarded-For is believed."
        ),
    ] = "",
    log_level: Annotated[
        LogLevel, typer.Option(envvar="VIRAGE_LOG_LEVEL", help="`debug` logs every request.")
    ] = LogLevel.INFO,
) -> None:
    """Serve the app and the API."""
    from virage_api.server import run

    if workers > 1 and not redis_url:
        raise typer.BadParameter("More than one process needs --redis-url.", param_hint="--workers")
    proxies = _networks(trusted_proxies)
    origins = () if cors_origins == "none" else tuple(map(_origin, _listed(cors_origins)))
    settings = Settings(data_dir, redis_url, database_url, not no_rate_limit, origins, log_level.value)
    host = _EVERY_INTERFACE if lan and host == "127.0.0.1" else host
    try:
        listener = run.bind(host, port)
    except OSError as error:
        fail(f"Can't listen on {host}, port {port}: {error.strerror}. Try another --port or --host.")
    _check_set_up(settings)
    welcome = partial(_welcome, host, listener.getsockname()[1], lan)
    run.serve("virage_api.app:worker_app", settings, listener, workers, proxies, welcome)


def _listed(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _origin(text: str) -> str:
    """As a browser sends it: in lower case, and with no port that its scheme implies."""
    origin = text.rstrip("/").lower()
    if origin != "*" and not _ORIGIN.fullmatch(origin):
        raise typer.BadParameter(
            f"{text} is not an origin, such as https://game.example.com.", param_hint="--cors-origins"
        )
    return origin.removesuffix({"http": ":80", "https": ":443"}.get(origin.partition(":")[0], ""))


def _networks(text: str) -> list[str]:
    try:
        return [str(ipaddress.ip_network(network, strict=False)) for network in _listed(text)]
    except ValueError as error:
        raise typer.BadParameter(f"{error}.", param_hint="--trusted-proxies") from None


def _check_set_up(settings: Settings) -> None:
    """Meet every fault of the set-up here, where it can be told in a sentence."""
    from virage_api.storage.stores import StartError, opened
    from virage_api.web.site import AssemblyError, build_site

    async def try_stores() -> None:
        async with opened(settings) as stores:
            await stores.check_pairing()

    try:
        asyncio.run(try_stores())
        build_site(settings.cache_dir)
    except (StartError, AssemblyError) as error:
        fail(str(error))


def _welcome(host: str, port: int, lan: bool) -> None:
    here = "127.0.0.1" if host == _EVERY_INTERFACE else f"[{host}]" if ":" in host else host
    typer.echo(f"Virage is at http://{here}:{port}/ and its API reference at http://{here}:{port}/api/docs")
    if not lan:
        return
    import segno

    from virage_api.cli.lan import lan_addresses

    links = [
        f"http://{address}:{port}/" for address in (lan_addresses() if host == _EVERY_INTERFACE else [here])
    ]
    if not links:
        typer.echo("This machine is on no network, so no phone can reach it.")
        return
    typer.echo(f"On a phone on the same network, open {' or '.join(links)} or scan this:")
    segno.make_qr(links[0]).terminal(compact=True, border=2)
    typer.echo("Open that address here too: invite links carry the address that the host used.")
