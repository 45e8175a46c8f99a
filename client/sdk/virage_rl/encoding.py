"""How a game's views become observations, and its moves actions."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
from gymnasium.spaces import Box, Discrete, Space
from numpy.typing import NDArray

from virage_rl.features import Observation

Move = TypeVar("Move")
View = TypeVar("View")

Mask: TypeAlias = NDArray[np.int8]


class Encoding(ABC, Generic[Move, View]):
    """It is given a seat's view and never the state, so a policy sees in training just what a bot sees online.

    Its sizes are the same at every table size and with any options.
    """

    feature_names: Sequence[str]
    """One for each position of an observation."""
    action_names: Sequence[str]

    @abstractmethod
    def observe(self, view: View, /) -> Observation:
        """Numbers from 0 to 1."""

    @abstractmethod
    def actions(self, view: View, moves: Sequence[Move], /) -> dict[int, Move]:
        """The legal moves of the seat whose view this is, each under its action."""

    @abstractmethod
    def describe(self, view: View, /) -> str:
        """The position in a few lines of text."""

    def mask(self, actions: Iterable[int]) -> Mask:
        mask = np.zeros(len(self.action_names), np.int8)
        for action in actions:
            mask[action] = 1
        return mask

    def observation_space(self) -> Space[Observation]:
        box: Space[Any] = Box(0, 1, (len(self.feature_names),), np.float32)
        return box

    def action_space(self) -> "Discrete[np.int64]":  # Older releases of Gymnasium take no parameter here.
        return Discrete(len(self.action_names))


def seat_of(seat: int | None) -> int:
    if seat is None:
        raise ValueError("This is a spectator's view. An observation is made from the view of a seat.")
    return seat
