"""Hooks for work that outlasts a render."""

from collections.abc import Awaitable, Callable, Sequence

import flet as ft


def use_task(work: Callable[[], Awaitable[object]], dependencies: Sequence[object]) -> None:
    """Run `work` on mounting and when a dependency changes. It is cancelled then, and on unmounting."""

    async def run() -> None:
        await work()

    # Flet cancels an effect's task only if the effect has a clean-up.
    ft.use_effect(run, dependencies, cleanup=lambda: None)
