"""A stored match as its record and its replay. Neither needs the rules, so neither changes when they do."""

from collections.abc import Sequence
from typing import Any

from virage_api.domain.accounts.lookalikes import seat_marks
from virage_api.domain.history.formats import decompress
from virage_api.domain.history.packing import StoredFrame
from virage_api.domain.history.patches import patched
from virage_api.domain.history.schemas import Frame, Record, RecordMove, RecordSeat, RecordStart, Replay
from virage_api.domain.matches.rated import ladder_of, why_unrated
from virage_api.domain.matches.stored import Entry, StoredMatch
from virage_api.lib.clock import to_time
from virage_engine.rng import commitment
from virage_engine.verify import RECORD_FORMAT


def record_of(match: StoredMatch, log: Sequence[Entry]) -> Record:
    first, opening = next((entry, entry.opening) for entry in log if entry.opening)
    return Record(
        format=RECORD_FORMAT,
        id=match.id,
        game=match.game,
        rules_version=match.rules_version,
        status=match.status,
        visibility=match.visibility,
        turn_seconds=match.turn_seconds,
        rated=why_unrated(match) is None,
        ladder=ladder_of(match),
        void=match.void,
        started_at=to_time(first.at),
        ended_at=to_time(match.ended_at or log[-1].at),
        seats=[
            RecordSeat(
                seat=index,
                team=match.team_of(index),
                name=seat.name,
                **seat_marks(seat.player_id, seat.name),
                player_id=seat.player_id,
                bot=seat.bot,
                automated=seat.automated,
                picks=[*seat.picks],
                resigned=match.has_resigned(index),
            )
            for index, seat in enumerate(match.seats)
        ],
        options=match.all_options,
        seed=match.seed,
        seed_commitment=commitment(match.seed),
        start=RecordStart(
            [[*picks] for picks in opening.picks], opening.box, first.with_version(first.game_events)
        ),
        moves=[
            RecordMove(
                played.seat, played.move, played.by, to_time(entry.at), entry.with_version(entry.game_events)
            )
            for entry in log
            if (played := entry.played)
        ],
        resignations=[*match.resignations],
        result=match.result,
    )


def replay_of(match: StoredMatch, log: Sequence[Entry], packed_frames: bytes) -> Replay:
    entries = [entry for entry in log if entry.opening or entry.played]
    view: Any = None
    seat_fields: list[dict[str, Any]] = [{} for _ in match.seats]
    progress = [0.0] * len(match.seats)
    scores: list[int] | None = None
    frames = []
    for number, (entry, stored) in enumerate(
        zip(entries, decompress(packed_frames, list[StoredFrame]), strict=True)
    ):
        view = patched(view, stored.view)
        seat_fields = [fields | stored.seat_fields.get(seat, {}) for seat, fields in enumerate(seat_fields)]
        progress = [stored.progress.get(seat, share) for seat, share in enumerate(progress)]
        scores = stored.scores or scores
        played = entry.played
        frames.append(
            Frame(
                seat=played.seat if played else None,
                move=played.move if played else None,
                by=played.by if played else None,
                at=to_time(entry.at),
                events=entry.with_version(entry.game_events),
                to_act=stored.to_act,
                resigned=[gone.seat for gone in match.resignations if gone.after_moves <= number],
                view=match.defaults.view(view),
                seat_views=[
                    match.defaults.view_fields(
                        {name: own for name, own in fields.items() if own != view[name]}
                    )
                    for fields in seat_fields
                ],
                progress=progress,
                highlights=stored.highlights,
                round=stored.round,
                scores=scores,
            )
        )
    return Replay(match.id, match.game, match.rules_version, frames)
