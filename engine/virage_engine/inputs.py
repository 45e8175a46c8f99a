"""Options and moves as a caller gives them, which may not be in the game's own types."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any, TypeVar, get_args

from virage_engine import codec
from virage_engine.game import MalformedMoveError, SetupError

Options = TypeVar("Options")


def read_options(kind: type[Options], given: object) -> Options:
    """A game's options, from themselves, a mapping of some of them, or None for the defaults."""
    if isinstance(given, kind):
        return given
    if given is None:
        return kind()
    if not isinstance(given, Mapping):
        raise SetupError(
            f"options: expected {kind.__module__}.{kind.__name__}, a dict or None, got {given!r:.60}."
        )
    names = option_names(kind)
    for name in given:
        if name not in names:
            raise SetupError(f"options: there is no {name!r:.40}: choose from {', '.join(names)}.")
    try:
        options: Options = codec.load(kind, {name: _as_json(value) for name, value in given.items()})
    except codec.CodecError as error:
        raise SetupError(f"{error}.") from None
    return options


def option_names(kind: Any) -> list[str]:
    return [field.name for field in fields(kind)]


def _as_json(value: object) -> codec.Json:
    """What has no form in JSON is left for `codec.load` to refuse, with the option's name."""
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    return codec.dump(value) if isinstance(value, str) else value


def check_is_move(kind: Any, given: object) -> None:
    """`kind` is the union of a game's moves. Games ask only once a move is refused, so legal ones pay nothing."""
    if not isinstance(given, kind):
        names = ", ".join(member.__name__ for member in get_args(kind))
        hint = " Read JSON with codec.load(game.types.move, data)." if isinstance(given, Mapping) else ""
        raise MalformedMoveError(
            f"{given!r:.80} is not a move of this game: expected one of legal_moves(state), which are {names}.{hint}"
        )
