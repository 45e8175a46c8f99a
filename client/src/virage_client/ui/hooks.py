"""Flet hooks for tasks, requests, tap guards and the Back button."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Generic, ParamSpec, TypeVar, cast

import flet as ft

from virage_client.api import ApiError
from virage_client.device.listeners import Listeners
from virage_client.ui.sheet_stack import SheetStack

P = ParamSpec("P")
T = TypeVar("T")
MOUNT_DELAY_SECONDS = 0.4
TAP_GUARD_SECONDS = 0.8


def memoised(draw: Callable[P, ft.Control]) -> Callable[P, ft.Control]:
    """Make `draw` a component that is redrawn only when its arguments change."""
    return cast("Callable[P, ft.Control]", ft.memo(ft.component(draw)))  # type: ignore[no-untyped-call]


def use_task(work: Callable[[], Awaitable[object]], dependencies: Sequence[object]) -> None:
    """Run `work` on mounting, and again when a dependency changes. A change or unmounting cancels the running
    task.
    """

    async def run() -> None:
        await work()

    # Flet cancels an effect's task only if the effect has a clean-up.
    ft.use_effect(run, dependencies, cleanup=lambda: None)


def use_accepts_taps() -> bool:
    """False for a moment after mounting, when a tap was probably aimed at what was there before."""
    accepts_taps, set_accepts_taps = ft.use_state(False)

    async def wait() -> None:
        await asyncio.sleep(MOUNT_DELAY_SECONDS)
        set_accepts_taps(True)

    use_task(wait, [])
    return accepts_taps


def use_tap_guard(wanted: bool = True) -> Callable[[], None] | None:
    """Protect a sheet that opens by itself from a player who is still tapping the board.

    Until the player has not tapped for `TAP_GUARD_SECONDS`, it returns a function to call at each tap, which
    restarts the wait. After that it returns None, and the sheet can enable its buttons.
    """
    taps, set_taps = ft.use_state(0)
    over, set_over = ft.use_state(not wanted)

    async def wait() -> None:
        await asyncio.sleep(TAP_GUARD_SECONDS)
        set_over(True)

    use_task(wait, [taps])
    return None if over else lambda: set_taps(lambda taps: taps + 1)


def use_back(on_close: Callable[[], object] | None) -> None:
    """Make the phone's Back call `on_close` instead of leaving the screen. None turns that off."""
    latest = ft.use_memo(lambda: [on_close], [])
    latest[0] = on_close
    close = ft.use_memo(lambda: lambda: latest[0] and latest[0](), [])

    def register() -> None:
        if on_close:
            _sheets().add(close)

    ft.use_effect(register, [on_close is None], lambda: _sheets().discard(close))


def _sheets() -> SheetStack:
    """The stack is kept on the page, because Flet loses contexts beneath a memoised component such as a board."""
    return cast("SheetStack", ft.context.page.data)


class Signal(ft.Observable):
    """`send` redraws every component that has passed this signal to `use_changes`."""

    def send(self) -> None:
        self._notify(None)


def use_changes(signal: Signal) -> None:
    ft.use_state(signal)


def use_count(events: Listeners[None]) -> int:
    """How many times `events` has been notified. As a task's dependency, it restarts the task each time."""
    count, set_count = ft.use_state(0)
    stop = ft.use_memo(lambda: events.add(lambda _: set_count(lambda count: count + 1)), [])
    ft.on_unmounted(stop)
    return count


@dataclass(frozen=True, slots=True)
class Load(Generic[T]):
    """The state of a request. While it is loading, both `value` and `error` are None."""

    value: T | None
    error: ApiError | None
    retry: Callable[[], None]


def use_load(
    fetch: Callable[[], Awaitable[T]], dependencies: Sequence[object], *, known: T | None = None
) -> Load[T]:
    """Call `fetch` on mounting, unless its answer is `known`, when a dependency changes, and on `retry`."""
    attempt, set_attempt = ft.use_state(0)
    asked = [*dependencies, attempt]
    at_first: tuple[list[object], T | None, ApiError | None] = (asked, known, None)
    (answered, value, error), set_answer = ft.use_state(at_first)

    async def load() -> None:
        if known is not None and answered == asked:
            return
        try:
            set_answer((asked, await fetch(), None))
        except ApiError as failure:
            set_answer((asked, None, failure))

    use_task(load, asked)
    if answered != asked:
        value = error = None
    return Load(value, error, lambda: set_attempt(attempt + 1))


@dataclass(frozen=True, slots=True)
class AsyncAction:
    """`run` ignores calls while an earlier one is `busy`, so that a double tap sends one request."""

    busy: bool
    run: Callable[[Callable[[], Awaitable[object]]], Awaitable[None]]


def use_async_action(on_error: Callable[[ApiError], object]) -> AsyncAction:
    """For a button that makes a request. An `ApiError` goes to `on_error`."""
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

    return AsyncAction(busy, run)
