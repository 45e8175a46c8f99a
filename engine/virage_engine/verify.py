"""Checks a match's record: its seed against its commitment, and its events and result against its moves."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Literal

from virage_engine.codec import CodecError, Json, dump, load
from virage_engine.game import AnyGame, IllegalMoveError, Result, Setup
from virage_engine.outcome import outcome, seats_to_retire
from virage_engine.registry import UnknownGameError, get_game
from virage_engine.rng import SEED_BYTES, commitment
from virage_engine.seating import describe_counts

RECORD_FORMAT = 1


class RecordError(Exception):
    """A record that fails a check."""

    move: int | None = None
    """The move at fault, counted from 1, if one is."""


class MalformedError(RecordError):
    """A record with a part that is missing, or of the wrong shape."""


class UncheckableError(RecordError):
    """A record that this release can neither confirm nor refute."""


@dataclass(frozen=True, slots=True)
class Verified:
    """What a record that passed every check says."""

    game: str
    moves: int
    result: Result | None
    """None for an abandoned match."""
    own_components: bool
    """It was played with other components than this release ships."""
    rounds: int | None = None
    """How many were dealt, in a game that deals each round afresh."""


@dataclass(frozen=True, slots=True)
class Position:
    """The start of a record, where `seat`, `move` and `by` are None, or what one of its moves led to."""

    state: Any
    """It changes with the next move, so copy it to keep it."""
    events: list[Any]
    resigned: list[int]
    """The seats that gave up before the next move."""
    seat: int | None = None
    move: Json = None
    by: str | None = None


@dataclass(frozen=True, slots=True)
class _Header:
    game: str
    rules_version: int
    format: int


@dataclass(frozen=True, slots=True)
class _Seat:
    seat: int
    bot: str | None
    picks: list[str]
    resigned: bool


@dataclass(frozen=True, slots=True)
class _Start:
    picks: list[list[str]]
    box: Json
    events: list[dict[str, Json]]


@dataclass(frozen=True, slots=True)
class _Move:
    seat: int
    move: Json
    by: Literal["player", "bot", "timeout"]
    events: list[dict[str, Json]]


@dataclass(frozen=True, slots=True)
class _Resignation:
    seat: int
    after_moves: int
    retired: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class _Record:
    status: Literal["finished", "abandoned"]
    seats: list[_Seat]
    options: Json
    seed: str
    seed_commitment: str
    start: _Start
    moves: list[Json]
    resignations: list[_Resignation]
    result: Result | None

    @property
    def people(self) -> list[int]:
        return [seat.seat for seat in self.seats if seat.bot is None]

    def resigned_after(self, moves: int) -> list[int]:
        return [each.seat for each in self.resignations if each.after_moves <= moves]


def verify(data: Json) -> Verified:
    """Replay a record, or raise `RecordError` naming its first fault. Moves are counted from 1."""
    game = game_of(data)
    record: _Record = _read(_Record, data, "The record")
    *_, last = _positions(game, record)
    own_components = record.start.box not in (None, game.box())
    return Verified(game.id, len(record.moves), record.result, own_components, game.round_number(last.state))


def positions(data: Json) -> Iterator[Position]:
    """Replay a record a move at a time, with every check of `verify`. It holds only if this runs to its end."""
    return _positions(game_of(data), _read(_Record, data, "The record"))


def _positions(game: AnyGame, record: _Record) -> Iterator[Position]:
    _check_seed(record)
    _check_seats(game, record)
    state, events = _start(game, record)
    yield Position(state, events, record.resigned_after(0))
    for number, move in enumerate(record.moves, start=1):
        where = f"Move {number} (moves[{number - 1}])"
        if _outcome_after(number - 1, game, state, record):
            raise RecordError(f"{where} comes after the end of the match.")
        hand = game.round_number(state)  # Read first, since the move that ends a hand deals the next.
        try:
            made: _Move = _read(_Move, move, where)
            events = _play(game, state, made, where)
        except RecordError as fault:
            placed = type(fault)(f"{fault} That move is in hand {hand}." if hand else str(fault))
            placed.move = number
            raise placed from None
        yield Position(state, events, record.resigned_after(number), made.seat, made.move, made.by)
    _check_result(record, _outcome_after(len(record.moves), game, state, record))


def _read(kind: Any, data: Json, where: str, *, strict: bool = False) -> Any:
    try:
        return load(kind, data, strict=strict)
    except CodecError as error:
        raise MalformedError(f"{where} is malformed: {error}.") from None


def game_of(data: Json) -> AnyGame:
    """The rules that a record names."""
    header: _Header = _read(_Header, data, "The record")
    if header.format != RECORD_FORMAT:
        raise UncheckableError(f"This release reads records of format {RECORD_FORMAT}, not {header.format}.")
    try:
        return get_game(header.game, header.rules_version)
    except UnknownGameError as error:
        raise UncheckableError(str(error)) from None


def _check_seed(record: _Record) -> None:
    if not re.fullmatch(f"[0-9a-fA-F]{{{2 * SEED_BYTES}}}", record.seed):
        raise RecordError(f"The seed is not {2 * SEED_BYTES} hexadecimal digits.")
    if commitment(record.seed) != record.seed_commitment.lower():
        raise RecordError(f"The seed doesn't match its commitment: its SHA-256 is {commitment(record.seed)}.")


def _check_seats(game: AnyGame, record: _Record) -> None:
    count = len(record.seats)
    if count not in game.seat_counts:
        raise RecordError(f"{game.name} takes {describe_counts(game.seat_counts)} seats, not {count}.")
    if [seat.seat for seat in record.seats] != list(range(count)):
        raise RecordError("The seats are not numbered in order from 0.")
    resigned = [resignation.seat for resignation in record.resignations]
    if sorted(resigned) != [seat.seat for seat in record.seats if seat.resigned and seat.bot is None]:
        raise RecordError("The resignations don't agree with the players marked as resigned.")
    times = [0, *(resignation.after_moves for resignation in record.resignations), len(record.moves)]
    if times != sorted(times):
        raise RecordError("The resignations are out of order, or outside the match.")


def _start(game: AnyGame, record: _Record) -> tuple[Any, list[Any]]:
    options = _read(game.types.options, record.options, "The set of options", strict=True)
    start, seats = record.start, len(record.seats)
    asked = [piece for picks in start.picks for piece in picks]
    if len(start.picks) > seats or len(set(asked) & set(game.pieces.names)) != len(asked):
        raise RecordError(f"The start asks for pieces that can't be dealt: {_show(start.picks)}.")
    try:
        game.check_options(options, seats)
        state, events = game.start(Setup(seats, options, record.seed, start.picks, start.box))
    except ValueError as error:
        raise RecordError(f"The match can't be set up: {error}") from None
    _compare_events(start.events, events, "The start")
    if game.picks(state) != [seat.picks for seat in record.seats]:
        raise RecordError(f"The seats' picks are not those dealt, which are {_show(game.picks(state))}.")
    return state, events


def _outcome_after(moves: int, game: AnyGame, state: Any, record: _Record) -> Result | None:
    """The result after that many moves, with the resignations made by then. Their seats retire from `state`.

    A resignation after the end is refused, since it could reverse the result.
    """
    resigned: list[int] = []
    for resignation in record.resignations:
        if resignation.after_moves == moves and outcome(game, state, resigned, record.people):
            raise RecordError(
                f"After move {moves} the match is over, but seat {resignation.seat} then resigns."
            )
        if resignation.after_moves <= moves:
            resigned.append(resignation.seat)
        if resignation.after_moves == moves and resignation.retired:
            if list(resignation.retired) != seats_to_retire(game, state, resigned, record.people):
                retired = _show(resignation.retired)
                raise RecordError(f"The resignation of seat {resignation.seat} can't retire seats {retired}.")
            for seat in resignation.retired:
                game.retire(state, seat)
    return outcome(game, state, resigned, record.people)


def _play(game: AnyGame, state: Any, recorded: _Move, where: str) -> list[Any]:
    if recorded.seat != game.to_act(state):
        raise RecordError(
            f"{where} is given to seat {recorded.seat}, but seat {game.to_act(state)} was to act."
        )
    try:
        events = game.apply(state, _read(game.types.move, recorded.move, where, strict=True))
    except IllegalMoveError as error:
        raise RecordError(f"{where}, {_show(recorded.move)}, is illegal: {error}") from None
    _compare_events(recorded.events, events, where)
    return events


def _compare_events(recorded: list[dict[str, Json]], replayed: list[Any], where: str) -> None:
    # `version` is the server's count of changes, which joins and reactions raise too.
    events = [{name: value for name, value in event.items() if name != "version"} for event in recorded]
    for claimed, actual in zip_longest(events, dump(replayed), fillvalue=...):
        if claimed != actual:
            fault = f"{where} leads to {_show(actual)}, but the record has {_show(claimed)}."
            raise RecordError(fault + _difference(actual, claimed))


def _difference(actual: Json, claimed: Json) -> str:
    """Names the first field that differs, since long events are shown cut short and may look the same."""
    if actual is ... or claimed is ... or actual["type"] != claimed.get("type"):
        return ""
    name = next(name for name in actual | claimed if actual.get(name, ...) != claimed.get(name, ...))
    return f" They differ in {_show(name)}."


def _check_result(record: _Record, result: Result | None) -> None:
    where = f"After move {len(record.moves)}"
    if result is None and (record.result is not None or record.status == "finished"):
        raise RecordError(f"{where} the match is not over, but the record says that it is.")
    if result is not None and record.status != "finished":
        raise RecordError(f"{where} the match is over, but the record says that it was abandoned.")
    if result != record.result:
        actual, claimed = _show(dump(result)), _show(dump(record.result))
        raise RecordError(f"{where} the result is {actual}, but the record has {claimed}.")


def _show(value: Json) -> str:
    return "no further event" if value is ... else f"{json.dumps(value):.300}"
