"""Creating a match, and taking or leaving a seat before it starts."""

import secrets
from collections.abc import Sequence
from dataclasses import replace

from virage_api.domain.games.pieces import picks_in
from virage_api.domain.games.wire import wire_of
from virage_api.domain.matches import ended_invites
from virage_api.domain.matches.blocks import Blocks
from virage_api.domain.matches.bots import STAND_IN_BOT
from virage_api.domain.matches.creation_keys import CreationKey, withdrawn_key
from virage_api.domain.matches.edit import MatchEdit
from virage_api.domain.matches.invitations import Invitations
from virage_api.domain.matches.opening import MatchPlan, open_match, seat_for
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.requests import Join, NewMatch
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import Seat, Status, StoredMatch
from virage_api.domain.matches.tags import invite_tag, is_open_to_all, player_tag
from virage_api.lib.caller import Caller
from virage_api.lib.codes import read_code
from virage_api.lib.problems import Code, ProblemError, invalid
from virage_api.storage.live.store import LiveStore
from virage_engine.game import SetupError

MAX_OPEN_MATCHES = 500
"""For one player, while rate limits are on. It bounds the work of listing the matches that wait for them."""


class Lobby:
    def __init__(
        self,
        matches: MatchRepository,
        store: LiveStore,
        invitations: Invitations,
        blocks: Blocks,
        *,
        limited: bool,
    ) -> None:
        self._matches = matches
        self._store = store
        self._invitations = invitations
        self._blocks = blocks
        self._limited = limited

    async def create(self, caller: Caller, asked: NewMatch, idempotency_key: str | None) -> Snapshot:
        plan = _plan(caller, asked)
        if idempotency_key is None:
            return await self._open(caller, plan, None)
        key = CreationKey(self._store, caller.id, idempotency_key)
        match_id, is_repeat = await key.claim(asked)
        if is_repeat and (existing := await self._matches.find(match_id)):
            return existing
        opened = await self._open(caller, plan, match_id)
        if await key.is_withdrawn():  # Since the claim, when there may have been no match to call off yet.
            await self._call_off_if_unused(caller, match_id)
            raise withdrawn_key()
        return opened

    async def _open(self, host: Caller, plan: MatchPlan, match_id: str | None) -> Snapshot:
        await self.require_room(host)
        muted = await self._invitations.check(host.id, plan.invited, "invite")
        return await open_match(self._matches, replace(plan, muted=muted), match_id)

    async def withdraw(self, caller: Caller, idempotency_key: str) -> None:
        """Take back a creation whose answer was lost, whether or not its request has arrived."""
        match_id = await CreationKey(self._store, caller.id, idempotency_key).withdraw()
        if await self._matches.find(match_id):
            await self._call_off_if_unused(caller, match_id)

    async def _call_off_if_unused(self, host: Caller, match_id: str) -> None:
        def apply(edit: MatchEdit) -> None:
            match = edit.match
            alone = {seat.player_id for seat in match.seats} <= {host.id, None}
            unplayed = match.status is Status.WAITING or match.seats[match.host].unmoved
            if alone and unplayed and not match.ended:
                edit.abandon()

        await self._matches.change(match_id, apply)

    async def require_room(self, caller: Caller) -> None:
        """Refuse a player who is in too many matches to join another."""
        if not self._limited:
            return
        if len(await self._store.tagged(player_tag(caller.id), MAX_OPEN_MATCHES)) == MAX_OPEN_MATCHES:
            raise ProblemError(
                Code.LIMIT_REACHED, f"You are in {MAX_OPEN_MATCHES} matches. Finish or leave one first."
            )

    async def by_invite(self, typed: str, *, ended: bool = False) -> Snapshot:
        """With `ended`, a match that is over is found too."""
        code = read_code(typed)
        found = next(iter(await self._matches.tagged(invite_tag(code), 1)), None)
        if found is None and ended and (match_id := await ended_invites.match_id_of(self._store, code)):
            found = await self._matches.find(match_id)
        if found is None or (found.match.ended and not ended):
            raise ProblemError(Code.NOT_FOUND, "No open match has that invite code.")
        return found

    async def join(self, caller: Caller, match_id: str, asked: Join) -> Snapshot:
        snapshot = await self._matches.get(match_id)
        picks = picks_in(asked, snapshot.game, len(snapshot.match.seats))
        if asked.seat is not None and asked.seat >= len(snapshot.match.seats):
            raise invalid(f"`seat`: this match has seats 0 to {len(snapshot.match.seats) - 1}.")
        earlier = await self._earlier_seats(snapshot.match)
        if snapshot.match.seat_of(caller.id) is None:
            await self.require_room(caller)
            # Or a blocked player could pair themselves by hand. They aren't told why.
            if snapshot.match.paired and await self._blocks.blocking(caller.id, snapshot.match.player_ids):
                raise ProblemError(Code.MATCH_FULL, "This match has no seat left for you.")

        def apply(edit: MatchEdit) -> None:
            match = edit.match
            if (seat := match.seat_of(caller.id)) is not None:
                if asked.seat not in (None, seat):
                    edit.change_seats(seat, asked.seat)
                elif (
                    match.status is Status.PLAYING
                    and edit.base.is_away(seat)
                    and not match.has_resigned(seat)
                ):
                    edit.mark_present(seat)
                return
            code = read_code(asked.code or "").encode()
            needs_code = not is_open_to_all(match) and caller.id not in match.invited
            if needs_code and not secrets.compare_digest(code, match.invite_code.encode()):
                raise ProblemError(Code.BAD_INVITE, "This match needs its invite `code`, and that isn't it.")
            wanted = usual_seat(match, caller.id, earlier) if asked.seat is None else asked.seat
            edit.sit(edit.seat_to_take(caller.id, wanted), seat_for(caller, picks))

        return await self._matches.change(match_id, apply)

    async def _earlier_seats(self, match: StoredMatch) -> Sequence[Seat]:
        """For a rematch that waits: the seats of the match before it."""
        if match.rematch_of is None or match.status is not Status.WAITING:
            return ()
        before = await self._matches.find(match.rematch_of)
        return before.match.seats if before else ()

    async def start(self, caller: Caller, match_id: str) -> Snapshot:
        def apply(edit: MatchEdit) -> None:
            if edit.seat_of(caller.id) != edit.match.host and not edit.match.paired:
                raise ProblemError(Code.NOT_HOST, "Only the host can start the match.")
            edit.require(Status.WAITING)
            for seat in edit.empty_seats():
                edit.sit(seat, Seat(bot=STAND_IN_BOT))

        return await self._matches.change(match_id, apply)

    async def free_seat(self, caller: Caller, match_id: str, seat: int) -> Snapshot:
        def apply(edit: MatchEdit) -> None:
            if edit.seat_of(caller.id) != edit.match.host:
                raise ProblemError(Code.NOT_HOST, "Only the host can free a seat.")
            edit.require(Status.WAITING)
            if seat >= len(edit.match.seats):
                raise ProblemError(Code.NOT_FOUND, f"This match's last seat is {len(edit.match.seats) - 1}.")
            if seat == edit.match.host:
                raise invalid("`seat` is your own. To give it up, leave the match.")
            if not edit.match.seats[seat].empty:
                edit.free(seat)

        return await self._matches.change(match_id, apply)

    async def leave(self, caller: Caller, match_id: str) -> Snapshot:
        def apply(edit: MatchEdit) -> None:
            seat = edit.seat_of(caller.id)
            edit.require(Status.WAITING)
            edit.leave(seat)

        return await self._matches.change(match_id, apply)


