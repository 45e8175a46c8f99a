"""A list of callbacks."""

from collections.abc import Callable
from contextvars import Context, copy_context
from typing import Generic, TypeVar

T = TypeVar("T")


class Listeners(Generic[T]):
    """Each listener runs in the `contextvars` context where it was added, since that is how Flet finds its page."""

    def __init__(self) -> None:
        self._listeners: list[tuple[Context, Callable[[T], object]]] = []

    def add(self, listener: Callable[[T], object]) -> Callable[[], None]:
        """Add a listener, and return the function that removes it."""
        entry = (copy_context(), listener)
        self._listeners.append(entry)

        def remove() -> None:
            self._listeners = [other for other in self._listeners if other is not entry]

        return remove

    def notify(self, event: T) -> None:
        for context, listener in list(self._listeners):
            context.copy().run(listener, event)
