"""A competition as CSV: history's row for each seat, with the round, the points and the standings."""

from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import select

from virage_api.domain.competitions.reader import CompetitionReader
from virage_api.domain.competitions.schemas import CompetitionRound, CompetitionSeat
from virage_api.domain.competitions.scoring import points_for_a_bye, points_for_a_win
from virage_api.domain.competitions.stored import TableStatus
from virage_api.domain.history.browse import describe
from virage_api.domain.history.export import CSV_COLUMNS, seat_cells
from virage_api.domain.history.schemas import FinishedMatch, Outcome
from virage_api.domain.history.tables import matches
from virage_api.lib import spreadsheet
from virage_api.lib.spreadsheet import Separator
from virage_api.storage.sql.database import Database

COLUMNS = ["round", *CSV_COLUMNS, "result", "points", "total_points", "standing"]


class CompetitionExports:
    def __init__(self, database: Database, reader: CompetitionReader) -> None:
        self._engine = database.engine
        self._reader = reader

    async def csv(self, competition_id: str, separator: Separator) -> bytes:
        shown = await self._reader.read(competition_id, None)
        for_a_bye = points_for_a_bye(
            points_for_a_win((await self._reader.results(competition_id)).competition)
        )
        entrants = {
            each.player_id: {"name": each.name, "automated": each.automated}
            | {"game": shown.game, "total_points": each.points, "standing": each.place}
            for each in shown.standings
        }
        parts = [spreadsheet.header(COLUMNS, separator)]
        for round_ in shown.rounds:
            rows = (
                {"round": round_.number} | entrants[row["player_id"]] | row
                for row in _rows(round_, await self._in_history(round_), for_a_bye)
            )
            parts.append(
                spreadsheet.lines(([row.get(column) for column in COLUMNS] for row in rows), separator)
            )
        return b"".join(parts)

    async def _in_history(self, round_: CompetitionRound) -> dict[str, FinishedMatch]:
        async with self._engine.connect() as sql:
            found = await sql.execute(
                select(*matches.c["ended_at", "id"]).where(matches.c.id.in_(round_.matches))
            )
            return {
                match.id: match for match in await describe(sql, [(row.ended_at, row.id) for row in found])
            }


def _rows(
    round_: CompetitionRound, finished: Mapping[str, FinishedMatch], for_a_bye: int
) -> Iterator[dict[str, Any]]:
    """History has no row for a match that was abandoned, and none for a bye. Those have only the cells that apply."""
    for table in round_.tables:
        if table.status is TableStatus.PLAYING:
            continue
        match = finished.get(table.match_id)
        for index, seat in enumerate(table.seats):
            row = seat_cells(match, match.seats[index]) if match else {}
            result = "void" if table.status is TableStatus.VOID else "forfeit" if seat.forfeited else "played"
            row |= {"match_id": table.match_id, "seat": index, "player_id": seat.player_id, "team": seat.team}
            if table.status is TableStatus.FINISHED and any(each.forfeited for each in table.seats):
                row |= _after_forfeits(seat)
            yield row | {"void": result == "void", "result": result, "points": seat.points}
    for player_id in round_.byes:
        yield {"player_id": player_id, "result": "bye", "points": for_a_bye}


def _after_forfeits(seat: CompetitionSeat) -> dict[str, Any]:
    """History has the place that a stand-in reached, which is not the one that counts here."""
    return {
        "place": seat.place,
        "outcome": Outcome.WIN if seat.place == 1 and not seat.forfeited else Outcome.LOSS,
    }
