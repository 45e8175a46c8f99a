"""Where the player is in the app, and where Back leads."""

HOME = "/"
_WAYS_IN = ("/new", "/join")
"""Spent once the player is at the table: an invitation would even send them straight back to it."""


def match_route(match_id: str) -> str:
    return f"/match/{match_id}"


def _at_table(route: str) -> bool:
    return route.startswith(match_route(""))


class Trail:
    def __init__(self, route: str) -> None:
        self._routes = [HOME]
        self.go(route)

    @property
    def here(self) -> str:
        return self._routes[-1]

    def go(self, route: str) -> None:
        if route in self._routes:
            del self._routes[self._routes.index(route) + 1 :]
        elif _at_table(route):
            self._routes = [HOME, route]
        else:
            self._routes.append(route)

    def back(self) -> None:
        if len(self._routes) > 1:
            self._routes.pop()

    def follow_browser(self, route: str) -> None:
        """The browser's own Back or Forward has reached `route`."""
        self.go(HOME if _at_table(self.here) and route.startswith(_WAYS_IN) else route)
