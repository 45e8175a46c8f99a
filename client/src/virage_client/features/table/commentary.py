"""The texts of a live match: whose turn it is, the log's lines, and the result."""

from collections.abc import Container, Iterator, Sequence
from typing import Any

from virage_client.api import Event, Match, Seat
from virage_client.api.events import Reacted
from virage_client.boards.protocol import AnyBoard
from virage_client.features.lobby.presence import is_paused
from virage_client.features.table.stand_ins import StandIns
from virage_client.i18n.results import points_text, winners_text
from virage_client.i18n.texts import Texts
from virage_client.i18n.wording import rated_text
from virage_engine.game import Result
from virage_engine.narration import People, log_sentence
from virage_engine.outcome import RESIGNATION
from virage_engine.texts import table_texts


def count_people(match: Match) -> int:
    return sum(seat.player_id is not None for seat in match.seats)


def headline(
    match: Match, actor: int | None, names: Sequence[str], t: Texts, *, stood_in: bool = False
) -> str:
    """`stood_in` says that the move on the board is a bot's, made for the person in the seat `actor`."""
    if match.ended:
        return result_title(match, names, t)
    if actor is None:
        return ""
    if stood_in:
        return t("alert.away") if actor == match.you else t("turn.stand_in", name=names[actor])
    if actor == match.you and match.legal_moves:
        return t("turn.yours")
    if is_paused(match.seats):
        return t("turn.paused")
    seat = match.seats[actor]
    return t("turn.stand_in" if seat.away or seat.resigned else "turn.theirs", name=names[actor])


def result_title(match: Match, names: Sequence[str], t: Texts, *, shared_device: bool = False) -> str:
    """Who won. On a device that several people share, nobody is "you"."""
    return winners_text(match.result, match.seats, names, t, None if shared_device else match.you)


def score_text(board: AnyBoard, view: Any, result: Result | None, seat: Seat, t: Texts) -> str:
    """What a result shows beside a seat's name."""
    if seat.resigned:
        return t("result.resigned")
    return points_text(result, seat.seat, t) or board.score(view, seat.seat)


def ending_text(reason: str, seats: Sequence[Seat], board: AnyBoard, t: Texts) -> str:
    """Why the match ended. The game's own words know nothing of a resigned seat, which may have gone furthest."""
    if reason == RESIGNATION:
        return t("result.resignation")
    resigned = t("result.resigned.last") if any(seat.resigned for seat in seats) else ""
    return f"{board.ending_text(reason)} {resigned}".strip()


def rating_note(match: Match, names: Sequence[str], t: Texts) -> str:
    """Whether an ended match counted, and who is rated below their place."""
    away = [names[seat.seat] for seat in match.seats if match.rated and seat.away and not seat.resigned]
    return " ".join([rated_text(match, t), *(t("rated.away", name=name) for name in away)])


def resign_warning(match: Match, t: Texts) -> str:
    """An away player's own resignation is rated, though their absence after a nudge is not."""
    away = match.you is not None and match.seats[match.you].away
    rated = match.rated or (away and match.unrated_reason == "nudged_away")
    return f"{t('resign.consequence')} {t('resign.rated') if rated else rated_text(match, t)}".strip()


def log_line(event: Event, board: AnyBoard, names: Sequence[str], t: Texts) -> str | None:
    if event.of_game:
        return board.log_line(event.body, names)
    if isinstance(event.body, Reacted) and event.body.player_id:
        return None  # It was sent before the start, perhaps by someone whose seat is now another's.
    return log_sentence(table_texts(t.language), event.body, People(names))


def reaction_line(reacted: Reacted, names: Sequence[str], t: Texts) -> str:
    return t("event.reacted", player_id=names[reacted.seat], reaction=t(f"reaction.{reacted.reaction}"))


def with_stand_ins(names: Sequence[str], stand_ins: Container[int | None], t: Texts) -> list[str]:
    return [t("log.stand_in", name=name) if seat in stand_ins else name for seat, name in enumerate(names)]


def latest_lines(
    log: Sequence[Event], board: AnyBoard, names: Sequence[str], t: Texts
) -> Iterator[tuple[str, int | None]]:
    """The log's lines, newest first, each with the seat that it is about if the event names one."""
    stand_ins = StandIns(log)
    for event in reversed(log):
        players = with_stand_ins(names, stand_ins.at(event.version), t) if event.of_game else names
        if words := log_line(event, board, players, t):
            yield words, getattr(event.body, "seat", None)


def format_clock(seconds: float, t: Texts) -> str:
    if seconds >= 3600:
        hours = int(seconds // 3600)
        return t("time.hours", count=hours) if hours < 48 else t("time.days.short", count=hours // 24)
    minutes, rest = divmod(max(0, int(seconds + 0.999)), 60)
    return f"{minutes}:{rest:02}"
