"""`virage serve`."""

import asyncio
import ipaddress
import re
from contextlib import suppress
from functools import partial
from typing import Annotated
from urllib.parse import quote, urlsplit

import typer

from virage_api.cli.flags import DatabaseUrl, DataDir, PublicUrl, RedisUrl, fail
from virage_api.cli.typed_values import unquoted
from virage_api.settings import DEFAULT_DATA_DIR, DEFAULT_SIGN_UPS_AN_HOUR, MAX_MEMBERS_CODE, Settings

_EVERY_INTERFACE = "0.0.0.0"
_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://[^/?#@]+")
_DEFAULT_PORT = 8000
_SAFE_CODE_LENGTH = 8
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
    public_url: PublicUrl = None,
    members_code: Annotated[
        str | None,
        typer.Option(
            envvar="VIRAGE_MEMBERS_CODE",
            metavar="CODE",
            help="Make the server private: signing up takes this code, and reading takes a token.",
        ),
    ] = None,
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
        members_code=None if members_code is None else _members_code(members_code),
        public_url=public_url,
    )
    host, port = _address(host, port)
    host = _EVERY_INTERFACE if lan and host == "127.0.0.1" else host
    try:
        listener = run.bind(host, port)
    except OSError as error:
        fail(f"Can't listen on {host}, port {port}: {error.strerror}. Try another --port or --host.")
    here, on_the_network = _addresses(host, listener.getsockname()[1], lan)
    sites = [public_url] if public_url else on_the_network
    _check_set_up(settings, sites[0] if sites else here)
    welcome = partial(_welcome, settings, here, sites, lan)
    run.serve("virage_api.app:worker_app", settings, listener, workers, proxies, welcome)


def _members_code(text: str) -> str:
    """No message quotes it. An empty one is refused, as it would leave open a server that was meant to be private."""
    from virage_api.domain.accounts.membership import read_members_code

    code = " ".join(unquoted(text).lstrip("\ufeff").split())
    length = len(read_members_code(code))
    if not (length and code.isprintable() and len(code) <= MAX_MEMBERS_CODE):
        raise typer.BadParameter(
            f"Give 1 to {MAX_MEMBERS_CODE} printable characters, with some letters or digits.",
            param_hint="--members-code",
        )
    if length < _SAFE_CODE_LENGTH:
        typer.echo(
            f"A members' code of under {_SAFE_CODE_LENGTH} letters and digits is easy to guess.", err=True
        )
    return code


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


def _check_set_up(settings: Settings, site: str) -> None:
    """Meet every fault of the set-up here, where it can be told in a sentence. Also store the site's address."""
    from virage_api.domain.system.site_address import store_site_address
    from virage_api.lib.problems import StoreUnavailableError
    from virage_api.storage.stores import StartError, opened
    from virage_api.web.site import AssemblyError, build_site

    async def try_stores() -> None:
        async with opened(settings) as stores:
            await stores.check_pairing()
            with suppress(
                StoreUnavailableError
            ):  # a server starts on a full store too, and says so at `/ready`
                await store_site_address(stores.live, site)

    try:
        asyncio.run(try_stores())
        build_site(settings.cache_dir)
    except (StartError, AssemblyError) as error:
        fail(str(error))


def _addresses(host: str, port: int, lan: bool) -> tuple[str, list[str]]:
    """The server's address on this machine, and with `lan` those on its network."""
    from virage_api.cli.lan import lan_addresses

    here = "127.0.0.1" if host == _EVERY_INTERFACE else f"[{host}]" if ":" in host else host
    others = (lan_addresses() if host == _EVERY_INTERFACE else [here]) if lan else []
    return f"http://{here}:{port}", [f"http://{other}:{port}" for other in others]


def _welcome(settings: Settings, here: str, sites: list[str], lan: bool) -> None:
    """`sites` are the addresses to give to others, if there are any."""
    code = settings.members_code
    # After the `#`, the code reaches no proxy's log and no chat's preview.
    fragment = f"#members={quote(code, safe='')}" if code else ""
    links = [f"{site}/{fragment}" for site in sites or [here]]
    typer.echo(f"Virage is at {here}/ and its API reference at {here}/api/docs")
    if code:
        typer.echo(f"This server is private. Members join with this link: {links[0]}")
    elif settings.public_url:
        typer.echo(f"Players open {links[0]}")
    if not lan:
        return
    if not sites:
        typer.echo("This machine is on no network, so no phone can reach it.")
        return
    import segno

    typer.echo(f"On a phone on the same network, open {' or '.join(links)} or scan this:")
    segno.make_qr(links[0]).terminal(compact=True, border=2)
    if not settings.public_url:
        typer.echo("Open that address here too: invite links carry the address that the host used.")
