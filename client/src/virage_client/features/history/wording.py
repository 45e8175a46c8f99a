"""Words for dates, percentages and outcomes, in the player's language."""

from datetime import date, datetime

from virage_client.api.history_models import FinishedMatch, FinishedSeat
from virage_client.app.context import App
from virage_client.i18n.texts import Texts
from virage_client.i18n.wording import seat_names


def texts(app: App) -> Texts:
    return app.t.with_catalogue("virage_client.features.history.locales")


def local(moment: str) -> datetime:
    return datetime.fromisoformat(moment).astimezone()


def today() -> date:
    return datetime.now().astimezone().date()


def day_text(day: date, t: Texts) -> str:
    month = t("date.months").split()[day.month - 1]
    return t(
        "date.this_year" if day.year == today().year else "date.full", day=day.day, month=month, year=day.year
    )


def moment_text(moment: str, t: Texts) -> str:
    when = local(moment)
    recent = {0: "date.today", 1: "date.yesterday"}.get((today() - when.date()).days)
    return f"{t(recent) if recent else day_text(when.date(), t)}, {when:%H:%M}"


def duration_text(started_at: str, ended_at: str, t: Texts) -> str:
    return t.duration((local(ended_at) - local(started_at)).total_seconds())


def percent(share: float, t: Texts) -> str:
    return t("percent", number=round(share * 100))


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def finishing_order(match: FinishedMatch, t: Texts) -> str:
    names = seat_names(match.seats, t)
    ranked = sorted(match.seats, key=lambda seat: seat.place)
    return " · ".join(f"{t.ordinal(seat.place)} {names[seat.seat]}".replace(" ", "\u00a0") for seat in ranked)


def outcome_text(match: FinishedMatch, seat: FinishedSeat, t: Texts) -> str:
    """Won, drawn or lost. With more than two seats, a loss shows the place instead."""
    if seat.resigned:
        return t("result.resigned")
    if seat.outcome == "loss" and len(match.seats) > 2:
        return t("row.place", place=t.ordinal(seat.place), seats=len(match.seats))
    return t(f"outcome.{seat.outcome}")
