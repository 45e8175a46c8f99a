"""What a notification says. It is made of names, the clock and the result: never of a game's state."""

from collections.abc import Mapping, Sequence

from msgspec import Struct

from virage_api.domain.history.report import outcome_of
from virage_api.domain.history.schemas import Outcome
from virage_api.domain.matches.snapshot import Snapshot
from virage_api.domain.matches.stored import StoredMatch
from virage_api.domain.notifications.calls import Call, Kind
from virage_api.domain.notifications.texts import TEXTS
from virage_api.lib.clock import HOUR, MINUTE
from virage_engine.texts import Language


class Message(Struct):
    type: Kind
    match_id: str
    title: str
    body: str
    language: Language
    path: str
    """The app's screen for it."""
    turns: int
    """How many matches wait for the player."""


def message_for(call: Call, snapshot: Snapshot, language: Language, turns: int, now: int) -> Message:
    match, texts = snapshot.match, TEXTS[language]
    if call.kind is Kind.INVITED:
        title = _invitation(match, call.player_id, texts)
    elif call.kind is Kind.DEADLINE:
        title = _time_left(call.occasion - now, texts)
    elif call.kind is Kind.ENDED:
        title = _result(match, call.player_id, texts)
    else:
        title = texts[call.kind]
    body = _table(snapshot, call.player_id, texts)
    return Message(call.kind, match.id, title, body, language, f"/match/{match.id}", turns)


def _invitation(match: StoredMatch, player_id: str, texts: Mapping[str, str]) -> str:
    seat = match.seat_of(match.inviter_of(player_id))
    name = None if seat is None else match.seats[seat].name
    return texts["invited" if player_id in match.inviters else "invited.rematch"].format(
        name=name or texts["someone"]
    )


def _time_left(left_ms: int, texts: Mapping[str, str]) -> str:
    if left_ms < MINUTE:
        return texts["deadline.seconds"]
    unit, size = ("minutes", MINUTE) if left_ms < HOUR else ("hours", HOUR)
    return texts[f"deadline.{unit}"].format(count=round(left_ms / size))


def _result(match: StoredMatch, player_id: str, texts: Mapping[str, str]) -> str:
    seat = match.seat_of(player_id)
    if match.result is None or seat is None:
        return texts["ended.other"]
    outcome = outcome_of(match.result, seat)
    if outcome is not Outcome.LOSS:
        return texts["ended.won" if outcome is Outcome.WIN else "ended.draw"]
    names = [match.seats[winner].name for winner in match.result.winners]
    named = [name for name in names if name]
    if named != names or len({match.team_of(winner) for winner in match.result.winners}) != 1:
        return texts["ended.other"]
    return texts["ended.lost.team" if named[1:] else "ended.lost"].format(name=_listed(named, texts))


def _table(snapshot: Snapshot, player_id: str, texts: Mapping[str, str]) -> str:
    game, seats = snapshot.game.name, snapshot.match.seats
    names = [seat.name for seat in seats if seat.name and seat.player_id != player_id]
    if not names:
        return texts["with_bots"].format(game=game) if any(seat.bot for seat in seats) else game
    return texts["with_people"].format(game=game, names=_listed(names, texts))


def _listed(names: Sequence[str], texts: Mapping[str, str]) -> str:
    return texts["and"].format(first=", ".join(names[:-1]), last=names[-1]) if names[1:] else names[0]
