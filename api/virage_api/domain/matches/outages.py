"""Our own outage costs no player a turn: a clock stands still while no server can store a move."""

from collections.abc import Sequence

from msgspec.structs import replace

from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import StoredMatch
from virage_api.lib.clock import SECOND
from virage_api.storage.live.store import Outage

RECONNECT_MS = 30 * SECOND


def with_time_given_back(snapshot: Snapshot, outages: Sequence[Outage]) -> StoredMatch | None:
    """For a match that is due: the same with a later deadline, or None if no outage took any of its time."""
    match, deadline = snapshot.match, snapshot.deadline
    if deadline is None:  # it would be abandoned, and any new version restarts its idle days
        return replace(match) if any(began <= snapshot.due <= ended for began, ended in outages) else None
    clock_ms = deadline - match.asked_at
    counted_until = since = max(match.asked_at, match.outages_counted_until)
    for began, ended in outages:
        if ended > since and began < deadline:
            deadline += ended - max(began, since)
            counted_until = ended
    if counted_until == since:
        return None
    if match.outages_counted_until < match.asked_at:
        # Time to reconnect, but only once in a decision, or restarts could put it off for ever.
        deadline = max(deadline, counted_until + min(clock_ms, RECONNECT_MS))
    return replace(match, asked_at=deadline - clock_ms, outages_counted_until=counted_until)
