"""The stack of routes that the player has visited, which decides where Back leads."""

HOME = "/"
_ROUTES_INTO_A_MATCH = ("/new", "/join")
"""Back from a match skips these forms. An invitation would only send the player back to the match."""


def match_route(match_id: str) -> str:
    return f"/match/{match_id}"


def _is_match_route(route: str) -> bool:
    return route.startswith(match_route(""))


class NavigationStack:
    def __init__(self, route: str) -> None:
        self._routes = [HOME]
        self.go(route)

    @property
    def current(self) -> str:
        return self._routes[-1]

    def go(self, route: str) -> None:
        """Go back to `route` if it is in the stack, else push it. A match always sits directly on top of home."""
        if route in self._routes:
            del self._routes[self._routes.index(route) + 1 :]
        elif _is_match_route(route):
            self._routes = [HOME, route]
        else:
            self._routes.append(route)

    def back(self) -> None:
        if len(self._routes) > 1:
            self._routes.pop()

    def follow_browser(self, route: str) -> None:
        """Go to the route that the browser's Back or Forward has reached."""
        self.go(HOME if _is_match_route(self.current) and route.startswith(_ROUTES_INTO_A_MATCH) else route)
