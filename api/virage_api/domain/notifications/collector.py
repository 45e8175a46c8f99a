"""From the live store to the outbox.

The write that stores a move also marks its match as having news. That mark is all that a notification costs the
move. It is cleared only once the outbox has the calls, so none is lost if a process dies in between.
"""

import asyncio

from virage_api.domain.failures import log_sweep_failure
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.notifications.calls import Call, Kind, calls_of, warning_at
from virage_api.domain.notifications.outbox import PushOutbox
from virage_api.lib.clock import MINUTE, SECOND
from virage_api.lib.presence import Presence
from virage_api.storage.live.store import ANY_VERSION, LiveStore

_SWEEP_SECONDS = 0.5
_MOST_A_SWEEP = 200
_RETRY_MS = 5 * SECOND
_LOOK_AGAIN_MS = 3 * SECOND
SEEN_MS = 2 * MINUTE
"""A player who stays at the table for this long has seen the news. For less, it may be a connection that has died."""


class Collector:
    def __init__(
        self, matches: MatchRepository, store: LiveStore, outbox: PushOutbox, presence: Presence
    ) -> None:
        self._matches = matches
        self._store = store
        self._outbox = outbox
        self._presence = presence

    async def run(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            try:
                while await self.sweep() == _MOST_A_SWEEP:
                    pass
            except Exception as error:
                log_sweep_failure(error)

    async def sweep(self) -> int:
        """Returns how many matches it looked at."""
        now = self._matches.clock()
        claimed = await self._store.claim_news(now, now + _RETRY_MS, _MOST_A_SWEEP)
        if not claimed:
            return 0
        snapshots = await self._matches.several(claimed)
        wanted = [call for snapshot in snapshots for call in calls_of(snapshot, now)]
        subscribed = await self._outbox.subscribed({call.player_id for call in wanted}) if wanted else set()
        calls = [call for call in wanted if call.player_id in subscribed]
        at_table = [call for call in calls if await self._presence.is_at_table(call.player_id, call.match_id)]
        if to_send := [call for call in calls if call not in at_table]:
            await self._outbox.add(to_send)

        settled = {
            snapshot.match.id: (snapshot.match.version, _next_look(snapshot, at_table, now))
            for snapshot in snapshots
        }
        await asyncio.gather(
            *(
                self._store.settle_news(match_id, *settled.get(match_id, (ANY_VERSION, None)))
                for match_id in claimed
            )
        )
        return len(claimed)


def _next_look(snapshot: Snapshot, at_table: list[Call], now: int) -> int | None:
    match, warning = snapshot.match, warning_at(snapshot)
    times = [warning] if warning is not None and warning > now else []
    for call in at_table:
        since = warning if call.kind is Kind.DEADLINE and warning else match.updated_at
        if call.match_id == match.id and now < since + SEEN_MS:
            times.append(now + _LOOK_AGAIN_MS)
    return min(times, default=None)
