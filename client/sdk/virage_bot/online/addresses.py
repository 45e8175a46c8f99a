"""Reads a server's address and an invitation, as they are typed or pasted."""

import ipaddress
import re
from dataclasses import dataclass
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit

from virage_bot.typed_values import unquoted

_LONGEST = 2000
_INVITATION = re.compile(r"/(join|enter)/([^/]+)/?$")
_API = re.compile(r"/api/v1/?$")


@dataclass(frozen=True, slots=True)
class Address:
    """What a link says. A bare code has no `server`."""

    server: str | None = None
    code: str | None = None
    kind: str | None = None
    """`join` for a table and `enter` for a competition."""
    members_code: str | None = None


def read_server(typed: str) -> Address:
    """The server's own address, or any invitation's link to it."""
    link = _split(typed)
    invitation = _INVITATION.search(link.path)
    path = link.path[: invitation.start()] if invitation else _API.sub("", link.path)
    netloc = link.netloc.lower().removesuffix(":443" if link.scheme == "https" else ":80")
    return Address(
        f"{link.scheme}://{netloc}{path.rstrip('/')}",
        unquote(invitation[2]) if invitation else None,
        invitation[1] if invitation else None,
        parse_qs(link.fragment).get("members", [None])[0],
    )


def read_invitation(typed: str) -> Address:
    address = read_server(typed) if "/" in typed else Address(code=unquoted(typed))
    if not address.code:
        raise ValueError("give a code, or a link that has /join/CODE or /enter/CODE.")
    return address


def _split(typed: str) -> SplitResult:
    text = unquoted(typed).strip("<>")
    try:
        if "://" not in text:
            text = f"{'http' if _is_local(urlsplit(f'//{text}')) else 'https'}://{text}"
        link = urlsplit(text)
        sound = (
            link.scheme in ("http", "https") and link.hostname and link.port != 0 and "@" not in link.netloc
        )
    except ValueError:
        sound = False
    if not sound or len(text) > _LONGEST or not text.isprintable() or " " in link.netloc:
        raise ValueError("give an address such as https://virage.example.org or http://192.168.1.20:8000.")
    return link


def _is_local(link: SplitResult) -> bool:
    """Whether it names a computer that would have no certificate."""
    host = link.hostname or ""
    try:
        return ipaddress.ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith(".local")
