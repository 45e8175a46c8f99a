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
    return _with_later_time_limit(snapshot.match, outages) or _with_later_clock(snapshot, outages)


def _with_later_time_limit(match: StoredMatch, outages: Sequence[Outage]) -> StoredMatch | None:
    if match.time_limit is None:
        return None
    since = max(match.created_at, match.time_limit_moved_until)
    limit, counted_until = _moved_back(match.time_limit, since, outages)
    return (
        None
        if counted_until == since
        else replace(match, time_limit=limit, time_limit_moved_until=counted_until)
    )


def _moved_back(deadline: int, since: int, outages: Sequence[Outage]) -> tuple[int, int]:
    """The deadline with the time of each outage since then added, and the end of the last one that was."""
    counted_until = since
    for began, ended in outages:
        if ended > since and began < deadline:
            deadline += ended - max(began, since)
            counted_until = ended
    return deadline, counted_until


def _with_later_clock(snapshot: Snapshot, outages: Sequence[Outage]) -> StoredMatch | None:
    match, deadline = snapshot.match, snapshot.end_of_clock
    if deadline is None:  # it would be abandoned, and any new version restarts its idle days
        return replace(match) if any(began <= snapshot.due <= ended for began, ended in outages) else None
    clock_ms = deadline - match.asked_at
    since = max(match.asked_at, match.outages_counted_until)
    deadline, counted_until = _moved_back(deadline, since, outages)
    if counted_until == since:
        return None
    if match.outages_counted_until < match.asked_at:
        # Time to reconnect, but only once in a decision, or restarts could put it off for ever.
        deadline = max(deadline, counted_until + min(clock_ms, RECONNECT_MS))
    return replace(match, asked_at=deadline - clock_ms, outages_counted_until=counted_until)
