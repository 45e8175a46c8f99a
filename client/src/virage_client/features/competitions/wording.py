"""Words for a competition: its terms, its progress, and where the player stands in it."""

from datetime import date, datetime

from virage_client.api import ApiError
from virage_client.api.competition_models import Competition, CompetitionSummary, Standing
from virage_client.i18n.names import Named, player_names
from virage_client.i18n.texts import Texts
from virage_client.i18n.wording import error_text


def refusal_text(error: ApiError, t: Texts) -> str:
    """The usual texts for these codes speak of tables and hosts."""
    return t.get(f"competition.error.{error.code}") or error_text(error, t)


def names_in(competition: Competition, t: Texts, *, short: bool = False) -> dict[str, str]:
    """A distinct name for the organiser and each entrant, by id."""
    people: dict[str, Named] = {each.player_id: each for each in competition.standings}
    return player_names({competition.organiser.player_id: competition.organiser, **people}, t, short=short)


def dotted(*parts: str) -> str:
    """Short facts in a row. A line breaks only between two of them, and empty ones are left out."""
    return "\u00a0· ".join(part.replace(" ", "\u00a0") for part in parts if part)


def number_text(number: float, t: Texts) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".").replace(".", t("number.point"))


def points_text(points: float, t: Texts) -> str:
    singular = points < 2 if t.language == "fr" else points == 1
    return t("competition.points", count=1 if singular else 2, points=number_text(points, t))


def day_text(day: date, today: date, t: Texts) -> str:
    if near := {0: "competition.today", 1: "competition.tomorrow"}.get((day - today).days):
        return t(near)
    weekday, month = t("date.weekdays").split()[day.weekday()], t("date.months").split()[day.month - 1]
    return t("competition.day", weekday=weekday, day=day.day, month=month)


def _moment_text(moment: str, now: datetime, t: Texts) -> str:
    local = datetime.fromisoformat(moment).astimezone()
    return t("competition.moment", day=day_text(local.date(), now.date(), t), time=f"{local:%H:%M}")


def progress_text(competition: CompetitionSummary, now: datetime, t: Texts) -> str:
    """When it starts, which round it is in, or that it is over."""
    if competition.status == "finished":
        return t("competition.over")
    if competition.status == "playing":
        return t("competition.round.of", round=max(1, competition.round), total=competition.total_rounds)
    if competition.starts_at is None:
        return t("competition.starts.by_hand")
    if datetime.fromisoformat(competition.starts_at) <= now:
        return t("competition.starts.overdue")
    return t("competition.starts.at", when=_moment_text(competition.starts_at, now, t))


def round_end_text(competition: CompetitionSummary, now: datetime, t: Texts) -> str:
    """When bots take over the round in play, if it has a limit."""
    if competition.round_ends_at is None:
        return ""
    if datetime.fromisoformat(competition.round_ends_at) <= now:
        return t("competition.limit.reached")
    return t("competition.limit.until", when=_moment_text(competition.round_ends_at, now, t))


def own_standing(competition: Competition, player_id: str | None) -> Standing | None:
    return next((each for each in competition.standings if each.player_id == player_id), None)


def situation_text(competition: Competition, player_id: str | None, t: Texts) -> str:
    """What the player has to do, or is waiting for. Someone who only watches is told of the tables."""
    own = own_standing(competition, player_id)
    if competition.your_status in ("withdrawn", "removed"):
        return t(f"competition.you.{competition.your_status}")
    if competition.status == "finished":
        if own is None or not has_results(competition):
            return ""
        place, points = t.ordinal(own.place), points_text(own.points, t)
        return t("competition.you.finished", place=place, points=points)
    if not competition.rounds:
        return t("competition.you.entered") if own else ""
    if competition.your_match:
        return t("competition.ready", round=competition.round)
    latest = competition.rounds[-1]
    playing = sum(table.status == "playing" for table in latest.tables)
    last = competition.round == competition.total_rounds
    wait = t("competition.wait.last" if last else "competition.wait.next", count=playing) if playing else ""
    if own is None or any(seat.player_id == player_id for table in latest.tables for seat in table.seats):
        return wait
    reason = t("competition.you.bye" if player_id in latest.byes else "competition.you.late")
    return f"{reason} {wait}".strip()


def has_results(competition: Competition) -> bool:
    return any(each.played for each in competition.standings)


def record_text(standing: Standing, t: Texts) -> str:
    """An entrant's matches and wins, after whatever sets them apart."""
    parts = (
        "" if standing.status == "active" else t(f"competition.{standing.status}"),
        t("competition.program") if standing.automated else "",
        t("competition.played", count=standing.played) if standing.played else "",
        t("competition.wins", count=standing.wins) if standing.played else "",
        t("competition.byes", count=standing.byes) if standing.byes else "",
    )
    return " · ".join(filter(None, parts))
