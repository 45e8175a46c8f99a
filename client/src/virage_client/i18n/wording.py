"""Words for seats, clocks and errors, in the player's language."""

from collections import Counter
from collections.abc import Sequence
from typing import Protocol

from virage_client.api import ApiError, Match
from virage_client.i18n.texts import Texts

SHORT_NAME = 16


class Named(Protocol):
    """A seat of a live match or of a past one."""

    @property
    def name(self) -> str | None: ...
    @property
    def player_id(self) -> str | None: ...
    @property
    def bot(self) -> str | None: ...


def _seat_name(seat: Named, t: Texts) -> str:
    if seat.bot is not None:
        return t(f"bot.{seat.bot}" if f"bot.{seat.bot}" in t else "bot.standard")
    return seat.name or t("seat.deleted" if seat.player_id else "seat.empty")


def shortened(name: str) -> str:
    """Cut a long name, between words if possible, so that a one-line sentence that holds it still fits."""
    if len(name) <= SHORT_NAME:
        return name
    gap = name.rfind(" ", SHORT_NAME // 2, SHORT_NAME)
    return name[: gap if gap > 0 else SHORT_NAME - 1].rstrip(" \u200d") + "…"


def seat_names(seats: Sequence[Named], t: Texts, *, short: bool = False) -> list[str]:
    """A display name for each seat. Identical names are numbered, to keep the log unambiguous."""
    names = [_seat_name(seat, t) for seat in seats]
    if short:
        names = [shortened(name) for name in names]
    seen: Counter[str] = Counter()
    for index, name in enumerate(plain := list(names)):
        seen[name] += 1
        if plain.count(name) > 1:
            names[index] = f"{name} {seen[name]}"
    return names


def clock_text(turn_seconds: int | None, t: Texts) -> str:
    return t("clock.none") if turn_seconds is None else t("clock.each", time=t.duration(turn_seconds))


def error_text(error: ApiError, t: Texts) -> str:
    """A message for an error. The server's `detail` is in English, so it is used only for codes with no text."""
    key = f"error.{error.code}"
    if key not in t:
        key = "error.unavailable" if error.passing else "error.other"
    return t(key, detail=error.detail, time=t.duration(error.retry_after or 1))


def rated_label(rated: bool | None, t: Texts) -> str:
    """A word for whether a match counts, or nothing for one on a device."""
    return "" if rated is None else t("rated.yes" if rated else "rated.no")


def rated_text(match: Match, t: Texts) -> str:
    """A sentence that says whether a match counts, and if not, why."""
    if match.rated is None:
        return ""
    if match.rated:
        return t("rated.counted" if match.ended else "rated.counts")
    key = f"unrated.{match.unrated_reason}"
    return t(key if key in t else "rated.no")
