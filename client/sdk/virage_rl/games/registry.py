"""The one place in this package that lists the games."""

from typing import Any

from virage_engine.registry import UnknownGameError
from virage_rl.encoding import Encoding
from virage_rl.games.mille_bornes import MilleBornesEncoding
from virage_rl.games.mille_bornes_classic import ClassicEncoding
from virage_rl.games.scrap_racer import ScrapRacerEncoding

_ENCODINGS: dict[str, Encoding[Any, Any]] = {
    "mille-bornes": MilleBornesEncoding(),
    "scrap-racer": ScrapRacerEncoding(),
    "mille-bornes-classic": ClassicEncoding(),
}


def get_encoding(game: str) -> Encoding[Any, Any]:
    if not isinstance(game, str) or game not in _ENCODINGS:
        raise UnknownGameError(
            f"There is no environment for {game!r:.60}: choose from {', '.join(_ENCODINGS)}."
        )
    return _ENCODINGS[game]
