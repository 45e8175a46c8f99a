"""Seeded randomness that anyone can check: HMAC-SHA-256 in counter mode. `docs/fair-play.md` specifies it."""

import hashlib
import hmac
import struct
from collections.abc import MutableSequence, Sequence
from dataclasses import dataclass, field
from numbers import Integral
from random import Random
from typing import SupportsIndex, TypeAlias, TypeVar

T = TypeVar("T")

Seed: TypeAlias = SupportsIndex | float | str | bytes
"""What may be given as a seed: see `seed_bytes`."""

SEED_BYTES = 32
_WORD_RANGE = 1 << 32
_EIGHT_WORDS = struct.Struct(">8I")


@dataclass(slots=True)
class Rng:
    """A stream of 32-bit words. Block `n` is the HMAC of `n`, as 8 big-endian bytes, keyed by the seed."""

    seed: str
    blocks: int = 0
    unread: list[int] = field(default_factory=list)
    """What is left of the last block, next word last."""

    def below(self, bound: int) -> int:
        """A number from 0 to `bound - 1`. Words that would favour the low numbers are skipped."""
        fair = _WORD_RANGE - _WORD_RANGE % bound
        while True:
            if not self.unread:
                block = hmac.digest(seed_bytes(self.seed), self.blocks.to_bytes(8, "big"), "sha256")
                self.unread = list(_EIGHT_WORDS.unpack(block)[::-1])
                self.blocks += 1
            word = self.unread.pop()
            if word < fair:
                return word % bound

    def die(self) -> int:
        return self.below(6) + 1

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffle(self, items: MutableSequence[T]) -> None:
        """Fisher-Yates, from the last item down."""
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[last], items[other] = items[other], items[last]

    def copy(self) -> "Rng":
        return Rng(self.seed, self.blocks, self.unread.copy())


def seed_bytes(seed: Seed) -> bytes:
    """The key that a seed stands for. Bytes and pairs of hexadecimal digits are the key itself.

    A number or any other text is a label, which `seed_from` turns into a key.
    """
    if isinstance(seed, str):
        try:
            return bytes.fromhex(seed)
        except ValueError:
            label = seed
    elif isinstance(seed, bytes | bytearray):
        return bytes(seed)
    elif isinstance(seed, float):
        label = str(int(seed) if seed.is_integer() else seed)
    elif isinstance(seed, Integral) and not isinstance(seed, bool):
        label = str(int(seed))
    else:
        raise TypeError(f"seed: expected a number, text or bytes, got {seed!r:.40}.")
    return bytes.fromhex(seed_from(label))


def commitment(seed: Seed) -> str:
    """What a match publishes at its start, to prove at its end that the seed never changed."""
    return hashlib.sha256(seed_bytes(seed)).hexdigest()


def seed_from(label: str | int) -> str:
    """A repeatable seed, for tests and arenas. It is no secret."""
    return hashlib.sha256(str(label).encode()).hexdigest()


def side_random(seed: Seed, purpose: str) -> Random:
    """A generator for a bot: repeatable for a match, yet it tells nothing of the seed or of the dice."""
    return Random(hmac.digest(seed_bytes(seed), f"side stream:{purpose}".encode(), "sha256"))
