"""What the device knows of its server: whether it is private, its members' code, and its address for links."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from urllib.parse import quote, unquote

from virage_client.api.models import Server
from virage_client.device.listeners import Listeners
from virage_client.device.storage import Storage
from virage_engine import codec

KEY = "server-facts.v1"
LINK_KEY = "members-link.v1"
"""Where a browser's page leaves the end of the link that opened it."""
LONGEST_MEMBERS_CODE = 200
_CODE_IN_LINK = re.compile(r"[#&]members=([^&#\s]+)")


@dataclass(frozen=True, slots=True)
class _Kept:
    members_code: str | None = None
    public_url: str | None = None


def members_code_in(link: str) -> str | None:
    found = _CODE_IN_LINK.search(link)
    return unquote(found[1])[:LONGEST_MEMBERS_CODE] if found else None


class ServerFacts:
    def __init__(self, storage: Storage, key: Callable[[], str]) -> None:
        self._storage = storage
        self._key = key
        self.private = False
        """It is learnt anew at each start, from a link or from the server, so that it is never out of date."""
        self.changed: Listeners[None] = Listeners()
        storage.changed_elsewhere.add(self._take_pages_link)
        self._take_pages_link(LINK_KEY)

    @property
    def members_code(self) -> str | None:
        return self._read().members_code

    @property
    def public_url(self) -> str | None:
        return self._read().public_url

    def with_members_code(self, link: str) -> str:
        """The code goes after a `#`, which browsers send to no server, so that it reaches no proxy's log."""
        code = self.members_code
        return f"{link}{'&' if '#' in link else '#'}members={quote(code, safe='')}" if code else link

    def take_members_code(self, link: str) -> str:
        """Keep any code that a link or a route carries, and return the link without it."""
        if code := members_code_in(link):
            self.note_members_code(code)
        return _CODE_IN_LINK.sub("", link)

    def note_members_code(self, code: str | None) -> None:
        self._update(replace(self._read(), members_code=code), private=True)

    def note_private(self) -> None:
        self._update(self._read(), private=True)

    def note(self, server: Server) -> None:
        code = (server.members_code or self.members_code) if server.private else None
        self._update(_Kept(code, server.public_url), private=server.private)

    def _take_pages_link(self, key: str) -> None:
        if key == LINK_KEY and isinstance(link := self._storage.get(key), str):
            self._storage.remove(key)
            self.take_members_code(link)

    def _read(self) -> _Kept:
        try:
            kept: _Kept = codec.load(_Kept, self._storage.get(self._key()))
        except codec.CodecError:
            return _Kept()
        return kept

    def _update(self, kept: _Kept, *, private: bool) -> None:
        if (kept, private) == (self._read(), self.private):
            return
        self.private = private
        self._storage.set(self._key(), codec.dump(kept))
        self.changed.notify(None)
