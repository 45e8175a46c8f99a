"""The notifications switch: it keeps the device's subscription, the server's copy of it and the badge in step."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum

from virage_client.api import ApiError, Client
from virage_client.device.host import Host
from virage_client.device.listeners import Listeners
from virage_client.device.notifier import Notifier
from virage_client.device.tasks import spawn

KEY = "notifications.v1"
"""Holds the subscription's id on the server, while the switch is on."""


class NotificationState(StrEnum):
    UNSUPPORTED = "unsupported"
    NEEDS_INSTALLING = "needs_installing"
    """An iPhone notifies only for an app on its home screen."""
    DENIED = "denied"
    OFF = "off"
    ON = "on"


class Notifications:
    def __init__(self, host: Host, api: Callable[[], Client]) -> None:
        self.changed: Listeners[None] = Listeners()
        self._host = host
        self._api = api
        self._changing = asyncio.Lock()
        self._registered: tuple[str | None, str] | None = None
        """The token and the language with which the server was last given the subscription, since the app opened."""
        self._counting: asyncio.Task[None] | None = None
        if host.notifier:
            host.notifier.permission_changed.add(self.changed.notify)

    @property
    def state(self) -> NotificationState:
        host = self._host
        if host.notifier is None:
            return (
                NotificationState.NEEDS_INSTALLING if host.installs_apart else NotificationState.UNSUPPORTED
            )
        if host.notifier.permission == "denied":
            return NotificationState.DENIED
        wanted = host.notifier.permission == "granted" and host.storage.get(KEY)
        return NotificationState.ON if wanted else NotificationState.OFF

    @property
    def _notifier_if_on(self) -> Notifier | None:
        return self._host.notifier if self.state is NotificationState.ON else None

    async def turn_on(self, language: str) -> None:
        """Call it once the permission is granted. Raise `OSError` if the device gets no subscription."""
        async with self._changing:
            if self._host.notifier:
                await self._register(self._host.notifier, language)
        self.changed.notify(None)

    async def turn_off(self) -> None:
        """It needs no network: a server that can't be told finds the subscription gone when it next posts."""
        async with self._changing:
            subscription_id, api = self._host.storage.get(KEY), self._api()
            if not subscription_id:
                return
            self._host.storage.remove(KEY)
            self.changed.notify(None)
            await self._end_subscription()
            if api.token:
                with suppress(ApiError):
                    await api.push.unsubscribe(str(subscription_id))

    async def leave_player(self) -> None:
        """End the present player's subscription. The switch stays as it is, for `renew` to subscribe the next."""
        async with self._changing:
            if self._host.storage.get(KEY):
                await self._end_subscription()

    async def renew(self, language: str) -> None:
        """Give the server the subscription if it is new to this run of the app, to this player or to this language.

        Browsers replace subscriptions unasked. After a failure, the next call tries again.
        """
        async with self._changing:
            notifier, token = self._notifier_if_on, self._api().token
            if notifier and token and self._registered != (token, language):
                with suppress(ApiError, OSError):
                    await self._register(notifier, language)

    def mark_seen(self, match_id: str) -> None:
        """The player is looking at this match, so its notification goes, and the turns that wait may be others."""
        if notifier := self._notifier_if_on:
            notifier.close(match_id)
            self.update_badge()

    def update_badge(self) -> None:
        """With the switch off there is no badge, as nothing would keep it true while the app is closed."""
        self._stop_counting()
        if notifier := self._notifier_if_on:
            self._counting = spawn(self._count_turns(notifier))

    async def _register(self, notifier: Notifier, language: str) -> None:
        api = self._api()
        subscription = await notifier.subscribe(await api.push.public_key())
        self._host.storage.set(KEY, (await api.push.subscribe(subscription, language)).id)
        self._registered = (api.token, language)
        self.update_badge()

    async def _end_subscription(self) -> None:
        self._registered = None
        self._stop_counting()
        if self._host.notifier:
            await self._host.notifier.unsubscribe()

    async def _count_turns(self, notifier: Notifier) -> None:
        with suppress(ApiError):
            notifier.set_badge(len((await self._api().turns()).items))

    def _stop_counting(self) -> None:
        if self._counting:
            self._counting.cancel()
