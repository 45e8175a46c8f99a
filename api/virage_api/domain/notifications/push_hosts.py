"""Where notifications may be posted. An endpoint is a user's text, and could name anything on the server's network."""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple, Self
from urllib.parse import urlsplit

import httpx

_BROWSERS_SERVICES = (
    "fcm.googleapis.com:443",  # Chrome, and most browsers that are built on it
    "jmt17.google.com:443",  # Chromium
    "*.push.services.mozilla.com:443",
    "*.push.apple.com:443",
    "*.notify.windows.com:443",
)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_PORTS = {"http": 80, "https": 443}
_HOST = re.compile(r"[a-z0-9_.:-]+")
_PRINTABLE = re.compile(r"[!-~]+")


class PushHost(NamedTuple):
    name: str
    """It may start with `*.`."""
    port: int | None
    """None for any."""
    plain_http: bool

    @classmethod
    def read(cls, text: str) -> Self:
        """From a name, a name and a port, or an address. Raises `ValueError`."""
        address = urlsplit(text if "//" in text else f"//{text}")
        name = address.hostname or ""
        if not _HOST.fullmatch(name.removeprefix("*.")) or address.scheme not in ("", *_PORTS):
            raise ValueError(text)
        plain_http = address.scheme == "http" or (not address.scheme and name in _LOOPBACK)
        return cls(name, address.port or _PORTS.get(address.scheme), plain_http)

    def serves(self, scheme: str, name: str, port: int) -> bool:
        return (
            (scheme == "https" or self.plain_http)
            and self.port in (None, port)
            and fnmatchcase(name, self.name)
        )


class PushHosts:
    def __init__(self, listed: Sequence[str] = ()) -> None:
        self._hosts = [PushHost.read(text) for text in (*_BROWSERS_SERVICES, *listed)]

    def allow(self, endpoint: str) -> bool:
        """It is read by the parser that would send to it, so that the two can't disagree."""
        if not _PRINTABLE.fullmatch(endpoint):
            return False
        try:
            url = httpx.URL(endpoint)
        except (httpx.InvalidURL, ValueError):
            return False
        name = url.raw_host.decode()
        if url.userinfo or url.scheme not in _PORTS or not _HOST.fullmatch(name):
            return False
        port = _PORTS[url.scheme] if url.port is None else url.port
        return 0 < port < 2**16 and any(host.serves(url.scheme, name, port) for host in self._hosts)
