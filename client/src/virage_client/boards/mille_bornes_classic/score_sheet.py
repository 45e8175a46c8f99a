"""The score sheet: the latest hand row by row, then every hand's points. It opens by itself after each hand."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import NamedTuple

import flet as ft

from virage_client.boards.mille_bornes_common.art.cards import card_picture
from virage_client.boards.mille_bornes_common.art.svg import INK, RED, line
from virage_client.boards.mille_bornes_common.art.vehicles import pawn
from virage_client.boards.mille_bornes_common.card_controls import placed_picture
from virage_client.boards.mille_bornes_common.centre import captioned_pile
from virage_client.boards.mille_bornes_common.layout import Box
from virage_client.boards.mille_bornes_common.pile_details import close_up
from virage_client.boards.mille_bornes_common.table import Table, TableScene
from virage_client.boards.mille_bornes_common.wording import crew_names
from virage_client.boards.text_size import size_to_fit
from virage_client.i18n.texts import Texts
from virage_client.ui.hooks import memoised, use_back
from virage_client.ui.look import Look
from virage_client.ui.theme import BODY, SMALL
from virage_client.ui.widgets.buttons import Action, Button
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import labelled, name_text, text
from virage_engine.mille_bornes_classic.score import SideScore, points_on_the_table
from virage_engine.mille_bornes_classic.tables import shoe_after_deal
from virage_engine.mille_bornes_classic.view import View

_ROWS = [field.name for field in fields(SideScore) if field.name not in ("points", "total")]
_LINE_HEIGHT = 24
_AROUND_THE_LINES = 250
"""The height of the title, the names, the note and the button."""
_SCORE_PAD = card_picture(
    f'<rect width="100" height="140" fill="#fff"/><rect width="100" height="32" fill="{RED}"/>'
    + line("M50 40v88M14 108h72", "#9aa3b8", 3)
    + line("M20 52h20M26 71h14M20 90h20M60 52h20M60 71h20M66 90h14", "#6a7590", 5)
    + line("M18 122h22M60 122h22", INK, 7)
)


class Line(NamedTuple):
    label: str
    points: Sequence[int]
    is_sum: bool = False


def lines_of(table: Table[View], t: Texts) -> list[Line]:
    """A row in which nobody scored is left out."""
    view, lines = table.view, []
    by_hand = list(zip(*(side.hand_points for side in view.sides), strict=True))
    lines += [Line(t("round", number=number), points) for number, points in enumerate(by_hand, 1)]
    if view.last_score:
        rows = [Line(t(f"score.{name}"), [getattr(side, name) for side in view.last_score]) for name in _ROWS]
        *earlier, latest = lines
        lines = [
            *(each for each in rows if any(each.points)),
            latest._replace(is_sum=True),
            *reversed(earlier),
        ]
    lines.append(Line(t("score.total"), [side.total for side in view.sides], is_sum=True))
    so_far = [sum(points_on_the_table(car)) for car in table.cars]
    if view.hand_number > len(by_hand) and any(so_far):
        lines.append(Line(t("score.so_far", number=view.hand_number), so_far))
    return lines


def _has_just_begun(table: Table[View], draws: int) -> bool:
    """Whether no more than that many cards have been drawn in this hand."""
    return table.shoe >= shoe_after_deal(len(table.hand_sizes)) - draws


def _hands_scored(table: Table[View]) -> int:
    return len(table.view.sides[0].hand_points)


def _use_news_in_play(table: Table[View]) -> tuple[bool, Action]:
    """Whether the latest score has yet to be read, and how to mark it as read.

    It is also new to whoever arrives, or is passed the phone, in the first round of the next hand.
    """
    scored, first_round = _hands_scored(table), _has_just_begun(table, len(table.hand_sizes))
    nobody: frozenset[int | None] = frozenset()
    (read, readers), set_read = ft.use_state((scored - first_round, nobody))
    readers = readers if read == scored else nobody
    new_to_this_player = first_round and table.seat is not None and table.seat not in readers
    return scored > 0 and (read < scored or new_to_this_player), lambda: set_read(
        (scored, readers | {table.seat})
    )


def _use_news_in_replay(table: Table[View]) -> tuple[bool, Action]:
    """The same, each time that a replay is on the move that ended a hand."""
    scored = _hands_scored(table)
    just_dealt = _has_just_begun(table, 1) and not table.pending_attack
    ended_here = scored if scored == table.view.hand_number or just_dealt else 0
    read, set_read = ft.use_state(0)
    ft.use_effect(lambda: set_read(0), [ended_here])
    return ended_here != read and ended_here > 0, lambda: set_read(ended_here)


def use_score_sheet(scene: TableScene, look: Look) -> tuple[Callable[[Box], ft.Control], ft.Control | None]:
    """The pad to lay in the middle of the table, and the sheet if it is open. An attack to answer comes first."""
    is_news, mark_read = (_use_news_in_replay if scene.replay else _use_news_in_play)(scene.view)
    asked, set_asked = ft.use_state(False)
    is_open = (asked or is_news) and not (scene.view.pending_attack and scene.moves)

    def close() -> None:
        mark_read()
        set_asked(False)

    use_back(close if is_open and (asked or not scene.replay) else None)
    open_sheet = ft.use_callback(lambda: set_asked(True), [])
    sheet = _sheet(scene, look, close, is_news) if is_open else None
    return lambda box: _ScorePad(box, look, open_sheet), sheet


@memoised
def _ScorePad(card: Box, look: Look, on_tap: Action) -> ft.Control:
    pad = placed_picture(_SCORE_PAD, card._replace(x=0, y=0))
    return captioned_pile("score", card, [pad], look.t("score.title"), look, on_tap)


def _sheet(scene: TableScene, look: Look, on_close: Action, is_news: bool) -> ft.Control:
    t, palette, table, view = look.t, look.palette, scene.view, scene.view.view
    cars, lines = range(len(table.cars)), lines_of(table, t)
    width = 186 / len(cars) if len(cars) > 2 else 86
    crews = [crew_names(table, car, scene.names, t) for car in cars]

    def head(car: int) -> ft.Control:
        names = [scene.names[seat] for seat in table.crew(car)]
        words = [
            name_text(name, size_to_fit(name, width - 6, SMALL - 1, SMALL - 3), tight=True) for name in names
        ]
        return ft.Container(
            column(picture(pawn(table.vehicles[car]), 26), *words, gap=1, centred=True),
            width=width,
            padding=ft.Padding.symmetric(horizontal=3),
        )

    def drawn(each: Line) -> ft.Control:
        size = BODY if each.is_sum else SMALL + 1
        figures = [
            ft.Container(
                text(
                    str(points or "–") if not each.is_sum else str(points),
                    size,
                    bold=each.is_sum,
                    centred=True,
                ),
                width=width,
            )
            for points in each.points
        ]
        face = ft.Container(
            row(grow(text(each.label, size - 1, bold=each.is_sum, lines=2, tight=True)), *figures, gap=0),
            padding=ft.Padding(6, 3, 0, 3),
            bgcolor=palette.well if each.is_sum else None,
            border_radius=6,
        )
        said = (f"{crew} {points}" for crew, points in zip(crews, each.points, strict=True))
        return labelled(", ".join([each.label, *said]), face)

    heads = ft.Semantics(content=row(grow(), *map(head, cars), gap=0), exclude_semantics=True)
    note = text(_goal(view, t), SMALL, palette.muted)
    goes_on = is_news and view.hand_number > _hands_scored(table) and not scene.replay
    footer = (
        ft.Container(Button(t("score.next"), on_close, "primary"), padding=ft.Padding(0, 8, 4, 0))
        if goes_on
        else None
    )
    title = t("score.after", number=_hands_scored(table)) if is_news else t("score.title")
    content = column(heads, *map(drawn, lines), ft.Container(note, padding=ft.Padding.only(top=6)), gap=1)
    return close_up(
        title, content, _AROUND_THE_LINES + _LINE_HEIGHT * len(lines), scene, look, on_close, footer
    )


def _goal(view: View, t: Texts) -> str:
    target = t("score.target", count=view.options.target_points)
    return (
        target if view.ending else f"{t('score.trip_length', number=view.hand_number, km=view.trip)} {target}"
    )
