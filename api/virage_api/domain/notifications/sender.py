"""From the outbox to the push services. A message is written as it is sent, and dropped if it no longer holds."""

import asyncio
from http import HTTPStatus

import msgspec
import structlog

from virage_api.domain.failures import log_job_failure, log_sweep_failure
from virage_api.domain.matches.reader import MatchReader
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.notifications.calls import Call, Kind, calls_of
from virage_api.domain.notifications.messages import message_for
from virage_api.domain.notifications.outbox import Push, PushOutbox
from virage_api.domain.notifications.push_hosts import PushHosts
from virage_api.domain.notifications.web_push import Answer, WebPush
from virage_api.lib import metrics
from virage_api.lib.clock import DAY, HOUR, MINUTE, SECOND
from virage_api.lib.logs import is_news
from virage_api.lib.presence import Presence

MOST_FAILURES = 12
"""The pause doubles after each, so these take about six hours."""
FIRST_RETRY_MS = 5 * SECOND
_SWEEP_SECONDS = 1
_MOST_AT_ONCE = 50
_DEFAULT_PAUSE_MS = MINUTE
_LONGEST_PAUSE_MS = DAY
_LIFETIME_MS = 7 * DAY

log = structlog.get_logger()


class Sender:
    def __init__(
        self,
        outbox: PushOutbox,
        web_push: WebPush,
        hosts: PushHosts,
        matches: MatchRepository,
        reader: MatchReader,
        presence: Presence,
    ) -> None:
        self._outbox = outbox
        self._web_push = web_push
        self._hosts = hosts
        self._matches = matches
        self._reader = reader
        self._presence = presence
        self.sending: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        next_purge = self._matches.clock() + MINUTE
        try:
            while True:
                if self.sending:
                    await asyncio.wait(
                        self.sending, timeout=_SWEEP_SECONDS, return_when=asyncio.FIRST_COMPLETED
                    )
                else:
                    await asyncio.sleep(_SWEEP_SECONDS)
                try:
                    await self._start_what_is_due()
                    if self._matches.clock() > next_purge:
                        await self._outbox.purge()
                        next_purge = self._matches.clock() + HOUR
                except Exception as error:
                    log_sweep_failure(error)
        finally:
            for task in self.sending:
                task.cancel()
            await asyncio.gather(*self.sending, return_exceptions=True)
            await self._web_push.close()

    async def _start_what_is_due(self) -> None:
        if room := _MOST_AT_ONCE - len(self.sending):
            for push in await self._outbox.claim(room):
                task = asyncio.create_task(self._send_or_log(push))
                self.sending.add(task)
                task.add_done_callback(self.sending.discard)

    async def _send_or_log(self, push: Push) -> None:
        try:
            await self._send(push)
        except Exception as error:
            log_job_failure(error, "push", push.call.match_id)

    async def _send(self, push: Push) -> None:
        call, device = push.call, push.device
        snapshot, now = await self._matches.find(call.match_id), self._matches.clock()
        # The hosts are checked again, since `--push-hosts` may have changed.
        if not (
            snapshot and self._hosts.allow(device.endpoint) and await self._is_wanted(call, snapshot, now)
        ):
            await self._outbox.finish(push)
            return
        turns = await self._reader.turns(call.player_id)
        message = message_for(call, snapshot, device.language, len(turns.items), now)
        lifetime_ms = max(0, snapshot.deadline - now) if snapshot.deadline else _LIFETIME_MS
        answer = await self._web_push.post(
            device, msgspec.json.encode(message), call.match_id, lifetime_ms // SECOND
        )
        metrics.PUSHES.labels(await self._record(push, answer)).inc()

    async def _is_wanted(self, call: Call, snapshot: Snapshot, now: int) -> bool:
        holds = call.kind is Kind.ENDED or call in calls_of(snapshot, now)
        return holds and not await self._presence.is_at_table(call.player_id, call.match_id)

    async def _record(self, push: Push, answer: Answer) -> str:
        """Returns the outcome's name."""
        status = answer.status
        if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
            await self._outbox.forget(push.device)
            return "gone"
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            asked_ms = (
                _DEFAULT_PAUSE_MS
                if answer.retry_after_seconds is None
                else answer.retry_after_seconds * SECOND
            )
            await self._outbox.pause(push, int(min(max(asked_ms, SECOND), _LONGEST_PAUSE_MS)))
            return "paused"
        if (status == 0 or status >= HTTPStatus.INTERNAL_SERVER_ERROR) and push.failures < MOST_FAILURES:
            await self._outbox.retry(push, FIRST_RETRY_MS * 2**push.failures)
            return "failed"
        await self._outbox.finish(push)
        if HTTPStatus.OK <= status < HTTPStatus.MULTIPLE_CHOICES:
            return "sent"
        if is_news(f"push {status}", quiet_seconds=60):
            log.warning("A push service refused a notification", status=status)
        return "refused"
