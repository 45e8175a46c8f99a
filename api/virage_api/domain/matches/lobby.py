"""Creating a match, and taking or leaving a seat before it starts."""

import secrets

import msgspec

from virage_api.domain.games.pieces import picks_in
from virage_api.domain.games.wire import wire_of
from virage_api.domain.matches.bots import STAND_IN_BOT
from virage_api.domain.matches.edit import MatchEdit
from virage_api.domain.matches.opening import MatchPlan, open_match, seat_for
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.requests import Join, NewMatch
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import Seat, Status
from virage_api.domain.matches.tags import invite_tag, is_open_to_all, player_tag
from virage_api.lib.caller import Caller
from virage_api.lib.clock import DAY
from virage_api.lib.codes import fingerprint, new_id, read_code
from virage_api.lib.problems import Code, ProblemError, invalid
from virage_api.storage.live.store import LiveStore
from virage_engine.game import SetupError

MAX_OPEN_MATCHES = 500
"""For one player, while rate limits are on. It bounds the work of listing the matches that wait for them."""


class Lobby:
    def __init__(self, matches: MatchRepository, store: LiveStore, *, limited: bool) -> None:
        self._matches = matches
        self._store = store
        self._limited = limited

    async def create(self, caller: Caller, asked: NewMatch, idempotency_key: str | None) -> Snapshot:
        plan, match_id = _plan(caller, asked), None
        if idempotency_key is not None:
            match_id, is_repeat = await self._claim_key(caller, idempotency_key, asked)
            if is_repeat and (existing := await self._matches.find(match_id)):
                return existing
        await self.require_room(caller)
        return await open_match(self._matches, plan, match_id)

    async def _claim_key(self, caller: Caller, key: str, asked: NewMatch) -> tuple[str, bool]:
        """The id of the match that this key stands for, and whether the key was used before."""
        request = _fingerprint_of(asked)
        mine = f"{new_id()} {request}".encode()
        first = await self._store.put(f"idempotency:{caller.id}:{fingerprint(key)}", mine, DAY, replace=False)
        match_id, first_request = (first or mine).decode().split()
        if first_request != request:
            raise ProblemError(
                Code.KEY_REUSED, "This `Idempotency-Key` was already used for a different match."
            )
        return match_id, first is not None

    async def require_room(self, caller: Caller) -> None:
        """Refuse a player who is in too many matches to join another."""
        if not self._limited:
            return
        if len(await self._store.tagged(player_tag(caller.id), MAX_OPEN_MATCHES)) == MAX_OPEN_MATCHES:
            raise ProblemError(
                Code.LIMIT_REACHED, f"You are in {MAX_OPEN_MATCHES} matches. Finish or leave one first."
            )

    async def by_invite(self, typed: str) -> Snapshot:
        found = await self._matches.tagged(invite_tag(read_code(typed)), 1)
        if not found or found[0].match.ended:
            raise ProblemError(Code.NOT_FOUND, "No open match has that invite code.")
        return found[0]

    async def join(self, caller: Caller, match_id: str, asked: Join) -> Snapshot:
        snapshot = await self._matches.get(match_id)
        picks = picks_in(asked, snapshot.game, len(snapshot.match.seats))
        if snapshot.match.seat_of(caller.id) is None:
            await self.require_room(caller)

        def apply(edit: MatchEdit) -> None:
            match = edit.match
            if (seat := match.seat_of(caller.id)) is not None:
                if (
                    match.status is Status.PLAYING
                    and edit.base.is_away(seat)
                    and not match.has_resigned(seat)
                ):
                    edit.mark_present(seat)
                return
            code = read_code(asked.code or "").encode()
            if not is_open_to_all(match) and not secrets.compare_digest(code, match.invite_code.encode()):
                raise ProblemError(Code.BAD_INVITE, "This match needs its invite `code`, and that isn't it.")
            edit.sit(edit.free_seat(), seat_for(caller, picks))

        return await self._matches.change(match_id, apply)

    async def start(self, caller: Caller, match_id: str) -> Snapshot:
        def apply(edit: MatchEdit) -> None:
            if edit.seat_of(caller.id) != edit.match.host:
                raise ProblemError(Code.NOT_HOST, "Only the host can start the match.")
            edit.require(Status.WAITING)
            for seat in edit.empty_seats():
                edit.sit(seat, Seat(bot=STAND_IN_BOT))

        return await self._matches.change(match_id, apply)

    async def leave(self, caller: Caller, match_id: str) -> Snapshot:
        def apply(edit: MatchEdit) -> None:
            seat = edit.seat_of(caller.id)
            edit.require(Status.WAITING)
            edit.leave(seat)

        return await self._matches.change(match_id, apply)


def _fingerprint_of(asked: NewMatch) -> str:
    """A retry may span an upgrade, so a field that was added later counts only if it is not at its default."""
    fields = msgspec.to_builtins(asked)
    if asked.rated:
        del fields["rated"]
    return fingerprint(msgspec.json.encode(fields).decode())


def _plan(host: Caller, asked: NewMatch) -> MatchPlan:
    """The host has the first seat, and the bots the last."""
    game, empty = asked.rules, asked.seats - len(asked.bots) - 1
    if empty < 0:
        raise invalid(f"`bots` lists {len(asked.bots)}, which leaves you none of the {asked.seats} seats.")
    host_seat = seat_for(host, picks_in(asked, game, asked.seats))
    try:
        return MatchPlan(
            game=game,
            options=wire_of(game).options_from(asked.options),
            seats=[host_seat, *[Seat()] * empty, *(Seat(bot=level) for level in asked.bots)],
            host=0,
            visibility=asked.visibility,
            turn_seconds=asked.turn_seconds,
            bot_delay_ms=asked.bot_delay_ms,
            friendly=not asked.rated,
        )
    except SetupError as error:
        raise invalid(f"`options`: {error}") from None
