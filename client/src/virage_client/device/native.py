"""`Host` for a native build, on Flet's services."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

import flet as ft

from virage_client.device.call_queue import CallQueue
from virage_client.device.host import PickedFile, Shared, Sound, Vibration
from virage_client.device.listeners import Listeners
from virage_client.device.sounds import wav
from virage_client.device.storage import Storage
from virage_client.device.visibility import Visibility

_PREFIX = "virage."


class NativeHost:
    origin: str | None = None
    installs_apart = False
    passkeys = None
    notifier = None

    def __init__(self, page: ft.Page, preferences: ft.SharedPreferences, texts: dict[str, str]) -> None:
        self._page = page
        self._preferences = preferences
        self._haptics = ft.HapticFeedback()
        self._wakelock = ft.Wakelock()
        self._share = ft.Share()
        self._clipboard = ft.Clipboard()
        self._files = ft.FilePicker()
        self._players: dict[Sound, Any] = {}
        # Apart, since a sound that the device can't play holds its queue up until it times out.
        self._writes, self._sounds, self._requests = CallQueue(), CallQueue(), CallQueue()
        self.storage = Storage(texts, self._write)
        self.languages: Sequence[str] = ()
        self.prefers_reduced_motion = False
        self.resumed: Listeners[None] = Listeners()
        self.visibility = Visibility()
        page.on_app_lifecycle_state_change = self._on_lifecycle
        for queue in (self._writes, self._sounds, self._requests):
            page.run_task(queue.run)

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

    def keep_storage(self) -> None:
        """A native app's storage is never evicted."""

    def vibrate(self, vibration: Vibration) -> None:
        self._requests.add(getattr(self._haptics, f"{vibration}_impact"))

    def play(self, sound: Sound) -> None:
        self._sounds.add(partial(self._play, sound))

    def keep_awake(self, awake: bool) -> None:
        self._requests.add(self._wakelock.enable if awake else self._wakelock.disable)

    def share_in_tap(self, words: str, link: str) -> None:
        """A native app may share at any time."""

    async def share_after_tap(self, words: str, link: str) -> Shared:
        if self._page.platform and self._page.platform.is_mobile():
            # An iPad's sheet points at a place on the screen, and refuses to open without one.
            middle = ft.Offset((self._page.width or 0) / 2, (self._page.height or 0) / 2)
            with suppress(RuntimeError):
                await self._share.share_text(f"{words} {link}", share_position_origin=middle)
                return Shared.SHEET
        await self._clipboard.set(link)
        return Shared.COPIED

    async def save_file(self, name: str, content: bytes) -> None:
        await self._files.save_file(file_name=name, src_bytes=content)

    def pick_file_in_tap(self) -> None:
        """A native app may ask for a file at any time."""

    async def pick_file_after_tap(self, most_bytes: int) -> PickedFile | None:
        try:
            files = await self._files.pick_files()
        except RuntimeError as error:
            raise OSError(str(error)) from error
        if not files:
            return None
        file = files[0]
        if file.size > most_bytes:
            return PickedFile(file.name, None)
        if file.path is None:
            raise OSError(f"The device gave no path for {file.name}.")
        return PickedFile(file.name, await asyncio.to_thread(Path(file.path).read_bytes))

    async def search_move(self, search: str) -> str:
        from virage_client.device.bot_search import run_search

        return await asyncio.to_thread(run_search, search)

    async def _play(self, sound: Sound) -> None:
        import flet_audio  # Only native builds have it.

        if sound not in self._players:
            # iOS tells a sound's format by its file's ending, and Flet would store bytes under none.
            file = Path(await ft.StoragePaths().get_application_cache_directory(), f"{sound}.wav")
            await asyncio.to_thread(file.write_bytes, wav(sound))
            self._players[sound] = flet_audio.Audio(src=str(file), release_mode=flet_audio.ReleaseMode.STOP)
        await self._players[sound].play()

    def _write(self, key: str, text: str | None) -> None:
        if text is None:
            self._writes.add(partial(self._preferences.remove, _PREFIX + key))
        else:
            self._writes.add(partial(self._preferences.set, _PREFIX + key, text))

    def _on_lifecycle(self, event: ft.AppLifecycleStateChangeEvent) -> None:
        if event.state is ft.AppLifecycleState.HIDE:
            self.visibility.set(hidden=True)
        elif event.state is ft.AppLifecycleState.SHOW:
            self.visibility.set(hidden=False)
        elif event.state is ft.AppLifecycleState.RESUME:
            self.visibility.set(hidden=False)
            self.resumed.notify(None)
