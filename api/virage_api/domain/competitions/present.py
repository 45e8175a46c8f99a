"""What a viewer is shown of a competition."""

from collections.abc import Mapping
from typing import NamedTuple, Self

import msgspec
from msgspec.structs import asdict, replace

from virage_api.domain.accounts.lookalikes import seat_marks
from virage_api.domain.competitions import schemas
from virage_api.domain.competitions.scoring import points_for_a_win, share_beaten
from virage_api.domain.competitions.standings import Tally, standings
from virage_api.domain.competitions.stored import EntrantStatus, Round, StoredCompetition, Table, TableStatus
from virage_api.lib.clock import to_time
from virage_api.storage.sql.database import AnyRow

_DIGITS = 2


class Results(NamedTuple):
    """What every viewer of one version is shown alike. It holds no name, so it can be cached."""

    competition: StoredCompetition
    rounds: list[schemas.CompetitionRound]
    tallies: list[Tally]

    @classmethod
    def of(cls, competition: StoredCompetition) -> Self:
        for_a_win = points_for_a_win(competition)
        rounds = [_round(round_, for_a_win) for round_ in competition.opened_rounds]
        return cls(competition, rounds, standings(competition))


def summary(
    stored: StoredCompetition, players: Mapping[str, AnyRow], viewer: str | None, match_id: str | None
) -> schemas.CompetitionSummary:
    in_play = [round_ for round_ in stored.opened_rounds[-1:] if not round_.over]
    time_limit = in_play[0].time_limit if in_play else None
    return schemas.CompetitionSummary(
        id=stored.id,
        name=stored.name,
        game=stored.game,
        format=stored.format,
        table_size=stored.table_size,
        turn_seconds=stored.turn_seconds,
        round_seconds=stored.round_seconds,
        status=stored.status,
        organiser=_participant(players[stored.organiser_id]),
        entrants=len(stored.active),
        round=len(stored.opened_rounds),
        total_rounds=stored.total_rounds,
        round_ends_at=None if time_limit is None else to_time(time_limit),
        starts_at=None if stored.starts_at is None else to_time(stored.starts_at),
        created_at=to_time(stored.created_at),
        your_status=stored.entrants.get(viewer or ""),
        your_match=match_id,
    )


def competition(
    results: Results, players: Mapping[str, AnyRow], viewer: str | None, match_id: str | None
) -> schemas.Competition:
    stored = results.competition
    shown = summary(stored, players, viewer, match_id)
    may_invite = viewer == stored.organiser_id or shown.your_status is EntrantStatus.ACTIVE
    return schemas.Competition(
        **asdict(shown),
        version=stored.version,
        options=msgspec.to_builtins(stored.game_options),
        rated=stored.rated,
        invite_code=stored.invite_code if may_invite else None,
        open=stored.takes_entries,
        ended_early=stored.ended_early,
        rounds=results.rounds,
        standings=[_standing(tally, players[tally.player_id]) for tally in results.tallies],
    )


def narrowed(shown: schemas.Competition, number: int | None, player_id: str | None) -> schemas.Competition:
    """With only one round, or only one entrant's tables and byes, or both."""
    rounds = [round_ for round_ in shown.rounds if number in (None, round_.number)]
    return replace(shown, rounds=[_part_of(round_, player_id) for round_ in rounds] if player_id else rounds)


def _part_of(round_: schemas.CompetitionRound, player_id: str) -> schemas.CompetitionRound:
    tables = [table for table in round_.tables if any(seat.player_id == player_id for seat in table.seats)]
    byes = [player_id] if player_id in round_.byes else []
    return replace(round_, matches=[table.match_id for table in tables], tables=tables, byes=byes)


def _participant(player: AnyRow) -> schemas.Participant:
    return schemas.Participant(player.id, player.name, **seat_marks(player.id, player.name))


def _standing(tally: Tally, player: AnyRow) -> schemas.Standing:
    return schemas.Standing(
        **asdict(_participant(player)),
        automated=player.automated,
        status=tally.status,
        place=tally.place,
        points=round(tally.points, _DIGITS),
        played=tally.played,
        wins=tally.wins,
        byes=tally.byes,
        opponents_points=round(tally.opponents_points, _DIGITS),
    )


def _round(round_: Round, for_a_win: int) -> schemas.CompetitionRound:
    tables = [_table(table, for_a_win) for table in round_.tables]
    return schemas.CompetitionRound(
        round_.number, [table.match_id for table in tables], tables, list(round_.byes)
    )


def _table(table: Table, for_a_win: int) -> schemas.CompetitionTable:
    counts = table.status is TableStatus.FINISHED
    seats = [
        schemas.CompetitionSeat(
            player_id=seat.player_id,
            team=seat.team,
            place=seat.place if counts else None,
            points=round(share_beaten(table, seat) * for_a_win, _DIGITS) if counts else None,
            forfeited=counts and seat.forfeited,
        )
        for seat in table.seats
    ]
    return schemas.CompetitionTable(table.match_id, table.status, seats, table.replay)
