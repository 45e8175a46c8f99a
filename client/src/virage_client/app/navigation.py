"""The stack of screens that the player has visited, which decides where Back leads."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

HOME = "/"
COMPETITIONS = "/competitions"
NEW_COMPETITION = f"{COMPETITIONS}/new"
_WAYS_IN = ("/new", "/join", "/pair", "/enter", NEW_COMPETITION)
"""Back from a match or a competition skips these forms. An invitation would only send the player back there."""
_GAME_OF_RANKINGS = re.compile(r"(?<=^leaderboards/)[^/]+$")


def match_route(match_id: str) -> str:
    return f"/match/{match_id}"


def competition_route(competition_id: str) -> str:
    return f"{COMPETITIONS}/{competition_id}"


def entry_route(code: str) -> str:
    """A competition's invitation."""
    return f"/enter/{code}"


def player_route(player_id: str, game: str | None = None) -> str:
    """A player's statistics at a game, or with None at the one that they play most."""
    return f"/players/{player_id}?game={game}" if game else f"/players/{player_id}"


def _is_match_route(route: str) -> bool:
    return route.startswith(match_route(""))


def _is_competition_route(route: str) -> bool:
    return route.startswith(competition_route("")) and not same_screen(route, NEW_COMPETITION)


def same_screen(route: str, other: str) -> bool:
    """Whether two routes differ only by what is chosen on their screen: the query, or the game of the rankings."""
    first, second = (
        _GAME_OF_RANKINGS.sub("", re.split("[?#]", each)[0].strip("/")) for each in (route, other)
    )
    return first == second


@dataclass(slots=True, eq=False)
class Visit:
    route: str
    kept: dict[str, Any] = field(default_factory=dict)
    """What the screen wants to find again when Back returns to it. The hooks of `app.kept` fill it."""


class NavigationStack:
    def __init__(self, route: str) -> None:
        self._visits = [Visit(HOME)]
        self.go(route)

    @property
    def visit(self) -> Visit:
        return self._visits[-1]

    @property
    def current(self) -> str:
        return self.visit.route

    def go(self, route: str) -> None:
        """Go back to `route` if it is in the stack, else push it.

        A choice made on the current screen only changes its route. A match sits directly on top of home, or of the
        competition that led to it. A competition sits on top of home, or of the list of them.
        """
        if same_screen(route, HOME):
            del self._visits[1:]
        elif same_screen(route, self.current):
            self.visit.route = route
        elif _is_match_route(route):
            self._push_onto(_is_competition_route, route)
        elif self._return_to(route):
            return
        elif _is_competition_route(route):
            self._push_onto(lambda below: same_screen(below, COMPETITIONS), route)
        else:
            self._visits.append(Visit(route))

    def back(self) -> None:
        if len(self._visits) > 1:
            self._visits.pop()

    def follow_browser(self, route: str) -> None:
        """Go to the route that the browser's Back or Forward has reached."""
        arrived = _is_match_route(self.current) or _is_competition_route(self.current)
        if arrived and route.startswith(_WAYS_IN):
            self.back()
        elif not self._return_to(route):
            self.go(route)

    def _push_onto(self, wanted: Callable[[str], bool], route: str) -> None:
        """Push `route` onto the latest visit that is `wanted`, or else onto home."""
        while len(self._visits) > 1 and not wanted(self.current):
            self._visits.pop()
        self._visits.append(Visit(route))

    def _return_to(self, route: str) -> bool:
        """Go back to the latest visit to `route`. Return False if there is none."""
        depths = [depth for depth, visit in enumerate(self._visits, 1) if visit.route == route]
        if depths:
            del self._visits[depths[-1] :]
        return bool(depths)
