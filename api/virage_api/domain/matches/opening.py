"""Opening a match: for its host, as a rematch, or on the server's own behalf with named seats and no host."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from virage_api.domain.matches.edit import MatchEdit
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import NO_HOST, Entry, Seat, Series, StoredMatch, Visibility, raw
from virage_api.lib.caller import Caller
from virage_api.lib.codes import new_code, new_id
from virage_engine.game import AnyGame, SetupError
from virage_engine.rng import SEED_BYTES
from virage_engine.seating import check_seat_count

DEFAULT_BOT_DELAY_MS = 700


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchPlan:
    game: AnyGame
    options: Any
    """Of the game's own type."""
    seats: Sequence[Seat]
    """A player's, a bot's or an empty one for each place. With none empty, the match starts at once."""
    host: int = NO_HOST
    visibility: Visibility = Visibility.UNLISTED
    turn_seconds: int | None = None
    bot_delay_ms: int = DEFAULT_BOT_DELAY_MS
    friendly: bool = False
    rematch_of: str | None = None
    series: Series | None = None
    paired: bool = False
    competition_id: str | None = None
    time_limit: int | None = None
    invited: Sequence[str] = ()
    """The players who are offered a seat: by the host, or as those who played the match before a rematch."""
    muted: Collection[str] = ()
    """Those of them who block the host."""

    def __post_init__(self) -> None:
        check_seat_count(self.game, len(self.seats))
        self.game.check_options(self.options, len(self.seats))
        players = [seat.player_id for seat in self.seats if seat.player_id]
        if len(set(players)) < len(players):
            raise SetupError("seats: a player can have only one.")
        if unknown := {seat.bot for seat in self.seats if seat.bot} - self.game.levels.keys():
            raise SetupError(f"bots: {self.game.name} has no level {min(unknown)}.")


def seat_for(caller: Caller, picks: Sequence[str] = ()) -> Seat:
    return Seat(caller.id, caller.name, automated=caller.automated, picks=tuple(picks))


async def open_match(matches: MatchRepository, plan: MatchPlan, match_id: str | None = None) -> Snapshot:
    """If a live match has that `match_id`, it is returned as it is. To rule out an archived one, `find` it first."""
    now = matches.clock()
    host_id = None if plan.host == NO_HOST else plan.seats[plan.host].player_id
    match = StoredMatch(
        id=match_id or new_id(),
        game=plan.game.id,
        rules_version=plan.game.rules_version,
        options=raw(plan.options),
        seed=secrets.token_hex(SEED_BYTES),
        invite_code=new_code(),
        visibility=plan.visibility,
        turn_seconds=plan.turn_seconds,
        bot_delay_ms=plan.bot_delay_ms,
        friendly=plan.friendly,
        rematch_of=plan.rematch_of,
        series=plan.series,
        paired=plan.paired,
        competition_id=plan.competition_id,
        time_limit=plan.time_limit,
        invited=tuple(plan.invited),
        inviters=dict.fromkeys(plan.invited, host_id) if host_id and not plan.rematch_of else {},
        muted=tuple(sorted(plan.muted)),
        host=plan.host,
        seats=(Seat(),) * len(plan.seats),
        teams=tuple(plan.game.teams(len(plan.seats))),
        created_at=now,
        updated_at=0,
    )
    edit = MatchEdit(Snapshot(match, Entry(0, now)), now)
    # Players sit before bots, and the `joined` events come in that order.
    for index, seat in sorted(enumerate(plan.seats), key=lambda pair: pair[1].player_id is None):
        if not seat.empty:
            edit.sit(index, seat)
    return await matches.commit(edit) or await matches.get(match.id)
