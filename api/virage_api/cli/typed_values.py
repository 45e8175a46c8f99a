"""Reading settings as people type them, and keeping passwords out of the messages that quote them."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import typer
from typer.core import TyperGroup

_QUOTED = re.compile(r"""(["'])(.*)\1""", re.DOTALL)
_HOST_NAME = re.compile(r"[a-z0-9_.-]{1,253}|[0-9a-f:]+")
_USUAL_PORTS = {"http": 80, "https": 443}
_SECRET = re.compile(r"(?<=:/)(/?).*(?=@)|(?<=password=).*", re.IGNORECASE)


def unquoted(text: str) -> str:
    """Docker's `--env-file` and Windows' `set` keep quotes and spaces, and a file from Windows ends lines with CR."""
    quoted = _QUOTED.fullmatch(text.strip())
    return (quoted[2] if quoted else text).strip()


def read_path(text: str | Path) -> Path:
    """One that exists as it was typed is taken so. No shell expands a `~` in a variable or after `--flag=`."""
    if os.path.exists(text):  # noqa: PTH110 - Path.exists raises for a folder that is closed to us
        return Path(text)
    if "://" in str(text):
        raise typer.BadParameter("Give a path. A store's URL goes after --redis-url or --database-url.")
    return Path(os.path.expanduser(os.path.expandvars(unquoted(str(text)))))  # noqa: PTH111 - nor does this raise


def read_public_url(text: str) -> str:
    """An origin. With no scheme, HTTPS is assumed, except with a port: the app reads a typed address so too."""
    address = unquoted(text)
    malformed = typer.BadParameter(
        "Give an address such as https://club.example.com or http://192.168.1.20:8000."
    )
    try:
        parts = urlsplit(address if "://" in address else f"//{address}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        raise malformed from None
    scheme = parts.scheme or ("https" if port in (None, _USUAL_PORTS["https"]) else "http")
    if scheme not in _USUAL_PORTS or "@" in parts.netloc or not _HOST_NAME.fullmatch(host):
        raise malformed
    if parts.path.strip("/"):
        raise typer.BadParameter(
            "Virage needs a host name to itself: give the address with no path after it."
        )
    origin = f"{scheme}://[{host}]" if ":" in host else f"{scheme}://{host}"
    return origin if port in (None, _USUAL_PORTS[scheme]) else f"{origin}:{port}"


class Commands(TyperGroup):
    """Tidies every command's variables, and its complaints about a URL that was put in the wrong place."""

    def invoke(self, ctx: Any) -> Any:
        for name, value in os.environ.items():
            if name.startswith("VIRAGE_") and not name.endswith("_DIR"):
                os.environ[name] = unquoted(value)
        try:
            return super().invoke(ctx)
        except typer.TyperException as error:
            error.message = _SECRET.sub(r"\1***", error.message)
            raise
