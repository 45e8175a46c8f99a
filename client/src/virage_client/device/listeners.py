from collections.abc import Callable
from contextvars import Context, copy_context
from typing import Generic, TypeVar

T = TypeVar("T")


class Listeners(Generic[T]):
    """Each is called in the context in which it was added, since that is how Flet finds its page."""

    def __init__(self) -> None:
        self._listeners: list[tuple[Context, Callable[[T], object]]] = []

    def add(self, listener: Callable[[T], object]) -> Callable[[], None]:
        """Gives the function that removes the listener again."""
        entry = (copy_context(), listener)
        self._listeners.append(entry)

        def remove() -> None:
            self._listeners = [other for other in self._listeners if other is not entry]

        return remove

    def tell(self, news: T) -> None:
        for context, listener in list(self._listeners):
            context.copy().run(listener, news)
