"""Playing again. Everyone who asks for a rematch gets the same new match."""

from contextlib import suppress
from dataclasses import replace

import msgspec

from virage_api.domain.matches.blocks import Blocks
from virage_api.domain.matches.edit import MatchEdit
from virage_api.domain.matches.lobby import Lobby, usual_seat
from virage_api.domain.matches.opening import MatchPlan, open_match, seat_for
from virage_api.domain.matches.repository import MatchRepository
from virage_api.domain.matches.series import carried_on
from virage_api.domain.matches.snapshot import IDLE_MS, Snapshot
from virage_api.domain.matches.stored import Seat, Status, StoredMatch, Visibility
from virage_api.lib.caller import Caller
from virage_api.lib.codes import derived_id
from virage_api.lib.problems import Code, ProblemError
from virage_api.storage.live.store import LiveStore
from virage_engine import codec
from virage_engine.game import AnyGame, SetupError
from virage_engine.registry import get_game


class Rematches:
    def __init__(self, matches: MatchRepository, store: LiveStore, lobby: Lobby, blocks: Blocks) -> None:
        self._matches = matches
        self._store = store
        self._lobby = lobby
        self._blocks = blocks

    async def ask(self, caller: Caller, match_id: str, *, anew: bool = False) -> Snapshot:
        """With `anew`, a rematch that has finished, or that started without the caller, is followed by another."""
        ended = MatchEdit(await self._matches.get(match_id), self._matches.clock())
        seat = ended.seat_of(caller.id)
        ended.require(Status.FINISHED, Status.ABANDONED)
        before = ended.match
        rematch = await self._find_or_open(before, caller, seat, anew=anew)
        if rematch.match.seat_of(caller.id) is None:
            await self._lobby.require_room(caller)
        await self._store.put(f"rematch:{before.id}", rematch.match.id.encode(), IDLE_MS)
        await self._store.announce(f"rematch {before.id}")

        def apply(edit: MatchEdit) -> None:
            if edit.match.seat_of(caller.id) is None:
                free = edit.seat_to_take(caller.id, usual_seat(edit.match, caller.id, before.seats))
                taken = {pick for other in edit.match.seats for pick in other.picks}
                picks = [pick for pick in _picks(before, seat, rematch.game) if pick not in taken]
                edit.sit(free, seat_for(caller, picks))

        return await self._matches.change(rematch.match.id, apply)

    async def decline(self, player_id: str, match_id: str) -> Snapshot:
        """`match_id` is that of the match on offer, or of the ended match whose rematch it is."""
        named = (await self._matches.get(match_id)).match
        played_before = named.ended and named.seat_of(player_id) is not None
        if played_before:
            offered = await self._store.get(f"rematch:{match_id}")
            if offered is None:
                raise ProblemError(Code.WRONG_STATUS, "Nobody has asked for a rematch of this match.")
            match_id = offered.decode()

        def apply(edit: MatchEdit) -> None:
            if player_id in edit.match.declined:
                return
            if not played_before and player_id not in edit.match.invited:
                raise ProblemError(Code.NOT_SEATED, "No seat in this match is on offer to you.")
            if edit.match.status is not Status.ABANDONED:
                edit.require(Status.WAITING)
                edit.decline(player_id)

        return await self._matches.change(match_id, apply)

    async def _find_or_open(self, before: StoredMatch, caller: Caller, seat: int, *, anew: bool) -> Snapshot:
        """Each rematch's id follows from the last, so all who ask agree on it. Only the latest can be joined."""
        latest, match_id = None, derived_id(before.invite_code, f"rematch of {before.id}")
        last_played = before
        while existing := await self._matches.find(match_id):
            last_played = existing.match if existing.match.result else last_played
            latest, match_id = existing, derived_id(before.invite_code, f"rematch of {match_id}")
        called_off = latest and latest.match.status is Status.ABANDONED
        if latest and not called_off and (not anew or _has_a_seat_for(latest.match, caller)):
            return latest
        await self._lobby.require_room(caller)
        plan = replace(
            _plan(before, caller, seat),
            series=carried_on(last_played, self._matches.clock()),
            muted=await self._blocks.blocking(caller.id, before.player_ids),
        )
        return await open_match(self._matches, plan, match_id)

    async def offered_after(self, match: StoredMatch, viewer: str | None) -> str | None:
        """The rematch's id. An id lets anyone watch, so a link to one unlisted match must not lead to the next."""
        if not match.ended or (match.visibility is Visibility.UNLISTED and match.seat_of(viewer) is None):
            return None
        offered = await self._store.get(f"rematch:{match.id}")
        rematch = await self._matches.find(offered.decode()) if offered else None
        if rematch is None or rematch.match.status is Status.ABANDONED:
            return None
        unwanted = (*rematch.match.declined, *rematch.match.muted, *rematch.match.removed)
        return None if viewer in unwanted else rematch.match.id


def _has_a_seat_for(rematch: StoredMatch, caller: Caller) -> bool:
    playing_in_it = rematch.status is Status.PLAYING and rematch.seat_of(caller.id) is not None
    return playing_in_it or rematch.status is Status.WAITING


def _plan(before: StoredMatch, host: Caller, host_seat: int) -> MatchPlan:
    """Under the newest rules, unless they can't take the same seats, bots and options."""

    def under(game: AnyGame) -> MatchPlan:
        seats = [Seat(bot=seat.bot) for seat in before.seats]
        seats[host_seat] = seat_for(host, _picks(before, host_seat, game))
        return MatchPlan(
            game=game,
            options=codec.load(game.types.options, msgspec.json.decode(before.options)),
            seats=seats,
            host=host_seat,
            visibility=before.visibility,
            turn_seconds=before.turn_seconds,
            bot_delay_ms=before.bot_delay_ms,
            friendly=before.friendly,
            rematch_of=before.id,
            invited=before.player_ids,
        )

    with suppress(SetupError, codec.CodecError):
        return under(get_game(before.game))
    return under(get_game(before.game, before.rules_version))


def _picks(before: StoredMatch, seat: int, game: AnyGame) -> list[str]:
    return [pick for pick in before.seats[seat].picks if pick in game.pieces.names]
