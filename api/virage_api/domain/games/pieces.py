"""The request fields in which a player asks for pieces, such as `pawn`. Games may share a field's name."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from virage_api.lib.json_schema import union_of
from virage_api.lib.problems import invalid
from virage_engine.game import AnyGame, Pieces
from virage_engine.registry import all_versions

_FIELDS = dict.fromkeys(game.pieces.field for game in all_versions() if game.pieces.names)


def piece_fields(games: Sequence[AnyGame]) -> list[tuple[str, Any, None]]:
    """For `msgspec.defstruct`. Each field takes what any of these games takes in it."""
    by_field = {
        field: [game.pieces for game in games if game.pieces.field == field and game.pieces.names]
        for field in _FIELDS
    }
    return [(field, _field_type(offers), None) for field, offers in by_field.items() if offers]


def _field_type(offers: Sequence[Pieces]) -> Any:
    kinds: list[Any] = []
    if single := [name for pieces in offers if pieces.most == 1 for name in pieces.names]:
        kinds.append(Literal[*single])
    if several := [name for pieces in offers if pieces.most > 1 for name in pieces.names]:
        name: Any = Literal[*several]
        rules = Meta(
            max_length=max(pieces.most for pieces in offers), extra_json_schema={"uniqueItems": True}
        )
        kinds.append(Annotated[list[name], rules])
    return union_of([*kinds, None])


def picks_in(request: Struct, game: AnyGame, seats: int) -> tuple[str, ...]:
    """The pieces that a request asks for, checked against one game at one table size."""
    pieces, field = game.pieces, game.pieces.field
    for other in _FIELDS:
        if getattr(request, other, None) and not (other == field and pieces.names):
            takes = f"takes `{field}`" if pieces.names else "has no pieces"
            raise invalid(f"`{other}` is not for {game.id}, which {takes}.")
    asked = getattr(request, field, None) or ()
    picks = (asked,) if isinstance(asked, str) else tuple(asked)
    if not set(picks) <= set(pieces.names):
        raise invalid(f"`{field}`: Expected one of {', '.join(sorted(pieces.names))}")
    if len(set(picks)) < len(picks):
        raise invalid(f"`{field}` names the same one twice.")
    if len(picks) > (most := game.pieces_per_seat(seats)):
        raise invalid(f"`{field}` names {len(picks)}, but with {seats} seats each player has {most}.")
    return picks
