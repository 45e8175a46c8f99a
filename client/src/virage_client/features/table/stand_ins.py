"""Works out from a match's log which moves a bot made for a person, so that they are not told as that person's."""

from collections.abc import Sequence

from virage_client.api import Event
from virage_client.api.events import SeatEvent


class StandIns:
    def __init__(self, log: Sequence[Event]) -> None:
        self._changes = [(event.version, event.body) for event in log if isinstance(event.body, SeatEvent)]

    def at(self, version: int) -> set[int]:
        """The seats that a bot played at a version: their clock had just run out, or they were away or resigned."""
        seats = set()
        for changed_at, change in self._changes:
            if changed_at > version:
                break
            timed_out = change.type == "timed_out" and changed_at == version
            if timed_out or change.type in ("went_away", "resigned"):
                seats.add(change.seat)
            elif change.type == "came_back":
                seats.discard(change.seat)
        return seats
