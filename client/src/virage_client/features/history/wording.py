"""Words for dates, percentages and outcomes, in the player's language."""

from collections.abc import Collection
from datetime import date, datetime
from itertools import groupby

from virage_client.api import Seat
from virage_client.api.history_models import FinishedMatch, FinishedSeat, Record
from virage_client.app.context import App
from virage_client.i18n.names import SHORT_NAME, seat_names
from virage_client.i18n.results import places_by_side, points_text, ranked_seats, sides
from virage_client.i18n.texts import Texts
from virage_client.i18n.wording import rated_label

_PODIUM = 3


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


def finishing_order(
    match: FinishedMatch, t: Texts, *, short: bool = False, tagged: Collection[str] = ()
) -> str:
    """Each side's place, names and score. A line may break between two names, and within a long one.

    With `short`, long names are shortened, and a crowded match only counts the sides behind the podium.
    Sides with a score then get a line each.
    """
    names, places = (
        seat_names(match.seats, t, short=short, tagged=tagged),
        places_by_side(match.result, match.seats),
    )

    def entry(partners: list[Seat]) -> str:
        first = partners[0].seat
        words = t.join_list([_wrapped(names[seat.seat]) for seat in partners])
        points = _unbroken(points_text(match.result, first, t))
        if points and all(seat.resigned for seat in partners):  # Their points don't explain their place.
            points = _unbroken(t("result.resigned"))
        return f"{t.ordinal(places[first])}\u00a0{words}" + (f" ({points})" if points else "")

    ranked = groupby(ranked_seats(match.result, match.seats), lambda seat: (places[seat.seat], seat.side))
    entries = [entry(list(partners)) for _, partners in ranked]
    if short and len(entries) > _PODIUM + 1:
        entries[_PODIUM:] = [_unbroken(t("row.others", count=len(entries) - _PODIUM))]
    return ("\n" if short and match.result.scores else " · ").join(entries)


def _wrapped(name: str) -> str:
    return name if len(name) > SHORT_NAME else _unbroken(name)


def _unbroken(words: str) -> str:
    return words.replace(" ", "\u00a0")


def counted_text(match: FinishedMatch | Record, t: Texts) -> str:
    """A word or two for whether a match counts, and for whom."""
    if match.void:
        return t("row.void")
    return t("row.among_programs") if match.ladder == "programs" else rated_label(match.rated, t)


def change_text(seat: FinishedSeat) -> str:
    """What the match did to the seat's rating, on either ladder."""
    change = seat.program_rating_change if seat.rating_change is None else seat.rating_change
    return "" if change is None else signed(change)


def outcome_text(match: FinishedMatch, seat: FinishedSeat, t: Texts) -> str:
    """Won, drawn or lost. With more than two sides, a loss shows the place instead."""
    if seat.resigned:
        return t("result.resigned")
    if seat.away and (match.rated or match.ladder):
        return t("outcome.away")
    if seat.outcome == "loss" and (count := len(sides(match.seats))) > 2:
        place = places_by_side(match.result, match.seats)[seat.seat]
        return t("row.place", place=t.ordinal(place), seats=count)
    return t(f"outcome.{seat.outcome}")
