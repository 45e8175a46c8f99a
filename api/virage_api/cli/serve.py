"""`virage serve`."""

import asyncio
import ipaddress
import re
from functools import partial
from typing import Annotated
from urllib.parse import urlsplit

import typer

from virage_api.cli.flags import DatabaseUrl, DataDir, RedisUrl, fail
from virage_api.cli.typed_values import unquoted
from virage_api.settings import DEFAULT_DATA_DIR, DEFAULT_SIGN_UPS_AN_HOUR, Settings

_EVERY_INTERFACE = "0.0.0.0"
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[^/?#@]+")
_DEFAULT_PORT = 8000
_LOG_LEVELS = ("debug", "info", "warning", "error")
_OTHER_LEVEL_NAMES = {"trace": "debug", "warn": "warning", "critical": "error", "fatal": "error"}


def serve(
    host: Annotated[str, typer.Option(envvar="VIRAGE_HOST", help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="VIRAGE_PORT", min=0, max=65535, help="0 picks a free one.")
    ] = _DEFAULT_PORT,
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
    sign_ups_an_hour: Annotated[
        int,
        typer.Option(
            envvar="VIRAGE_SIGN_UPS_AN_HOUR", min=1, max=1_000_000, help="New players from one address."
        ),
    ] = DEFAULT_SIGN_UPS_AN_HOUR,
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
    push_hosts: Annotated[
        str,
        typer.Option(envvar="VIRAGE_PUSH_HOSTS", help="Push services to post to, beside the browsers' own."),
    ] = "",
    log_level: Annotated[
        str,
        typer.Option(
            envvar="VIRAGE_LOG_LEVEL", help=f"{', '.join(_LOG_LEVELS)}. `debug` logs every request."
        ),
    ] = "info",
) -> None:
    """Serve the app and the API."""
    from virage_api.server import run

    if workers > 1 and not redis_url:
        raise typer.BadParameter("More than one process needs --redis-url.", param_hint="--workers")
    proxies = _networks(trusted_proxies)
    origins = () if unquoted(cors_origins).lower() == "none" else tuple(map(_origin, _listed(cors_origins)))
    settings = Settings(
        data_dir,
        redis_url,
        database_url,
        not no_rate_limit,
        origins,
        _level(log_level),
        sign_ups_an_hour=sign_ups_an_hour,
        push_hosts=tuple(map(_push_host, _listed(push_hosts))),
    )
    host, port = _address(host, port)
    host = _EVERY_INTERFACE if lan and host == "127.0.0.1" else host
    try:
        listener = run.bind(host, port)
    except OSError as error:
        fail(f"Can't listen on {host}, port {port}: {error.strerror}. Try another --port or --host.")
    _check_set_up(settings)
    welcome = partial(_welcome, host, listener.getsockname()[1], lan)
    run.serve("virage_api.app:worker_app", settings, listener, workers, proxies, welcome)


def _level(text: str) -> str:
    name = unquoted(text).lower()
    if (level := _OTHER_LEVEL_NAMES.get(name, name)) not in _LOG_LEVELS:
        raise typer.BadParameter(f"{text} is not one of {', '.join(_LOG_LEVELS)}.", param_hint="--log-level")
    return level


def _address(text: str, port: int) -> tuple[str, int]:
    """`text` may be a whole address, such as the one that the server prints."""
    host = unquoted(text)
    if "/" not in host and "[" not in host and host.count(":") != 1:
        return host, port
    try:
        address = urlsplit(host if "//" in host else f"//{host}")
        given_port = address.port
    except ValueError:
        raise typer.BadParameter("Give a name or an address, such as 0.0.0.0.", param_hint="--host") from None
    if given_port is not None and port not in (given_port, _DEFAULT_PORT):
        raise typer.BadParameter(f"It has port {given_port}, and --port is {port}.", param_hint="--host")
    return address.hostname or _EVERY_INTERFACE, port if given_port is None else given_port


def _listed(text: str) -> list[str]:
    """Parted by commas, semicolons or spaces, or written as a JSON list."""
    if "@" in text:  # a message about one item could quote a piece of a password
        raise typer.BadParameter("A list of origins, proxies or hosts takes no user or password.")
    items = re.findall(r"""[^\s,;"']+""", text)
    return [item for item in items if item.strip("[]")]


def _origin(text: str) -> str:
    """As a browser sends it: in lower case, and with no port that its scheme implies."""
    origin = text.rstrip("/").lower()
    if origin != "*" and not _ORIGIN.fullmatch(origin):
        raise typer.BadParameter(
            f"{text} is not an origin, such as https://game.example.com.", param_hint="--cors-origins"
        )
    return origin.removesuffix({"http": ":80", "https": ":443"}.get(origin.partition(":")[0], ""))


def _push_host(text: str) -> str:
    from virage_api.domain.notifications.push_hosts import PushHost

    try:
        PushHost.read(text)
    except ValueError:
        raise typer.BadParameter(
            f"{text} is not a host, such as push.example.com.", param_hint="--push-hosts"
        ) from None
    return text


def _networks(text: str) -> list[str]:
    try:
        return [str(ipaddress.ip_network(network.strip("[]"), strict=False)) for network in _listed(text)]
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
