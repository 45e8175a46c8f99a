"""Every route, in the order of the reference."""

from collections.abc import Sequence
from typing import NamedTuple

from virage_api import general
from virage_api.history import routes as history
from virage_api.http.route import Route
from virage_api.matches import routes as matches
from virage_api.players import routes as players


class Section(NamedTuple):
    name: str
    description: str
    routes: Sequence[Route]


SECTIONS = [
    Section("server", "Its health, and its games.", general.ROUTES),
    Section("players", "Players and their tokens.", players.ROUTES),
    Section("matches", "Setting up, playing and watching.", matches.ROUTES),
    Section("history", "Finished matches, and what is worked out from them.", history.ROUTES),
]


def by_path() -> dict[str, list[Route]]:
    paths: dict[str, list[Route]] = {}
    for section in SECTIONS:
        for route in section.routes:
            paths.setdefault(route.path, []).append(route)
    return paths
