"""Takes one phone to a stop, and shows it in each theme, on each kind of device, at each size."""

import json
import re
from dataclasses import dataclass
from importlib import import_module

from tests.client.legibility.matches import NAMES, OnServer, saved_match
from tests.client.legibility.stop import Saved
from virage_client.app import preferences
from virage_client.boards.registry import game_ids
from virage_client.device.device import IDENTITY_KEY
from virage_client.ui.theme import DARK, LIGHT
from virage_engine.locales import fr as engine_french

UPRIGHT, SIDEWAYS = (360, 640), (640, 360)
_AS_ANOTHER_TAB = """([key, newValue]) => {
  newValue === null ? localStorage.removeItem(key) : localStorage.setItem(key, newValue);
  dispatchEvent(new StorageEvent("storage", { key, newValue }));
}"""
_HOLD_TIMERS = """hold => {
  const start = (self.startTimer ??= setTimeout);
  self.setTimeout = (work, delay, ...rest) => (hold && delay > 2000 ? 0 : start(work, delay, ...rest));
}"""


def _french(package):
    return import_module(f"virage_client.{package}.locales.fr").TEXTS


TEXTS = (
    engine_french.TEXTS | _french("i18n") | _french("features.history") | _french("features.history.records")
)
TIPS = [
    f"{game}.{key.removeprefix('tip.')}"
    for game in game_ids()
    for key in _french(f"boards.{game.replace('-', '_')}")
    if key.startswith("tip.")
]


@dataclass(frozen=True)
class Display:
    device: str
    size: tuple[int, int]
    theme: str

    def __str__(self):
        return f"{self.size[0]}x{self.size[1]}-{self.theme}-on-{self.device}-phone"


DISPLAYS = [
    Display("light", UPRIGHT, "light"),
    Display("dark", UPRIGHT, "light"),
    Display("dark", UPRIGHT, "dark"),
    Display("light", UPRIGHT, "dark"),
    Display("light", SIDEWAYS, "dark"),
    Display("dark", SIDEWAYS, "dark"),
    Display("dark", SIDEWAYS, "light"),
    Display("light", SIDEWAYS, "light"),
]
"""Each differs from the one before in one way, and so does the first from the last."""


class Walker:
    def __init__(self, phone):
        self.phone = phone
        self._on_server = OnServer(phone.url, phone.player)
        self._identity = json.dumps(phone.stored(IDENTITY_KEY))
        self._stored = {IDENTITY_KEY: self._identity}

    def reach(self, stop):
        self.phone.go("/join/nowhere")  # So that a stop starts afresh on the screen where the last one was.
        self._store(IDENTITY_KEY, self._identity if stop.named else None)
        self.show(stop, DISPLAYS[0])
        self.phone.page.workers[0].evaluate(_HOLD_TIMERS, stop.fleeting)
        for name in stop.needs:
            self._on_server[name]
        self.phone.go(self._route(stop.route))
        if stop.file:
            self._choose_file(stop.file())
        for target in stop.taps:
            self._tap(target)
        self.confirm(stop)

    def confirm(self, stop):
        """Wait for the stop's sign, and for the title of its sheet."""
        for sign in (stop.sign, *TEXTS.keys() & {stop.sheet}):
            self.phone.until(self._find(sign, self.phone.text).count)

    def show(self, stop, display):
        chosen = {
            "name": NAMES[0] if stop.named else None,
            "language": "fr",
            "dark": display.theme == "dark",
            "tips_seen": [tip for tip in TIPS if tip.partition(".")[2] != stop.tip],
        }
        self._store(preferences.KEY, json.dumps(chosen))
        self.phone.page.emulate_media(color_scheme=display.device)
        self.phone.resize(*display.size)
        ground = (DARK if display.theme == "dark" else LIGHT).page
        self.phone.until(lambda: self.phone.page.evaluate("hex => drawnText.isFilledWith(hex)", ground))

    def _route(self, route):
        if not isinstance(route, Saved):
            return route.format_map(self._on_server)
        return f"/match/{saved_match(route.game, route.seats, route.suits, self._store, route.bots)}"

    def _store(self, key, text):
        if self._stored.get(key) != text:
            self._stored[key] = text
            self.phone.page.evaluate(_AS_ANOTHER_TAB, [f"virage.{key}", text])

    def _find(self, target, by_words):
        if target.startswith("#"):
            return self.phone.page.locator(f'[flt-semantics-identifier^="{target[1:]}"]')
        words = target[1:] if target.startswith("=") else TEXTS[target]
        parts = (r"\s".join(map(re.escape, re.split(r"\s", part))) for part in re.split(r"\{\w+\}", words))
        return by_words(re.compile(".+".join(parts)))

    def _choose_file(self, content):
        with self.phone.page.expect_file_chooser() as chooser:
            self.phone.tap(re.compile(f"{TEXTS['record.pick']}|{TEXTS['record.pick.other']}"))
        chooser.value.set_files(
            {"name": "virage-history.ndjson", "mimeType": "text/plain", "buffer": content}
        )

    def _tap(self, target):
        """As a screen reader does, which reaches what is scrolled out of sight."""
        button = self._find(target, self.phone.button).first
        self.phone.until(lambda: button.count() and button.is_enabled())
        button.dispatch_event("click")
