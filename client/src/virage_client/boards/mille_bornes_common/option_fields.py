"""The fields and the summaries of the options that both games have."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import flet as ft

from virage_client.i18n.texts import Texts
from virage_client.ui.widgets.fields import Choice
from virage_engine.mille_bornes_common.options import ANSWER_SECONDS

_ANSWER_TIMES = (ANSWER_SECONDS, 60, 3600, 86_400)
_MOST_IN_A_ROW = 5


def setter(options: Any, on_change: Callable[[Any], None], name: str) -> Callable[[Any], None]:
    """A field's handler, which changes that one option."""
    return lambda value: on_change(replace(options, **{name: value}))


def first_seat_field(
    seat: int | None, seats: int, t: Texts, on_change: Callable[[int | None], None]
) -> ft.Control:
    starters: dict[int | None, str] = {None: t("option.random")}
    starters |= {each: t("option.seat", number=each + 1) for each in range(seats)}
    per_row = len(starters) if len(starters) <= _MOST_IN_A_ROW else 4
    return Choice(
        t("option.first_seat"), starters, seat, on_change, note=t("option.first_seat.note"), per_row=per_row
    )


def answer_time_field(seconds: int, t: Texts, on_change: Callable[[int], None]) -> ft.Control:
    times = {each: t.duration(each) for each in _ANSWER_TIMES}
    return Choice(t("option.answer_seconds"), times, seconds, on_change, note=t("option.answer_seconds.note"))


def summary(first_seat: int | None, answer_seconds: int, t: Texts) -> list[str]:
    lines = []
    if first_seat is not None:
        lines.append(t("option.seat_starts", number=first_seat + 1))
    if answer_seconds != ANSWER_SECONDS:
        lines.append(t("option.time_to_answer", time=t.duration(answer_seconds)))
    return lines
