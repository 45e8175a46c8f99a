"""A stored match as its record and its replay. Neither needs the rules, so neither changes when they do."""

from collections.abc import Sequence
from typing import Any

from msgspec import Raw

from virage_api.clock import to_time
from virage_api.history.formats import expand
from virage_api.history.packing import Shot
from virage_api.history.patches import patched
from virage_api.history.schemas import Frame, Record, RecordMove, RecordSeat, RecordStart, Replay
from virage_api.matches.table import Entry, Table, with_version
from virage_engine.rng import commitment
from virage_engine.verify import RECORD_FORMAT


def record_of(table: Table, log: Sequence[Entry]) -> Record:
    first, opening = next((entry, entry.opening) for entry in log if entry.opening)
    resigned = {gone.seat for gone in table.resignations}
    return Record(
        format=RECORD_FORMAT,
        id=table.id,
        game=table.game,
        rules_version=table.rules_version,
        status=table.status,
        visibility=table.visibility,
        turn_seconds=table.turn_seconds,
        started_at=to_time(first.at),
        ended_at=to_time(table.ended_at or log[-1].at),
        seats=[
            RecordSeat(
                index, seat.name, seat.player_id, seat.bot, seat.automated, [*seat.picks], index in resigned
            )
            for index, seat in enumerate(table.seats)
        ],
        options=table.options,
        seed=table.seed,
        seed_commitment=commitment(table.seed),
        start=RecordStart([[*picks] for picks in opening.picks], opening.box, _events(first)),
        moves=[
            RecordMove(played.seat, played.move, played.by, to_time(entry.at), _events(entry))
            for entry in log
            if (played := entry.played)
        ],
        resignations=[*table.resignations],
        result=table.result,
    )


def replay_of(table: Table, log: Sequence[Entry], packed_frames: bytes) -> Replay:
    entries = [entry for entry in log if entry.opening or entry.played]
    view: Any = None
    seat_fields: list[dict[str, Any]] = [{} for _ in table.seats]
    progress = [0.0] * len(table.seats)
    frames = []
    for number, (entry, shot) in enumerate(zip(entries, expand(packed_frames, list[Shot]), strict=True)):
        view = patched(view, shot.view)
        seat_fields = [fields | shot.seat_fields.get(seat, {}) for seat, fields in enumerate(seat_fields)]
        progress = [shot.progress.get(seat, share) for seat, share in enumerate(progress)]
        played = entry.played
        frames.append(
            Frame(
                seat=played.seat if played else None,
                move=played.move if played else None,
                by=played.by if played else None,
                at=to_time(entry.at),
                events=_events(entry),
                to_act=shot.to_act,
                resigned=[gone.seat for gone in table.resignations if gone.after_moves <= number],
                view=view,
                seat_views=[
                    {name: own for name, own in fields.items() if own != view[name]} for fields in seat_fields
                ],
                progress=progress,
                highlights=shot.highlights,
            )
        )
    return Replay(table.id, table.game, frames)


def _events(entry: Entry) -> list[Raw]:
    return [with_version(event, entry.version) for event in entry.game_events]
