"""`Host` for a native build, on Flet's services."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, Self

import flet as ft

from virage_client.device.host import Sound, Vibration
from virage_client.device.listeners import Listeners
from virage_client.device.sounds import wav
from virage_client.device.storage import Storage

_PREFIX = "virage."
_log = logging.getLogger(__name__)


class NativeHost:
    origin: str | None = None

    def __init__(self, page: ft.Page, preferences: ft.SharedPreferences, texts: dict[str, str]) -> None:
        self._page = page
        self._preferences = preferences
        self._haptics = ft.HapticFeedback()
        self._wakelock = ft.Wakelock()
        self._share = ft.Share()
        self._clipboard = ft.Clipboard()
        self._files = ft.FilePicker()
        self._players: dict[Sound, Any] = {}
        self._calls: asyncio.Queue[Callable[[], Awaitable[object]]] = asyncio.Queue()
        self.storage = Storage(texts, self._write)
        self.languages: Sequence[str] = ()
        self.prefers_reduced_motion = False
        self.resumed: Listeners[None] = Listeners()
        page.on_app_lifecycle_state_change = self._on_lifecycle
        page.run_task(self._run_calls)

    @classmethod
    async def open(cls, page: ft.Page) -> Self:
        preferences = ft.SharedPreferences()
        keys = await preferences.get_keys(_PREFIX)
        host = cls(
            page, preferences, {key.removeprefix(_PREFIX): str(await preferences.get(key)) for key in keys}
        )
        features = await ft.SemanticsService().get_accessibility_features()
        host.prefers_reduced_motion = features.reduce_motion or features.disable_animations
        if info := await page.get_device_info():
            host.languages = [locale.language_code or "" for locale in info.locales]
        return host

    def ready(self) -> None:
        """The system hides a native splash screen by itself."""

    def rewind(self, steps: int) -> None:
        """A native app has no browser history."""

    def replace_address(self, route: str) -> None:
        """A native app has no address bar."""

    def set_language(self, language: str) -> None:
        """A native app has no page."""

    def vibrate(self, vibration: Vibration) -> None:
        self._calls.put_nowait(getattr(self._haptics, f"{vibration}_impact"))

    def play(self, sound: Sound) -> None:
        self._calls.put_nowait(partial(self._play, sound))

    def keep_awake(self, awake: bool) -> None:
        self._calls.put_nowait(self._wakelock.enable if awake else self._wakelock.disable)

    async def open_share_sheet(self, text: str, url: str) -> bool:
        if not (self._page.platform and self._page.platform.is_mobile()):
            return False
        await self._share.share_text(f"{text} {url}")
        return True

    async def copy(self, text: str) -> bool:
        await self._clipboard.set(text)
        return True

    async def save_file(self, name: str, content: bytes) -> None:
        await self._files.save_file(file_name=name, src_bytes=content)

    async def search_move(self, search: str) -> str:
        from virage_client.device.bot_search import run_search

        return await asyncio.to_thread(run_search, search)

    async def _play(self, sound: Sound) -> None:
        import flet_audio  # Only native builds have it.

        if sound not in self._players:
            self._players[sound] = flet_audio.Audio(src=wav(sound), release_mode=flet_audio.ReleaseMode.STOP)
        await self._players[sound].play()

    def _write(self, key: str, text: str | None) -> None:
        if text is None:
            self._calls.put_nowait(partial(self._preferences.remove, _PREFIX + key))
        else:
            self._calls.put_nowait(partial(self._preferences.set, _PREFIX + key, text))

    def _on_lifecycle(self, event: ft.AppLifecycleStateChangeEvent) -> None:
        if event.state is ft.AppLifecycleState.RESUME:
            self.resumed.notify(None)

    async def _run_calls(self) -> None:
        """Make the queued calls one at a time, so that writes stay in order. The device may refuse any of them."""
        while True:
            call = await self._calls.get()
            try:
                await call()
            except (RuntimeError, TimeoutError, ImportError) as error:
                _log.warning("The device refused a request: %s", error)
