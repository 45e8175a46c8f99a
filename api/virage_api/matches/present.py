"""What a viewer is shown of a match. Each field is chosen here: nothing stored is passed on whole."""

from collections.abc import Sequence
from typing import Any

from virage_api.clock import now_ms, to_time
from virage_api.matches import schemas
from virage_api.matches.snapshot import Snapshot
from virage_api.matches.table import Entry
from virage_engine.rng import commitment


def seats(snapshot: Snapshot) -> list[schemas.Seat]:
    return [
        schemas.Seat(
            index,
            seat.name,
            seat.player_id,
            seat.bot,
            seat.automated,
            list(seat.picks),
            snapshot.is_away(index),
            snapshot.has_resigned(index),
        )
        for index, seat in enumerate(snapshot.table.seats)
    ]


def _summary_fields(snapshot: Snapshot, you: int | None) -> tuple[Any, ...]:
    table, deadline = snapshot.table, snapshot.deadline
    return (
        table.id,
        table.game,
        table.status,
        table.version,
        table.visibility,
        seats(snapshot),
        you,
        snapshot.to_act,
        to_time(deadline) if deadline else None,
        table.turn_seconds,
        to_time(table.created_at),
        to_time(table.updated_at),
    )


def summary(snapshot: Snapshot, player_id: str | None) -> schemas.MatchSummary:
    return schemas.MatchSummary(*_summary_fields(snapshot, snapshot.table.seat_of(player_id)))


def match(
    snapshot: Snapshot, player_id: str | None, entries: Sequence[Entry] = (), rematch_id: str | None = None
) -> schemas.Match:
    table = snapshot.table
    you = table.seat_of(player_id)
    on_turn = player_id is not None and player_id == snapshot.awaited
    return schemas.Match(  # type: ignore[misc]  # mypy can't count the fields in the tuple
        *_summary_fields(snapshot, you),
        rules_version=table.rules_version,
        options=table.options,
        bot_delay_ms=table.bot_delay_ms,
        host=table.host,
        invite_code=None if you is None else table.invite_code,
        server_time=to_time(now_ms()),
        legal_moves=list(snapshot.game.legal_moves(snapshot.state)) if on_turn else [],
        view=_view(snapshot, you),
        events=[event for entry in entries for event in entry.events()],
        result=table.result,
        seed_commitment=commitment(table.seed),
        seed=table.seed if table.ended else None,
        rematch_id=rematch_id,
    )


def _view(snapshot: Snapshot, you: int | None) -> Any:
    if snapshot.state is not None:
        return snapshot.game.view(snapshot.state, you)
    views = snapshot.table.final_views
    return views[-1 if you is None else you] if views else None


def invite(snapshot: Snapshot) -> schemas.Invite:
    table = snapshot.table
    return schemas.Invite(
        table.id, table.game, table.status, seats(snapshot), table.options, table.turn_seconds
    )
