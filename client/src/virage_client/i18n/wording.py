"""Words for clocks, errors and whether a match counts, in the player's language."""

from virage_client.api import ApiError, Match
from virage_client.i18n.texts import Texts


def clock_text(turn_seconds: int | None, t: Texts) -> str:
    return t("clock.none") if turn_seconds is None else t("clock.each", time=t.duration(turn_seconds))


def error_text(error: ApiError, t: Texts) -> str:
    """A message for an error. The server's `detail` is in English, so it is used only for codes with no text."""
    key = f"error.{error.code}"
    if f"{key}.{error.reason}" in t:
        key = f"{key}.{error.reason}"
    elif key not in t:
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
