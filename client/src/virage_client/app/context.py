"""What every screen can reach: the device, the player, the look, the size and the way to other screens."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import flet as ft

from virage_client.api import ApiError, Client
from virage_client.app.browser_history import with_sheets, without_sheets
from virage_client.app.navigation import HOME, Trail
from virage_client.app.preferences import Preferences
from virage_client.boards.protocol import Cue
from virage_client.device import Buzz, Device, Identity, Shared, Sound
from virage_client.i18n.texts import LANGUAGES, Texts
from virage_client.i18n.wording import error_text
from virage_client.ui.hooks import Signal
from virage_client.ui.look import Look
from virage_client.ui.sheet_stack import Sheets
from virage_client.ui.theme import DARK, LIGHT, Palette

T = TypeVar("T")

_FEEDBACK = {
    Cue.TAP: (Sound.TAP, Buzz.LIGHT),
    Cue.CARD: (Sound.CARD, None),
    Cue.DICE: (Sound.DICE, None),
    Cue.DRIVE: (Sound.STEP, None),
    Cue.GOOD: (Sound.GOOD, None),
    Cue.BAD: (Sound.BAD, Buzz.MEDIUM),
    Cue.CRASH: (Sound.CRASH, Buzz.HEAVY),
    Cue.FANFARE: (Sound.FANFARE, Buzz.HEAVY),
    Cue.TURN: (Sound.YOUR_TURN, Buzz.MEDIUM),
    Cue.WIN: (Sound.WIN, Buzz.HEAVY),
    Cue.LOSE: (Sound.LOSE, None),
    Cue.REACTION: (Sound.REACTION, Buzz.LIGHT),
}


@dataclass(frozen=True, slots=True, eq=False)
class Notice:
    """A passing message. Saying the same words again makes a new one."""

    words: str
    picture: str | None = None


class App:
    """One for a running app. `changed` redraws every screen, and `noticed` the passing message alone."""

    def __init__(self, device: Device, route: str, show_route: Callable[[str], None]) -> None:
        self.device = device
        self.trail = Trail(route)
        # Not at once, so that a sheet which takes another's place takes its entry in the history too.
        self.sheets = Sheets(lambda: asyncio.get_running_loop().call_soon(self._show_address))
        self.preferences = Preferences.read(device.storage)
        self.width, self.height = 390.0, 844.0
        self.device_is_dark = False
        self.notice: Notice | None = None
        self.changed = Signal()
        self.noticed = Signal()
        self._show_route = show_route
        device.storage.changed_elsewhere.add(self._heed_other_tab)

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

    def prefer(self, **changes: Any) -> None:
        self.preferences = replace(self.preferences, **changes)
        self.preferences.write(self.device.storage)
        self.changed.send()

    def _heed_other_tab(self, key: str) -> None:
        self.preferences = Preferences.read(self.device.storage)
        self.changed.send()

    # The player

    @property
    def api(self) -> Client:
        return self.device.api

    @property
    def player(self) -> Identity | None:
        """None until the server knows the player."""
        return self.device.identity

    @property
    def name(self) -> str | None:
        player = self.player
        return player.name if player else self.preferences.name

    async def take_name(self, name: str) -> None:
        """Rename the player, or become one. A newcomer with no network is signed up later."""
        if self.player:
            name = (await self.online(lambda _: self.device.rename(name))).name
        elif self.device.server_url:
            try:
                name = (await self.device.sign_up(name)).name
            except ApiError as error:
                if not error.passing:
                    raise
        self.prefer(name=name)

    async def online(self, request: Callable[[Client], Awaitable[T]]) -> T:
        """Make a request as the player, signing up first if the server doesn't know them."""
        if self.player:
            try:
                return await request(self.api)
            except ApiError as error:
                if error.code != "unauthenticated":
                    raise
                self.forget_player()
        await self.device.sign_up(self.preferences.name or self.t("seat.guest"))
        self.changed.send()
        return await request(self.api)

    def forget_player(self) -> None:
        """Drop a token that the server refuses, and keep the name."""
        name = self.name
        self.device.identity = None
        self.prefer(name=name)
        self.say(self.t("error.unauthenticated"))

    # Getting about

    def go(self, route: str) -> None:
        if route != self.trail.here:
            self.sheets.close_down_to(0)
        self.trail.go(route)
        self._arrive()

    def back(self) -> None:
        self.sheets.close_down_to(0)
        self.trail.back()
        self._arrive()

    def follow_system_back(self) -> bool:
        """A native app's Back. False if there is nothing left for it to leave but the app."""
        if self.sheets:
            self.sheets.close_down_to(len(self.sheets) - 1)
        elif self.trail.here == HOME:
            return False
        else:
            self.back()
        return True

    def follow_browser(self, entry: str) -> None:
        route, sheets = without_sheets(entry)
        self.sheets.close_down_to(sheets if route == self.trail.here else 0)
        self.trail.follow_browser(route)
        self._arrive()

    def _arrive(self) -> None:
        self._show_address()
        self.changed.send()

    def _show_address(self) -> None:
        self._show_route(with_sheets(self.trail.here, len(self.sheets)))

    # Telling the player

    def say(self, words: str, picture: str | None = None) -> None:
        self.notice = Notice(words, picture)
        self.noticed.send()

    def complain(self, error: ApiError) -> None:
        if error.code == "unauthenticated":
            self.forget_player()
        else:
            self.say(error_text(error, self.t))

    def cue(self, cue: Cue) -> None:
        sound, buzz = _FEEDBACK[cue]
        if self.preferences.sound:
            self.device.play(sound)
        if buzz and self.preferences.haptics:
            self.device.buzz(buzz)

    async def share(self, route: str, words: str = "Virage") -> None:
        outcome = await self.device.share(words, self.device.link_to(route))
        if outcome is not Shared.SHEET:
            self._tell_of_copy(route, outcome is Shared.COPIED)

    async def copy_link(self, route: str) -> None:
        self._tell_of_copy(route, await self.device.copy(self.device.link_to(route)))

    def _tell_of_copy(self, route: str, copied: bool) -> None:
        self.say(
            self.t("share.copied") if copied else self.t("share.failed", link=self.device.link_to(route))
        )


AppContext: "ft.ContextProvider[App | None]" = ft.create_context(None)


def use_app() -> App:
    app = ft.use_context(AppContext)
    if app is None:
        raise RuntimeError("use_app() works only beneath the app's root component.")
    return app
