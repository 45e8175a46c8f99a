"""The table that quick pairing asks for, which the device remembers."""

from dataclasses import dataclass

from virage_client.boards.registry import game_ids
from virage_client.device import Storage
from virage_engine import codec
from virage_engine.registry import get_game

KEY = "pairing.v1"
CLOCKS = (15, 30, 60, 86_400)
"""Fewer than a new match offers, so that strangers are likelier to want the same one."""


@dataclass(frozen=True, slots=True)
class PairingWish:
    game: str
    seats: int = 2
    turn_seconds: int = 30

    @classmethod
    def read(cls, storage: Storage) -> "PairingWish":
        """It loads no game's rules, since the home screen shows it. `with_game` checks the seats."""
        default = cls(game_ids()[0])
        try:
            wish: PairingWish = codec.load(cls, storage.get(KEY))
        except codec.CodecError:
            return default
        return wish if wish.game in game_ids() and wish.turn_seconds in CLOCKS else default

    def write(self, storage: Storage) -> None:
        storage.set(KEY, codec.dump(self))

    def with_game(self, game: str) -> "PairingWish":
        """The table keeps its size, or takes the nearest that the game has."""
        seats = min(get_game(game).seat_counts, key=lambda count: abs(count - self.seats))
        return PairingWish(game, seats, self.turn_seconds)
