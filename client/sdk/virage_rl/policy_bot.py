"""A trained policy as a bot, for the arena and for online play."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random
from typing import Any, SupportsIndex

from virage_engine.registry import get_game
from virage_rl.encoding import Mask
from virage_rl.features import Observation
from virage_rl.games.registry import get_encoding


class PolicyBot(ABC):
    """Subclass it with a `game` and an `act`, which gets the same observations and masks as in training."""

    game: str

    @abstractmethod
    def act(self, observation: Observation, mask: Mask, random: Random) -> SupportsIndex:
        """An action that the mask allows. Take any luck from `random`, so that a seed repeats its match."""

    def choose(self, view: Any, moves: Sequence[Any], events: Sequence[Any], random: Random) -> Any:
        encoding = get_encoding(self.game)
        if not isinstance(view, get_game(self.game).types.view):
            raise TypeError(f"{type(self).__name__} plays {self.game}, and this is not a view of that game.")
        legal = encoding.actions(view, moves)
        action = operator.index(self.act(encoding.observe(view), encoding.mask(legal), random))
        if action not in legal:
            raise ValueError(
                f"{type(self).__name__} chose action {action}, but the mask allows only {sorted(legal)}."
            )
        return legal[action]
