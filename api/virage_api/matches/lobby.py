"""Getting players to a table, and away from it."""

import secrets
from collections.abc import Callable, Sequence

import msgspec

from virage_api.clock import DAY
from virage_api.codes import derived_id, fingerprint, new_code, new_id, read_code
from virage_api.http.inputs import invalid
from virage_api.live.store import LiveStore
from virage_api.matches.draft import Draft, raw
from virage_api.matches.requests import Join, NewMatch, picks_in
from virage_api.matches.snapshot import IDLE_MS, Snapshot, invite_tag, is_open_to_all, player_tag
from virage_api.matches.table import Entry, Seat, Status, Table, Visibility
from virage_api.matches.tables import Tables
from virage_api.players.caller import Caller
from virage_api.problems import Code, ProblemError
from virage_engine.game import SetupError
from virage_engine.registry import get_game
from virage_engine.rng import SEED_BYTES

FILLER_BOT = "standard"
MAX_OPEN_MATCHES = 500
"""For one player, while rate limits are on. It bounds the work of listing the matches that wait for them."""
MOST_LISTED = 10_000


def _occupant(caller: Caller, picks: Sequence[str] = ()) -> Seat:
    return Seat(caller.id, caller.name, automated=caller.automated, picks=tuple(picks))


def _empty_seats(table: Table) -> list[int]:
    return [index for index, seat in enumerate(table.seats) if seat.empty]


