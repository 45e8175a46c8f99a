from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, TypeAlias

from msgspec import Meta, Struct

from virage_api.domain.games.wire import wire_of
from virage_api.lib.json_schema import standalone_schema
from virage_engine import game as engine
from virage_engine.registry import game_ids

if TYPE_CHECKING:
    GameId: TypeAlias = str
else:
    GameId = Literal[game_ids()]


class Game(Struct):
    id: str
    name: str
    rules_version: Annotated[int, Meta(description="The rules that a new match gets.")]
    min_seats: int
    max_seats: int
    seat_counts: Annotated[list[int], Meta(description="The table sizes. There may be gaps between them.")]
    seat_counts_reason: Annotated[str, Meta(description="Why there is a gap, in English. It may be empty.")]
    teams: Annotated[dict[str, list[int]], Meta(description="By table size, each seat's team.")]
    bots: Annotated[list[str], Meta(description="The levels, weakest first.")]
    pieces: Annotated[engine.Pieces, Meta(description="With no `names`, the game has nothing to pick.")]
    analysis: Annotated[bool, Meta(description="Whether its finished matches can be analysed.")]
    options_schema: Annotated[dict[str, Any], Meta(description="The JSON Schema of `options`.")]

    @classmethod
    def of(cls, game: engine.AnyGame) -> Self:
        return cls(
            id=game.id,
            name=game.name,
            rules_version=game.rules_version,
            min_seats=game.min_seats,
            max_seats=game.max_seats,
            seat_counts=[*game.seat_counts],
            seat_counts_reason=game.seat_counts_reason,
            teams={str(seats): game.teams(seats) for seats in game.seat_counts},
            bots=[*game.levels],
            pieces=game.pieces,
            analysis=game.has_analysis,
            options_schema=standalone_schema(wire_of(game).options_request),
        )


class GameList(Struct):
    items: list[Game]
