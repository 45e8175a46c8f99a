"""Hooks for work that outlasts a render."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Generic, ParamSpec, TypeVar, cast

import flet as ft

from virage_client.api import ApiError
from virage_client.ui.sheet_stack import Sheets

P = ParamSpec("P")
T = TypeVar("T")
ARMING_SECONDS = 0.4
LULL_SECONDS = 0.8


def memoised(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """A component that is redrawn only when its arguments change."""
    return cast("Callable[P, ft.Control]", ft.memo(ft.component(draw)))  # type: ignore[no-untyped-call]


def use_task(work: Callable[[], Awaitable[object]], dependencies: Sequence[object]) -> None:
    """Run `work` on mounting and when a dependency changes. It is cancelled then, and on unmounting."""

    async def run() -> None:
        await work()

    # Flet cancels an effect's task only if the effect has a clean-up.
    ft.use_effect(run, dependencies, cleanup=lambda: None)


def use_armed() -> bool:
    """False for a moment after mounting, while a tap may still be meant for what was there before."""
    armed, set_armed = ft.use_state(False)

    async def arm() -> None:
        await asyncio.sleep(ARMING_SECONDS)
        set_armed(True)

    use_task(arm, [])
    return armed


def use_lull(wanted: bool = True) -> Callable[[], None] | None:
    """For what appears by itself under a finger that may go on tapping: None once the tapping has stopped.

    Until then, the function to call at each tap, which starts the wait again.
    """
    taps, set_taps = ft.use_state(0)
    over, set_over = ft.use_state(not wanted)

    async def wait() -> None:
        await asyncio.sleep(LULL_SECONDS)
        set_over(True)

    use_task(wait, [taps])
    return None if over else lambda: set_taps(lambda taps: taps + 1)


def use_back(on_close: Callable[[], object] | None) -> None:
    """While there is an `on_close`, the phone's Back calls it and stays on the screen."""
    latest = ft.use_memo(lambda: [on_close], [])
    latest[0] = on_close
    close = ft.use_memo(lambda: lambda: latest[0] and latest[0](), [])

    def enlist() -> None:
        if on_close:
            _sheets().add(close)

    ft.use_effect(enlist, [on_close is None], lambda: _sheets().discard(close))


def _sheets() -> Sheets:
    """The page has them, as a context would be lost beneath a memoised board."""
    return cast("Sheets", ft.context.page.data)


class Signal(ft.Observable):
    """Redraws the components that `use_changes` of it."""

    def send(self) -> None:
        self._notify(None)


def use_changes(signal: Signal) -> None:
    ft.use_state(signal)


@dataclass(frozen=True, slots=True)
class Load(Generic[T]):
    """With neither a value nor an error, it is on its way."""

    value: T | None
    error: ApiError | None
    retry: Callable[[], None]


def use_load(fetch: Callable[[], Awaitable[T]], dependencies: Sequence[object]) -> Load[T]:
    attempt, set_attempt = ft.use_state(0)
    nothing: tuple[list[object], T | None, ApiError | None] = ([], None, None)
    (answered, value, error), set_answer = ft.use_state(nothing)
    asked = [*dependencies, attempt]

    async def load() -> None:
        try:
            set_answer((asked, await fetch(), None))
        except ApiError as failure:
            set_answer((asked, None, failure))

    use_task(load, asked)
    if answered != asked:
        value = error = None
    return Load(value, error, lambda: set_attempt(attempt + 1))


@dataclass(frozen=True, slots=True)
class Errand:
    """Runs one request at a time, so that a double tap sends one."""

    busy: bool
    run: Callable[[Callable[[], Awaitable[object]]], Awaitable[None]]


def use_errand(on_error: Callable[[ApiError], object]) -> Errand:
    busy, set_busy = ft.use_state(False)
    # The second tap can come before the redraw that `busy` causes.
    running = ft.use_ref(False)

    async def run(work: Callable[[], Awaitable[object]]) -> None:
        if running.current:
            return
        running.current = True
        set_busy(True)
        try:
            await work()
        except ApiError as error:
            on_error(error)
        finally:
            running.current = False
            set_busy(False)

    return Errand(busy, run)
