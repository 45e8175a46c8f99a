"""The matches in a file that the player picked. Anyone may have written it, so nothing in it is taken on trust."""

import asyncio
import io
import json
import re
from dataclasses import dataclass, replace
from datetime import datetime

from virage_client.api import Seat
from virage_client.api.history_models import Record
from virage_client.ui.text_input import LONGEST_NAME
from virage_engine import codec
from virage_engine.codec import CodecError, Json
from virage_engine.names import CONTROL, tidy_name
from virage_engine.record_files import FileError, read_records
from virage_engine.seating import sides_of
from virage_engine.verify import MalformedError, RecordError, game_of

MOST_MEGABYTES = 20
MOST_BYTES = MOST_MEGABYTES * 1_000_000
_LONGEST_TAG = 4
_YEARS = range(1970, 9999)


@dataclass(frozen=True, slots=True)
class FiledMatch:
    line: int
    text: bytes
    """Its JSON. Parsed, a file of many matches would take several times the memory."""
    heading: Record | None
    """What the list shows, unchecked and with no moves. None if this app can't read even that."""
    moves: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class RecordFile:
    name: str
    matches: list[FiledMatch]
    fault: FileError | None
    """Why the reading stopped before the end. The matches before that still open."""

    @property
    def has_lost_letters(self) -> bool:
        """Whether names have letters that could not be read, as when a file is saved in a Windows code page."""
        seats = (seat for match in self.matches if match.heading for seat in match.heading.seats)
        return any("\N{REPLACEMENT CHARACTER}" in (seat.name or "") for seat in seats)


async def read_file(name: str, content: bytes) -> RecordFile:
    matches, fault = [], None
    try:
        for line, data in read_records(io.BytesIO(content)):
            matches.append(_filed(line, data))
            await asyncio.sleep(0)  # So that the screen answers meanwhile.
    except FileError as error:
        fault = error
    return RecordFile(CONTROL.sub("", name), matches, fault)


def _filed(line: int, data: Json) -> FiledMatch:
    # JSON can spell half a character, which no screen or file takes.
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")
    try:
        heading = replace(read_record(data), whole=None, options=None)
    except RecordError:
        return FiledMatch(line, text, None)
    return FiledMatch(line, text, heading, len(data["moves"]))


def read_record(data: Json) -> Record:
    """A record that is safe to show, or `RecordError`. This checks what `verify` has no need to read."""
    game = game_of(data)
    try:
        # Whether it counted is the word of a server, which a file can't prove.
        record: Record = codec.load(
            Record, data | {"whole": data, "rated": None, "ladder": None, "void": False}
        )
    except CodecError as error:
        raise MalformedError(f"The record is malformed: {error}.") from None
    count = len(record.seats)
    if not isinstance(data.get("moves"), list):
        raise MalformedError("The record has no list of moves.")
    if count not in game.seat_counts or [seat.seat for seat in record.seats] != [*range(count)]:
        raise MalformedError(f"The record's seats are not those of a table of {game.name}.")
    if record.result and not (record.result.winners and set(record.result.winners) <= {*range(count)}):
        raise MalformedError("The record's winners are not among its seats.")
    for field in ("started_at", "ended_at"):
        _check_time(field, getattr(record, field))
    teams = {seat: team for team, side in enumerate(sides_of(game, count)) for seat in side}
    return replace(
        record,
        id=re.sub(r"[^A-Za-z0-9_-]", "", record.id)[:64],
        seats=[_shown(seat, teams[seat.seat]) for seat in record.seats],
    )


def _check_time(field: str, moment: str) -> None:
    try:
        is_time = datetime.fromisoformat(moment).year in _YEARS
    except ValueError:
        is_time = False
    if not is_time:
        raise MalformedError(f"The record's {field} is not a time such as 2026-01-31T12:00:00Z.")


def _shown(seat: Seat, team: int) -> Seat:
    return Seat(
        seat.seat,
        name=_tidy(seat.name, LONGEST_NAME),
        player_id=None if seat.bot is not None else seat.player_id or f"seat-{seat.seat}",
        bot=seat.bot and _tidy(seat.bot, LONGEST_NAME),
        automated=seat.automated,
        picks=seat.picks,
        resigned=seat.resigned,
        team=team,
        tag=_tidy(seat.tag, _LONGEST_TAG),
    )


def _tidy(words: str | None, longest: int) -> str | None:
    start = (words or "")[: 4 * longest].encode(errors="replace").decode()
    return tidy_name(CONTROL.sub(" ", start))[:longest] or None