class Lobby:
    def __init__(self, tables: Tables, store: LiveStore, *, limited: bool) -> None:
        self._tables = tables
        self._store = store
        self._limited = limited

    async def create(self, caller: Caller, asked: NewMatch, idempotency_key: str | None) -> Snapshot:
        game, options = asked.wire.game, asked.wire.options_from(asked.options)
        if len(asked.bots) >= asked.seats:
            raise invalid(
                f"`bots` lists {len(asked.bots)}, which leaves you none of the {asked.seats} seats."
            )
        try:
            game.check_options(options, asked.seats)
        except SetupError as error:
            raise invalid(f"`options`: {error}") from None
        host = _occupant(caller, picks_in(asked, game, asked.seats))

        match_id = fresh_id = new_id()
        if idempotency_key is not None:
            match_id = await self._id_for_key(caller, idempotency_key, asked, fresh_id)
            if match_id != fresh_id and (existing := await self._tables.find(match_id)):
                return existing
        await self._check_room(caller)
        table = Table(
            id=match_id,
            game=game.id,
            rules_version=game.rules_version,
            options=raw(options),
            seed=secrets.token_hex(SEED_BYTES),
            invite_code=new_code(),
            visibility=asked.visibility,
            turn_seconds=asked.turn_seconds,
            bot_delay_ms=asked.bot_delay_ms,
            host=0,
            seats=(Seat(),) * asked.seats,
            created_at=self._tables.clock(),
            updated_at=0,
        )
        bots = {
            index: Seat(bot=level) for index, level in enumerate(asked.bots, asked.seats - len(asked.bots))
        }
        return await self._open(table, {0: host} | bots)

    async def _id_for_key(self, caller: Caller, key: str, asked: NewMatch, fresh_id: str) -> str:
        request = fingerprint(msgspec.json.encode(asked).decode())
        mine = f"{fresh_id} {request}".encode()
        first = await self._store.put(f"idempotency:{caller.id}:{fingerprint(key)}", mine, DAY, replace=False)
        match_id, first_request = (first or mine).decode().split()
        if first_request != request:
            raise ProblemError(
                Code.KEY_REUSED, "This `Idempotency-Key` was already used for a different match."
            )
        return match_id

    async def _check_room(self, caller: Caller) -> None:
        if (
            self._limited
            and len(await self._store.tagged(player_tag(caller.id), MAX_OPEN_MATCHES)) == MAX_OPEN_MATCHES
        ):
            raise ProblemError(
                Code.LIMIT_REACHED, f"You are in {MAX_OPEN_MATCHES} matches. Finish or leave one first."
            )

    async def _open(self, table: Table, occupants: dict[int, Seat]) -> Snapshot:
        """Store a new table, or give the one with its id that another request stored first."""
        draft = Draft(Snapshot(table, Entry(0, table.created_at)), table.created_at)
        for seat, occupant in occupants.items():
            draft.sit(seat, occupant)
        return await self._tables.commit(draft) or await self._tables.get(table.id)

    async def by_invite(self, typed: str) -> Snapshot:
        found = await self._tables.tagged(invite_tag(read_code(typed)), 1)
        if not found or found[0].table.ended:
            raise ProblemError(Code.NOT_FOUND, "No open match has that invite code.")
        return found[0]

    async def join(self, caller: Caller, match_id: str, asked: Join) -> Snapshot:
        if (await self._tables.get(match_id)).table.seat_of(caller.id) is None:
            await self._check_room(caller)

        def edit(draft: Draft) -> None:
            table = draft.table
            if (seat := table.seat_of(caller.id)) is not None:
                if (
                    table.status is Status.PLAYING
                    and draft.base.is_away(seat)
                    and not draft.base.has_resigned(seat)
                ):
                    draft.show_up(seat)
                return
            code = read_code(asked.code or "").encode()
            if not is_open_to_all(table) and not secrets.compare_digest(code, table.invite_code.encode()):
                raise ProblemError(Code.BAD_INVITE, "This match needs its invite `code`, and that isn't it.")
            occupant = _occupant(caller, picks_in(asked, draft.base.game, len(table.seats)))
            draft.sit(_free_seat(draft), occupant)

        return await self._tables.change(match_id, edit)

    async def start(self, caller: Caller, match_id: str) -> Snapshot:
        def edit(draft: Draft) -> None:
            if draft.seat_of(caller.id) != draft.table.host:
                raise ProblemError(Code.NOT_HOST, "Only the host can start the match.")
            draft.require(Status.WAITING)
            for seat in _empty_seats(draft.table):
                draft.sit(seat, Seat(bot=FILLER_BOT))

        return await self._tables.change(match_id, edit)

    async def leave(self, caller: Caller, match_id: str) -> Snapshot:
        def edit(draft: Draft) -> None:
            seat = draft.seat_of(caller.id)
            draft.require(Status.WAITING)
            draft.leave(seat)

        return await self._tables.change(match_id, edit)

    async def rematch(self, caller: Caller, match_id: str) -> Snapshot:
        ended = Draft(await self._tables.get(match_id), self._tables.clock())
        seat = ended.seat_of(caller.id)
        ended.require(Status.FINISHED, Status.ABANDONED)
        before = ended.table
        again = await self._rematch_of(before, caller, seat)
        if again.table.seat_of(caller.id) is None:
            await self._check_room(caller)
        await self._store.put(f"rematch:{before.id}", again.table.id.encode(), IDLE_MS)

        def edit(draft: Draft) -> None:
            if draft.table.seat_of(caller.id) is None:
                free = _free_seat(draft)
                taken = {pick for other in draft.table.seats for pick in other.picks}
                picks = [pick for pick in before.seats[seat].picks if pick not in taken]
                draft.sit(seat if draft.table.seats[seat].empty else free, _occupant(caller, picks))

        return await self._tables.change(again.table.id, edit)

    async def _rematch_of(self, before: Table, caller: Caller, seat: int) -> Snapshot:
        """The same for everyone who asks. One that its host called off is followed by another."""
        match_id = derived_id(before.invite_code, f"rematch of {before.id}")
        while existing := await self._tables.find(match_id):
            if existing.table.status is not Status.ABANDONED:
                return existing
            match_id = derived_id(before.invite_code, f"rematch of {match_id}")
        await self._check_room(caller)
        table = Table(
            id=match_id,
            game=before.game,
            rules_version=get_game(before.game).rules_version,
            options=before.options,
            seed=secrets.token_hex(SEED_BYTES),
            invite_code=new_code(),
            visibility=before.visibility,
            turn_seconds=before.turn_seconds,
            bot_delay_ms=before.bot_delay_ms,
            rematch_of=before.id,
            invited=tuple(other.player_id for other in before.seats if other.player_id),
            host=seat,
            seats=(Seat(),) * len(before.seats),
            created_at=self._tables.clock(),
            updated_at=0,
        )
        bots = {index: Seat(bot=other.bot) for index, other in enumerate(before.seats) if other.bot}
        return await self._open(table, {seat: _occupant(caller, before.seats[seat].picks)} | bots)

    async def offered_rematch(self, table: Table, viewer: str | None) -> str | None:
        """An id lets anyone watch, so a link to one unlisted match must not lead to the next."""
        if not table.ended or (table.visibility is Visibility.UNLISTED and table.seat_of(viewer) is None):
            return None
        offered = await self._store.get(f"rematch:{table.id}")
        again = await self._tables.find(offered.decode()) if offered else None
        return again.table.id if again and again.table.status is not Status.ABANDONED else None

    async def rename(self, player_id: str, name: str, automated: bool) -> None:
        def edit(draft: Draft, seat: int) -> None:
            # The mark decides whether a match is rated, so nobody may change it on seeing how the match goes.
            started = draft.table.status is Status.PLAYING
            draft.rename(seat, name, draft.table.seats[seat].automated if started else automated)

        await self._in_every_match(player_id, edit)

    async def withdraw(self, player_id: str) -> None:
        def edit(draft: Draft, seat: int) -> None:
            draft.rename(seat, None, draft.table.seats[seat].automated)
            if draft.table.status is Status.WAITING:
                draft.leave(seat)
            elif not draft.base.has_resigned(seat):
                draft.resign(seat)

        await self._in_every_match(player_id, edit)

    async def _in_every_match(self, player_id: str, edit_seat: Callable[[Draft, int], None]) -> None:
        def edit(draft: Draft) -> None:
            seat = draft.table.seat_of(player_id)
            if seat is not None and not draft.table.ended:
                edit_seat(draft, seat)

        for _, match_id in await self._store.tagged(player_tag(player_id), MOST_LISTED):
            await self._tables.change(match_id, edit)


def _free_seat(draft: Draft) -> int:
    draft.require(Status.WAITING, Status.PLAYING)
    if free := _empty_seats(draft.table):
        return free[0]
    raise ProblemError(Code.MATCH_FULL, "Every seat in this match is taken.")
