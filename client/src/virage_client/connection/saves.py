"""Stores offline matches on the device."""

import os
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime

from virage_client.api import ApiError, MatchSummary, NewMatch, Seat, Series, Status
from virage_client.device import Storage
from virage_engine import codec
from virage_engine.codec import Json
from virage_engine.game import Setup, SetupError
from virage_engine.registry import get_game
from virage_engine.rng import SEED_BYTES
from virage_engine.seating import describe_counts

FORMAT = 1
KEPT_FINISHED = 5
MOST_UNFINISHED = 20
_ID_PREFIX = "local-"
_KEY_PREFIX = "offline."


def is_offline(match_id: str) -> bool:
    return match_id.startswith(_ID_PREFIX)


def timestamp(later: float = 0) -> str:
    return datetime.fromtimestamp(time.time() + later, UTC).isoformat(timespec="milliseconds")


@dataclass(frozen=True, slots=True)
class Step:
    """A move by the seat to act, or a resignation."""

    move: Json = None
    resigns: int | None = None
    retired: tuple[int, ...] = ()
    """The seats that the resignation retires. One saved by release 1 has none, and must be replayed that way."""


@dataclass(slots=True, kw_only=True)
class SavedMatch:
    """An offline match as stored: its set-up and steps, plus enough to list it without loading its rules."""

    format: int = FORMAT
    id: str
    game: str
    rules_version: int
    options: Json
    seed: str
    box: Json
    picks: list[list[str]]
    """The pieces that each seat asked for. `seats` also has those that were dealt."""
    seats: list[Seat]
    bot_delay_ms: int
    created_at: str
    updated_at: str
    steps: list[Step] = field(default_factory=list)
    to_act: int | None = None
    """None once the match is over."""
    series: Series | None = None
    """For a rematch: the running score before it."""

    @property
    def version(self) -> int:
        return 1 + len(self.steps)

    @property
    def people(self) -> list[int]:
        return [seat.seat for seat in self.seats if seat.bot is None]

    @property
    def status(self) -> Status:
        return Status.FINISHED if self.to_act is None else Status.PLAYING

    def setup(self) -> Setup[object]:
        options = codec.load(get_game(self.game, self.rules_version).types.options, self.options)
        return Setup(len(self.seats), options, self.seed, self.picks, self.box)


class OfflineMatches:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage

    def create(self, new: NewMatch, names: Sequence[str], series: Series | None = None) -> str:
        """Start a match between `new.bots` and the named people, who share the device. Return its id."""
        game = get_game(new.game)
        if not names or len(names) + len(new.bots) != new.seats:
            raise _invalid(
                f"seats: {new.seats} seats need as many people and bots, with at least one person."
            )
        if new.seats not in game.seat_counts:
            takes = f"seats: {game.name} takes {describe_counts(game.seat_counts)}."
            raise _invalid(f"{takes} {game.seat_counts_reason}".strip())
        if unknown := set(new.bots) - set(game.levels):
            raise _invalid(f"bots: there is no level {min(unknown)!r}.")
        seats = _seats(new, names)
        self._make_room()
        save = SavedMatch(
            id=_ID_PREFIX + os.urandom(6).hex(),
            game=game.id,
            rules_version=game.rules_version,
            options=codec.dump(new.options or {}),
            seed=os.urandom(SEED_BYTES).hex(),
            box=game.box(),
            picks=[codec.dump(list(new.picks)), *([] for _ in range(new.seats - 1))],
            seats=seats,
            bot_delay_ms=new.bot_delay_ms,
            created_at=timestamp(),
            updated_at=timestamp(),
            series=series,
        )
        try:
            setup = save.setup()
            game.check_options(setup.options, new.seats)
            state, _ = game.start(setup)
        except (SetupError, codec.CodecError) as error:
            raise _invalid(str(error)) from error
        save.options = codec.dump(setup.options)
        save.seats = [
            replace(seat, picks=picks, team=team)
            for seat, picks, team in zip(save.seats, game.picks(state), game.teams(new.seats), strict=True)
        ]
        save.to_act = game.to_act(state)
        self.store(save)
        return save.id

    def unfinished(self) -> list[MatchSummary]:
        """The matches in progress, the most recently played first."""
        return [_summary(save) for save in self._all() if save.status is Status.PLAYING]

    def delete(self, match_id: str) -> None:
        self._storage.remove(storage_key(match_id))

    def load(self, match_id: str) -> SavedMatch:
        data = self._storage.get(storage_key(match_id))
        if not isinstance(data, dict):
            raise ApiError(404, "not_found", "This device has no such match.")
        if data.get("format") != FORMAT:
            raise ApiError(404, "not_found", "This match was saved by another release of the app.")
        try:
            save: SavedMatch = codec.load(SavedMatch, data)
        except codec.CodecError as error:
            raise ApiError(404, "not_found", f"This saved match is damaged: {error}") from error
        return save

    def store(self, save: SavedMatch) -> None:
        save.updated_at = timestamp()
        self._storage.set(storage_key(save.id), codec.dump(save))

    def _all(self) -> list[SavedMatch]:
        saves = []
        for key in self._storage.keys(_KEY_PREFIX):
            try:
                saves.append(self.load(key.removeprefix(_KEY_PREFIX)))
            except ApiError:
                continue
        return sorted(saves, key=lambda save: save.updated_at, reverse=True)

    def _make_room(self) -> None:
        """Delete old finished matches, or raise `ApiError` if there are too many unfinished ones."""
        saves = self._all()
        finished = [save for save in saves if save.status is Status.FINISHED]
        if len(saves) - len(finished) >= MOST_UNFINISHED:
            detail = f"This device holds {MOST_UNFINISHED} unfinished matches: finish or resign one first."
            raise ApiError(409, "limit_reached", detail)
        for save in finished[KEPT_FINISHED:]:
            self.delete(save.id)


def storage_key(match_id: str) -> str:
    return _KEY_PREFIX + match_id


def _invalid(detail: str) -> ApiError:
    return ApiError(400, "invalid_request", detail)


def _seats(new: NewMatch, names: Sequence[str]) -> list[Seat]:
    """The bots sit where they were asked to, and the people take the other seats in order."""
    bots, people = new.bots_by_seat, iter(names)
    asked = list(bots) if new.bot_seats is None else new.bot_seats
    if not len(asked) == len(bots) == len(new.bots) or not all(0 < seat < new.seats for seat in bots):
        raise _invalid(f"bot_seats: each bot needs a different seat from 1 to {new.seats - 1}.")
    return [
        Seat(seat, bot=bots[seat]) if seat in bots else Seat(seat, next(people), f"{_ID_PREFIX}{seat}")
        for seat in range(new.seats)
    ]


def _summary(save: SavedMatch) -> MatchSummary:
    return MatchSummary(
        id=save.id,
        game=save.game,
        status=save.status,
        version=save.version,
        visibility="unlisted",
        seats=save.seats,
        you=save.to_act if save.to_act in save.people else save.people[0],
        to_act=save.to_act,
        deadline=None,
        turn_seconds=None,
        created_at=save.created_at,
        updated_at=save.updated_at,
    )
