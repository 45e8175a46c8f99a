"""Decides what `OfferCard` offers. It asks nothing of the server, so that a card never appears under a finger."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal, TypeAlias

from virage_client.device import Device
from virage_client.device.known_matches import KnownMatches
from virage_client.device.notifications import NotificationState
from virage_engine import codec

KEY = "offers.v1"
DAY = 86_400
MOST_DISMISSALS = 2

Moment: TypeAlias = Literal["home", "result", "waiting"]
Offer: TypeAlias = Literal["save", "notify", "install"]


@dataclass(frozen=True, slots=True)
class _Stored:
    saved_player: str | None = None
    """The id of the player, once they are known to have a passkey or a recovery code."""
    dismissals: dict[str, list[int]] = field(default_factory=dict)
    """When each offer was turned down, in seconds since 1970."""


class Offers:
    def __init__(self, device: Device) -> None:
        self._device = device

    def choose(self, moment: Moment, now: float) -> Offer | None:
        """Turning an offer down silences all of them for a day, and that one for a week, then for good."""
        dismissals = self._read().dismissals
        if any(now - at < DAY for times in dismissals.values() for at in times):
            return None
        for offer in self._useful(moment):
            times = dismissals.get(offer, [])
            if len(times) < MOST_DISMISSALS and all(now - at >= 7 * DAY for at in times):
                return offer
        return None

    def dismiss(self, offer: Offer, now: float) -> None:
        dismissals = self._read().dismissals
        self._write(dismissals=dismissals | {offer: [*dismissals.get(offer, []), int(now)]})

    def stop_offering(self, offer: Offer) -> None:
        self._write(dismissals=self._read().dismissals | {offer: [0] * MOST_DISMISSALS})

    def note_saved(self) -> None:
        if player := self._device.identity:
            self._write(saved_player=player.id)

    def _useful(self, moment: Moment) -> list[Offer]:
        """The most pressing first."""
        player = self._device.identity
        if player is None or (moment == "home" and not self._plays_with_people(player.id)):
            return []
        offers: list[Offer] = []
        state = self._device.notifications.state
        if moment != "result" and state is NotificationState.OFF:
            offers.append("notify")
        if moment != "result" and state is NotificationState.NEEDS_INSTALLING:
            offers.append("install")
        if moment != "waiting" and self._read().saved_player != player.id:
            offers.append("save")
        return offers

    def _plays_with_people(self, player_id: str) -> bool:
        matches = KnownMatches(self._device.storage, player_id).read().matches
        return any(seat.player_id not in (None, player_id) for match in matches for seat in match.seats)

    def _read(self) -> _Stored:
        try:
            stored: _Stored = codec.load(_Stored, self._device.storage.get(KEY))
        except codec.CodecError:
            return _Stored()
        return stored

    def _write(self, **changes: Any) -> None:
        self._device.storage.set(KEY, codec.dump(replace(self._read(), **changes)))
