"""The one place in the engine that names the games. Each is imported when first asked for."""

from functools import lru_cache
from importlib import import_module

from virage_engine.game import AnyGame

# Every rules version that a stored match may name, oldest first, each a module with a `GAME`.
_MODULES = {
    "mille-bornes": {1: "virage_engine.mille_bornes.game"},
    "scrap-racer": {1: "virage_engine.scrap_racer.game"},
}

GAME_IDS = tuple(_MODULES)


class UnknownGameError(LookupError):
    """A game, or a version of its rules, that this release doesn't have."""


@lru_cache
def get_game(game_id: str, rules_version: int | None = None) -> AnyGame:
    """A game under the given rules, or under the newest."""
    versions = _MODULES.get(game_id)
    if versions is None:
        raise UnknownGameError(f"There is no game {game_id!r}: choose from {', '.join(GAME_IDS)}.")
    module = versions.get(max(versions) if rules_version is None else rules_version)
    if module is None:
        known = ", ".join(map(str, versions))
        raise UnknownGameError(
            f"This release lacks rules version {rules_version} of {game_id}: it has {known}."
        )
    game: AnyGame = import_module(module).GAME
    return game


def all_games() -> list[AnyGame]:
    return [get_game(game_id) for game_id in GAME_IDS]