def usual_seat(match: StoredMatch, player_id: str, earlier: Sequence[Seat]) -> int | None:
    """In a rematch partners stay partners: a player has the seat they had, or else one that is kept for nobody."""
    empty = {index: seat.player_id for index, seat in enumerate(earlier) if match.seats[index].empty}
    own = [index for index, had_it in empty.items() if had_it == player_id]
    spare = [index for index, had_it in empty.items() if had_it not in match.invited]
    return next(iter(own + spare), None)


def _bots_by_seat(asked: NewMatch) -> dict[int, str]:
    count = len(asked.bots)
    if count >= asked.seats:
        raise invalid(f"`bots` lists {count}, which leaves you none of the {asked.seats} seats.")
    seats = range(asked.seats - count, asked.seats) if asked.bot_seats is None else asked.bot_seats
    if not len(seats) == len(set(seats)) == count or any(seat >= asked.seats for seat in seats):
        raise invalid(f"`bot_seats` needs a different seat from 1 to {asked.seats - 1} for each of `bots`.")
    return dict(zip(seats, asked.bots, strict=True))


def _plan(host: Caller, asked: NewMatch) -> MatchPlan:
    """The host has the first seat."""
    game, bots = asked.rules, _bots_by_seat(asked)
    if asked.invite and len(bots) == asked.seats - 1:
        raise invalid("`bots` fill every other seat, which leaves none for `invite`.")
    host_seat = seat_for(host, picks_in(asked, game, asked.seats))
    try:
        return MatchPlan(
            game=game,
            options=wire_of(game).options_from(asked.options),
            seats=[host_seat, *(Seat(bot=bots.get(seat)) for seat in range(1, asked.seats))],
            host=0,
            visibility=asked.visibility,
            turn_seconds=asked.turn_seconds,
            bot_delay_ms=asked.bot_delay_ms,
            friendly=not asked.rated,
            invited=list(dict.fromkeys(asked.invite)),
        )
    except SetupError as error:
        raise invalid(f"`options`: {error}") from None
