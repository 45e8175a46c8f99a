"""Converts between JSON and the models. Fields, events and moves from a later release are dropped."""

from collections.abc import Sequence
from dataclasses import is_dataclass, replace
from typing import Any, TypeVar, get_args, get_type_hints

from virage_client.api.errors import understanding
from virage_client.api.events import Declined, Event, MatchEnded, MatchStarted, Nudged, Reacted, SeatEvent
from virage_client.api.models import GameInfo, Match, NewMatch, Page
from virage_engine import codec
from virage_engine.codec import Json
from virage_engine.registry import get_game

T = TypeVar("T")

_TABLE_EVENTS: dict[str, type] = {
    **dict.fromkeys(get_args(get_type_hints(SeatEvent)["type"]), SeatEvent),
    **{codec.tag_of(kind): kind for kind in (Reacted, Nudged, Declined, MatchStarted, MatchEnded)},
}


@understanding()
def read(kind: type[T], data: Json) -> T:
    value: T = codec.load(kind, data)
    return value


@understanding()
def read_match(data: Json) -> Match:
    types = get_game(data["game"], data["rules_version"]).types
    shell = read(Match, {**data, "events": []})
    return replace(
        shell,
        options=codec.load(types.options, data["options"]),
        view=None if data["view"] is None else codec.load(types.view, data["view"]),
        legal_moves=codec.load_known(types.move, data["legal_moves"]),
        events=read_events(types.event, data["events"]),
    )


def read_events(game_event: Any, items: Sequence[Json]) -> list[Event]:
    return [
        Event(item["version"], body)
        for item in items
        for body in codec.load_known(_TABLE_EVENTS.get(item["type"], game_event), [item])
    ]


@understanding()
def read_page(kind: Any, data: Json) -> Page[Any]:
    return Page(codec.load_known(kind, data["items"]), data.get("next_cursor"), data.get("server_time"))


def read_games(data: Json) -> list[GameInfo]:
    return [_with_table_sizes(game) for game in read_page(GameInfo, data).items]


def _with_table_sizes(game: GameInfo) -> GameInfo:
    """A server of release 1 states only the range of sizes. Its games take all of them, and have no teams."""
    if game.seat_counts:
        return game
    counts = list(range(game.min_seats, game.max_seats + 1))
    return replace(game, seat_counts=counts, teams={str(count): list(range(count)) for count in counts})


def write_new_match(new: NewMatch) -> Json:
    body = {name: value for name, value in codec.dump(new).items() if value is not None and name != "picks"}
    if new.rated:  # It is the default, and a server of release 1 refuses the field.
        del body["rated"]
    if body.get("bot_seats") == list(range(new.seats - len(new.bots), new.seats)):  # Likewise.
        del body["bot_seats"]
    if not new.invite:  # Likewise.
        del body["invite"]
    if is_dataclass(new.options):  # Likewise, for an option that was added since.
        usual = codec.dump(type(new.options)())  # type: ignore[misc]
        body["options"] = {name: value for name, value in body["options"].items() if value != usual[name]}
    return body | write_picks(new.game, new.picks)


def write_picks(game: str, picks: Sequence[str], rules_version: int | None = None) -> dict[str, Json]:
    if not picks:
        return {}
    with understanding():
        pieces = get_game(game, rules_version).pieces
    names = [picks] if isinstance(picks, str) else list(picks)
    return {pieces.field: codec.dump(names[0] if pieces.most == len(names) == 1 else names)}
