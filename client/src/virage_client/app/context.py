"""`App`, the state that every screen shares: the device, the player, the look, the size and navigation."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import flet as ft

from virage_client.api import ApiError, Client, Player
from virage_client.app.catch_up import CatchUp
from virage_client.app.navigation import HOME
from virage_client.app.navigator import Navigator
from virage_client.app.preferences import Preferences
from virage_client.boards.protocol import Cue
from virage_client.device import Device, Identity, Sound, Vibration
from virage_client.device.known_matches import MOST_KEPT, KnownMatches, clock_offset
from virage_client.i18n.texts import LANGUAGES, Texts
from virage_client.i18n.wording import error_text
from virage_client.ui.hooks import Signal
from virage_client.ui.look import Look
from virage_client.ui.theme import DARK, LIGHT, Palette

T = TypeVar("T")

MEMBERS_ROUTE = "/members"

_FEEDBACK = {
    Cue.TAP: (Sound.TAP, Vibration.LIGHT),
    Cue.CARD: (Sound.CARD, None),
    Cue.DICE: (Sound.DICE, None),
    Cue.DRIVE: (Sound.STEP, None),
    Cue.GOOD: (Sound.GOOD, None),
    Cue.BAD: (Sound.BAD, Vibration.MEDIUM),
    Cue.CRASH: (Sound.CRASH, Vibration.HEAVY),
    Cue.FANFARE: (Sound.FANFARE, Vibration.HEAVY),
    Cue.TURN: (Sound.YOUR_TURN, Vibration.MEDIUM),
    Cue.WIN: (Sound.WIN, Vibration.HEAVY),
    Cue.LOSE: (Sound.LOSE, None),
    Cue.REACTION: (Sound.REACTION, Vibration.LIGHT),
}


@dataclass(frozen=True, slots=True, eq=False)
class Notice:
    """A toast's content. It compares by identity, so that showing the same words again restarts the toast."""

    words: str
    picture: str | None = None


class App:
    """The running app. The `changed` signal redraws every screen, and `notice_changed` only the toast."""

    def __init__(self, device: Device, route: str, show_route: Callable[[str], None]) -> None:
        self.device = device
        self.preferences = Preferences.read(device.storage)
        self.width, self.height = 390.0, 844.0
        self.device_is_dark = False
        self.notice: Notice | None = None
        self.route_after_sign_in = HOME
        self.changed = Signal()
        self.notice_changed = Signal()
        self.navigation = Navigator(route, show_route, self.changed.send)
        device.storage.changed_elsewhere.add(self._reload_preferences)
        device.signed_out.add(self._on_signed_out)
        device.server.changed.add(lambda _: self.changed.send())
        device.notifications.changed.add(lambda _: self.changed.send())
        if device.host.notifier:
            device.host.notifier.tapped.add(self.go)
        self.catch_up = CatchUp(device, self.refresh_player, lambda: self.t, self.show_message)

    # The look

    @property
    def t(self) -> Texts:
        return Texts(self.preferences.language or self.device.language(list(LANGUAGES)))

    @property
    def palette(self) -> Palette:
        dark = self.preferences.dark
        return DARK if (self.device_is_dark if dark is None else dark) else LIGHT

    @property
    def look(self) -> Look:
        still = self.preferences.reduced_motion
        return Look(self.t, self.palette, self.device.prefers_reduced_motion if still is None else still)

    def update_preferences(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        self.preferences.write(self.device.storage)
        self.changed.send()

    def _reload_preferences(self, key: str) -> None:
        self.preferences = Preferences.read(self.device.storage)
        self.changed.send()

    # The player

    @property
    def api(self) -> Client:
        return self.device.api

    @property
    def player(self) -> Identity | None:
        """The signed-up player, or None if this device has not signed up yet."""
        return self.device.identity

    @property
    def name(self) -> str | None:
        player = self.player
        return player.name if player else self.preferences.name

    async def set_name(self, name: str) -> None:
        """Rename the player, or sign up under this name.

        With no network, or without a private server's code, signing up is left for later.
        """
        if self.player:
            await self.device.rename(name)
        elif self.device.server_url:
            try:
                await self.sign_up(name)
            except ApiError as error:
                if error.members_only:
                    self.go(MEMBERS_ROUTE)
                elif not error.passing:
                    raise
        self.update_preferences(name=self.player.name if self.player else name)

    async def sign_up(self, name: str, members_code: str | None = None) -> None:
        identity = await self.device.sign_up(name, members_code)
        self.update_preferences(name=identity.name)
        await self._refresh_server()

    async def sign_in(self, prove: Callable[[Client], Awaitable[Player]]) -> None:
        """Become the player whom `prove` signs in. Then go home, or to the link that a private server kept closed."""
        identity = await self.device.sign_in(prove)
        with suppress(ApiError):  # So that the home screen opens knowing whom the player is playing with.
            page = await self.api.matches(limit=MOST_KEPT)
            KnownMatches(self.device.storage, identity.id).write(page.items, clock_offset(page.server_time))
        self.update_preferences(name=identity.name)
        self.catch_up.renew_notifications()
        self.go(self.route_after_sign_in)
        self.route_after_sign_in = HOME
        self.show_message(self.t("transfer.done", name=identity.name))
        await self._refresh_server()

    async def request_as_player(self, request: Callable[[Client], Awaitable[T]]) -> T:
        """Make a request as the player. A name that was given with no network is signed up first."""
        if self.player is None and self.preferences.name:
            try:
                await self.sign_up(self.preferences.name)
            except ApiError as error:
                if error.members_only:
                    self.go(MEMBERS_ROUTE)
                raise
        return await request(self.api)

    async def refresh_player(self) -> None:
        """Learn of a rename or a deletion on another device, if the server can be reached."""
        before = self.name
        with suppress(ApiError):
            await self.device.refresh_player()
        if self.name != before:
            self.update_preferences(name=self.name)
        await self._refresh_server()

    async def _refresh_server(self) -> None:
        with suppress(ApiError):
            await self.device.refresh_server()

    def _on_signed_out(self, _: None) -> None:
        """The name goes too, or the next online match would sign it up again."""
        self.update_preferences(name=None)
        self.show_message(self.t("error.unauthenticated"))

    # Navigation

    def go(self, route: str) -> None:
        self.navigation.go(route)

    def back(self) -> None:
        self.navigation.back()

    # Messages and sound

    def show_message(self, words: str, picture: str | None = None) -> None:
        self.notice = Notice(words, picture)
        self.notice_changed.send()

    def show_error(self, error: ApiError) -> None:
        self.show_message(error_text(error, self.t))

    def play_cue(self, play_cue: Cue) -> None:
        """Play the cue's sound and vibration, if the player has them on."""
        sound, vibration = _FEEDBACK[play_cue]
        if self.preferences.sound:
            self.device.play(sound)
        if vibration and self.preferences.haptics:
            self.device.vibrate(vibration)


AppContext: "ft.ContextProvider[App | None]" = ft.create_context(None)


def use_app() -> App:
    app = ft.use_context(AppContext)
    if app is None:
        raise RuntimeError("use_app() works only beneath the app's root component.")
    return app
