"""Reading a move. Games may share tags and rules may change, so it is read by its match's own game and version."""

from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

import msgspec

from virage_api.domain.games.wire import WIRES, Wire, wire_of
from virage_api.lib.decoding import convert
from virage_api.lib.json_schema import Unparsed, union_of
from virage_api.lib.problems import Code, ProblemError, invalid
from virage_engine import codec
from virage_engine.game import AnyGame


class SentMove(Unparsed):
    """A move as a client sent it."""

    members = tuple(move for wire in WIRES for move in wire.moves)

    def read(self, game: AnyGame) -> Any:
        """The engine's own move. Raises `wrong_game` for another game's, and `invalid_request` for nobody's."""
        own = wire_of(game)
        try:
            return self._read(own)
        except ProblemError:
            other = self._owner()
            if other is None:
                raise
        name = other.id if other.id != game.id else f"{other.id}'s rules version {other.rules_version}"
        raise ProblemError(Code.ILLEGAL_MOVE, f"That is a move of {name}.", reason="wrong_game")

    def require_any_game(self) -> None:
        """For when there is no match to ask: a malformed move is reported before a missing match."""
        if self._owner():
            return
        tag = self.value.get("type") if isinstance(self.value, dict) else None
        for wire in WIRES:
            if tag is None or tag in _tags(wire):
                self._read(wire)
        tags = dict.fromkeys(tag for wire in WIRES for tag in _tags(wire))
        raise invalid(f"`move.type`: Expected one of {', '.join(tags)}")

    def _owner(self) -> AnyGame | None:
        for wire in WIRES:
            with suppress(ProblemError):
                self._read(wire)
                return wire.game
        return None

    def _read(self, wire: Wire) -> Any:
        try:
            return _read_cached(wire, msgspec.json.encode(self.value))
        except RecursionError:
            raise invalid("`move` is nested too deeply.") from None


@lru_cache(4096)  # a game has few moves, and a refusal is never cached
def _read_cached(wire: Wire, text: bytes) -> Any:
    checked = convert({"move": msgspec.json.decode(text)}, _envelope(wire), "The move")
    return codec.load(wire.game.types.move, msgspec.json.decode(msgspec.json.encode(checked.move)))


@cache
def _envelope(wire: Wire) -> Any:
    """Puts `move.` before the name of a field in an error."""
    return msgspec.defstruct("Envelope", [("move", union_of(wire.moves))])


def _tags(wire: Wire) -> list[str]:
    return [move.__struct_config__.tag for move in wire.moves]
