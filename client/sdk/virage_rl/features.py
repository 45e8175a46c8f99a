"""The positions of an observation: each has a name, and the value that reads as 1."""

from array import array
from collections.abc import Iterable
from functools import cached_property
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Kind = TypeVar("Kind")

Observation: TypeAlias = NDArray[np.float32]
Values: TypeAlias = "array[int]"
"""An observation being filled in, in whole numbers. Setting an item is far quicker than with NumPy."""


class Features:
    """An encoding adds all its features as it is imported, and keeps the positions that it is given."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self._most: list[int] = []

    def add(self, name: str, most: int = 1) -> int:
        self.names.append(name)
        self._most.append(most)
        return len(self.names) - 1

    def add_each(self, name: str, kinds: Iterable[Kind], most: int = 1) -> dict[Kind, int]:
        return {kind: self.add(f"{name}.{kind}", most) for kind in kinds}

    def zeros(self) -> Values:
        return array("I", (0,)) * len(self.names)

    def scaled(self, values: Values) -> Observation:
        """From 0 to 1. A few counts have no upper bound in the rules, and stop at 1."""
        observation = np.frombuffer(values, np.uintc).astype(np.float32)
        np.minimum(observation, self._scale, out=observation)
        observation /= self._scale
        return observation

    @cached_property
    def _scale(self) -> Observation:
        return np.array(self._most, np.float32)
