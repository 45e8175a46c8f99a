"""What a viewer is shown of a match. Each field is chosen here: nothing stored is passed on whole."""

from collections.abc import Sequence
from typing import Any

from msgspec import Raw
from msgspec.structs import replace

from virage_api.domain.accounts.lookalikes import seat_marks
from virage_api.domain.matches import schemas
from virage_api.domain.matches.rated import why_unrated
from virage_api.domain.matches.series import score_after, wins_by_seat
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import Entry, Status, StoredMatch, raw
from virage_api.domain.matches.tags import is_open_to_all
from virage_api.lib.clock import Time, now_ms, to_time
from virage_engine.rng import commitment


def summary(snapshot: Snapshot, viewer: str | None) -> schemas.MatchSummary:
    stored = snapshot.match
    you = stored.seat_of(viewer)
    return schemas.MatchSummary(
        id=stored.id,
        game=stored.game,
        status=stored.status,
        version=stored.version,
        visibility=stored.visibility,
        seats=_seats(snapshot),
        you=you,
        to_act=snapshot.to_act,
        deadline=_deadline(snapshot),
        turn_seconds=stored.turn_seconds,
        rated=why_unrated(stored) is None,
        created_at=to_time(stored.created_at),
        updated_at=to_time(stored.updated_at),
        rematch_of=_rematch_of(stored, viewer, you),
        invited_by=_invited_by(stored, viewer),
        competition_id=stored.competition_id,
    )


def invite(snapshot: Snapshot) -> schemas.Invite:
    stored = snapshot.match
    return schemas.Invite(
        match_id=stored.id,
        game=stored.game,
        rules_version=stored.rules_version,
        status=stored.status,
        seats=_seats(snapshot),
        host=stored.host,
        options=stored.all_options,
        turn_seconds=stored.turn_seconds,
        rated=why_unrated(stored) is None,
        rematch=stored.rematch_of is not None,
    )


def match(
    snapshot: Snapshot, viewer: str | None, entries: Sequence[Entry] = (), rematch_id: str | None = None
) -> schemas.Match:
    """A spectator's Match, which is made once for each version, with this viewer's own fields laid over it."""
    if snapshot.presented is None:
        snapshot.presented = _for_spectators(snapshot)
    public: schemas.Match = snapshot.presented
    stored = snapshot.match
    you = stored.seat_of(viewer)
    on_turn = you is not None and you == snapshot.to_act and not stored.has_resigned(you)
    only_the_last = len(entries) == 1 and entries[0] is snapshot.last_entry
    return replace(
        public,
        you=you,
        invite_code=None if you is None else stored.invite_code,
        server_time=to_time(now_ms()),
        legal_moves=list(snapshot.game.legal_moves(snapshot.state)) if on_turn else [],
        view=public.view if you is None else _seat_view(snapshot, public.view, you),
        events=public.events if only_the_last else [event for entry in entries for event in entry.events()],
        rematch_of=_rematch_of(stored, viewer, you),
        rematch_id=rematch_id,
        invited=list(stored.invited) if you is not None and stored.status is Status.WAITING else [],
        invited_by=_invited_by(stored, viewer),
        needs_code=public.needs_code and viewer not in stored.invited,
    )


def _for_spectators(snapshot: Snapshot) -> schemas.Match:
    stored = snapshot.match
    updated_at, unrated = to_time(stored.updated_at), why_unrated(stored)
    return schemas.Match(
        id=stored.id,
        game=stored.game,
        status=stored.status,
        version=stored.version,
        visibility=stored.visibility,
        seats=_seats(snapshot),
        you=None,
        to_act=snapshot.to_act,
        deadline=_deadline(snapshot),
        turn_seconds=stored.turn_seconds,
        created_at=to_time(stored.created_at),
        updated_at=updated_at,
        rematch_of=None,
        invited_by=None,
        competition_id=stored.competition_id,
        rules_version=stored.rules_version,
        options=stored.all_options,
        bot_delay_ms=stored.bot_delay_ms,
        host=stored.host,
        rated=unrated is None,
        unrated_reason=unrated,
        declined=list(stored.declined),
        invited=[],
        paired=stored.paired,
        series=_series(stored),
        invite_code=None,
        needs_code=not is_open_to_all(stored),
        server_time=updated_at,
        legal_moves=[],
        view=_spectator_view(snapshot),
        events=snapshot.last_entry.events(),
        result=stored.result,
        seed_commitment=commitment(stored.seed),
        seed=stored.seed if stored.ended else None,
        rematch_id=None,
    )


def _spectator_view(snapshot: Snapshot) -> Raw | dict[str, Raw] | None:
    """During play, each field is encoded here once for all the seats."""
    if snapshot.state is None:
        return snapshot.match.final_view(None)
    view = snapshot.game.view(snapshot.state, None)
    return {name: raw(getattr(view, name)) for name in view.__dataclass_fields__}


def _seat_view(snapshot: Snapshot, spectator_view: Any, seat: int) -> Any:
    if snapshot.state is None:
        return snapshot.match.final_view(seat)
    return spectator_view | snapshot.game.seat_fields(snapshot.state, seat)


def _seats(snapshot: Snapshot) -> list[schemas.Seat]:
    stored = snapshot.match
    return [
        schemas.Seat(
            seat=index,
            team=stored.team_of(index),
            name=seat.name,
            **seat_marks(seat.player_id, seat.name),
            player_id=seat.player_id,
            bot=seat.bot,
            automated=seat.automated,
            picks=list(seat.picks),
            away=snapshot.is_away(index),
            resigned=stored.has_resigned(index),
            nudged=seat.nudged,
        )
        for index, seat in enumerate(stored.seats)
    ]


def _deadline(snapshot: Snapshot) -> Time | None:
    deadline = snapshot.deadline
    return to_time(deadline) if deadline else None


def _rematch_of(stored: StoredMatch, viewer: str | None, seat: int | None) -> str | None:
    played_before = viewer in (*stored.invited, *stored.declined) and viewer not in stored.inviters
    return stored.rematch_of if seat is not None or played_before else None


def _invited_by(stored: StoredMatch, viewer: str | None) -> str | None:
    return stored.inviter_of(viewer) if viewer and viewer in stored.offered_to else None


def _series(stored: StoredMatch) -> schemas.Series | None:
    if stored.series is None:
        return None
    score = score_after(stored)
    return schemas.Series(score.played, wins_by_seat(stored, score))
