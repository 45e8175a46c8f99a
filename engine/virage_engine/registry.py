"""The one place in the engine that names the games. Each is imported when first asked for."""

from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module

from virage_engine.game import AnyGame

# Every rules version that a stored match may name, each with the name of a module that has a `GAME`.
_MODULES = {
    "mille-bornes": {1: "virage_engine.mille_bornes.game"},
    "scrap-racer": {1: "virage_engine.scrap_racer.game"},
    "mille-bornes-classic": {1: "virage_engine.mille_bornes_classic.game"},
}

GAME_IDS = tuple(_MODULES)
"""The games that ship with the engine. `game_ids()` also has those added by `register`."""


class UnknownGameError(LookupError):
    """A game, or a version of its rules, that this release doesn't have."""


def register(game_id: str, versions: Mapping[int, str]) -> None:
    """Add a game, or versions of one. `versions` gives each the name of a module that has a `GAME`.

    The server builds its contract from the registry as it is imported, so register before that.
    """
    if not versions:
        raise ValueError(f"{game_id} needs at least one rules version.")
    known = _MODULES.get(game_id, {})
    for version, module in versions.items():
        if known.get(version, module) != module:
            raise ValueError(f"Rules version {version} of {game_id} is already {known[version]}.")
    _MODULES[game_id] = dict(sorted({**known, **versions}.items()))
    get_game.cache_clear()


def unregister(game_id: str) -> None:
    """Remove a game with all its versions, if it is there."""
    _MODULES.pop(game_id, None)
    get_game.cache_clear()


def game_ids() -> tuple[str, ...]:
    return tuple(_MODULES)


@lru_cache
def get_game(game_id: str, rules_version: int | None = None) -> AnyGame:
    """A game under the given rules, or under the newest."""
    versions = _MODULES.get(game_id)
    if versions is None:
        raise UnknownGameError(f"There is no game {game_id!r}: choose from {', '.join(game_ids())}.")
    version = max(versions) if rules_version is None else rules_version
    if version not in versions:
        known = ", ".join(map(str, versions))
        raise UnknownGameError(f"This release lacks rules version {version} of {game_id}: it has {known}.")
    game: AnyGame = import_module(versions[version]).GAME
    if (game.id, game.rules_version) != (game_id, version):
        raise ValueError(
            f"{versions[version]} is registered as rules version {version} of {game_id}, "
            f"but its GAME is version {game.rules_version} of {game.id}."
        )
    return game


def all_games() -> list[AnyGame]:
    """Every game, under its newest rules."""
    return [get_game(game_id) for game_id in _MODULES]


def all_versions() -> list[AnyGame]:
    """Every game under every version of its rules, each game's oldest first."""
    return [get_game(game_id, version) for game_id, versions in _MODULES.items() for version in versions]
