"""The player's online matches as the device last saw them, to list while the server can't be reached."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from datetime import datetime

from virage_client.api import Match, MatchSummary
from virage_client.device.storage import Storage
from virage_engine import codec

KEY = "known_matches.v1"
MOST_KEPT = 100


@dataclass(frozen=True, slots=True)
class MatchListing:
    matches: list[MatchSummary] = field(default_factory=list)
    clock_offset: int = 0
    """How many seconds the server's clock is ahead of the device's."""


@dataclass(frozen=True, slots=True)
class _Stored:
    player_id: str
    listing: MatchListing


def clock_offset(server_time: str | None) -> int:
    """From a `server_time` that has just arrived."""
    return round(datetime.fromisoformat(server_time).timestamp() - time.time()) if server_time else 0


class KnownMatches:
    def __init__(self, storage: Storage, player_id: str) -> None:
        self._storage = storage
        self._player_id = player_id

    def read(self) -> MatchListing:
        try:
            stored: _Stored = codec.load(_Stored, self._storage.get(KEY))
        except codec.CodecError:
            return MatchListing()
        return stored.listing if stored.player_id == self._player_id else MatchListing()

    def write(self, matches: Sequence[MatchSummary], offset: int) -> None:
        stored = codec.dump(_Stored(self._player_id, MatchListing(list(matches[:MOST_KEPT]), offset)))
        if stored != self._storage.get(KEY):  # Each write redraws the other tabs.
            self._storage.set(KEY, stored)

    def update(self, match: Match) -> None:
        """Add, refresh or drop one match, as seen at its table."""
        known = self.read()
        others = [other for other in known.matches if other.id != match.id]
        listed = match.you is not None and not match.ended
        self.write([_summary(match), *others] if listed else others, known.clock_offset)


def _summary(match: Match) -> MatchSummary:
    dated = replace(match, updated_at=match.updated_at or match.server_time)
    return MatchSummary(**{each.name: getattr(dated, each.name) for each in fields(MatchSummary)})
