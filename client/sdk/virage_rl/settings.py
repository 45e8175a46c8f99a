"""What stays the same from one episode to the next. It is checked as the environment is made."""

import logging
from collections.abc import Mapping
from typing import Any

from virage_engine.game import Setup, SetupError
from virage_engine.inputs import option_names, read_options
from virage_engine.registry import get_game
from virage_engine.rng import Seed
from virage_rl.episode import Episode
from virage_rl.games.registry import get_encoding

RENDER_MODES = ["ansi", "human"]

_log = logging.getLogger("virage_rl")


class Settings:
    def __init__(self, game: str, seats: int, options: Any, render_mode: str | None) -> None:
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode: expected 'ansi', 'human' or None, got {render_mode!r:.40}.")
        self.encoding = get_encoding(game)
        self.game = get_game(game)
        self.seats = seats
        self.options = read_options(self.game.types.options, options)
        self._warned = False
        self.start(seed=0)  # The game refuses a table that it can't seat only as it deals.

    def start(self, seed: Seed) -> Episode:
        return Episode(self.game, self.encoding, Setup(self.seats, self.options, seed))

    def check_reset_options(self, options: Mapping[str, Any] | None) -> None:
        """Both libraries expect `reset` to ignore options that it doesn't know. The game's own are a mistake."""
        for name in options or ():
            if name in option_names(self.game.types.options):
                raise SetupError(f"{name}: give the game's options to env() or gym_env(), not to reset().")

    def warn_of_forfeit(self, episode: Episode) -> None:
        """Only once, as a learner that ignores the mask forfeits nearly every match."""
        if episode.forfeit and not self._warned:
            self._warned = True
            _log.warning("%s Later forfeits are reported only in `info`.", episode.forfeit)
