"""The form and the summary of a race's options."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import flet as ft

from virage_client.boards.scrap_racer.art import emblems, pieces
from virage_client.boards.scrap_racer.art.track import track_picture
from virage_client.boards.scrap_racer.controls.common import art
from virage_client.boards.scrap_racer.course import SEGMENT_SPACES, Course, TrackPlan
from virage_client.i18n.texts import Texts
from virage_client.ui.look import Look
from virage_client.ui.theme import ASPHALT, BODY, SIGNAL, SMALL
from virage_client.ui.widgets.buttons import tappable
from virage_client.ui.widgets.fields import Stepper, Toggle
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, grow, row
from virage_client.ui.widgets.text import text
from virage_engine.scrap_racer.box import todays_box
from virage_engine.scrap_racer.components import Section, TrackId
from virage_engine.scrap_racer.layout import pit_side, segments_of
from virage_engine.scrap_racer.options import Options

SIGNS = {Section.CONSTRUCTION: emblems.CONE, Section.MUD: emblems.SPLASH, Section.SCRAPYARD: pieces.SCRAP}
MOST_LAPS = 5


def plan_of(track: TrackId, *, pit_stop: bool) -> TrackPlan:
    """A track's plan for a preview. It has no sections, since their places are drawn when the race begins."""
    layout = todays_box().tracks[track]
    segments = segments_of(layout.segments)
    if not pit_stop:
        return TrackPlan(segments)
    return TrackPlan(segments, (layout.pit - 1) * SEGMENT_SPACES, pit_side(layout.segments, layout.pit - 1))


def options_form(
    look: Look, options: Options, seats: int, on_change: Callable[[Options], None]
) -> ft.Control:
    t = look.t

    def lay(section: Section, laid: bool) -> None:
        wanted = {*options.sections, section} if laid else set(options.sections) - {section}
        on_change(replace(options, sections=tuple(each for each in Section if each in wanted)))

    def toggle(name: str, sign: str, value: bool, change: Callable[[bool], None]) -> ft.Control:
        return row(
            art(sign, 36), grow(Toggle(t(f"section.{name}"), value, change, note=t(f"section.{name}.note")))
        )

    return column(
        text(t("setup.track"), BODY, bold=True),
        row(*(_preview(look, options, track, on_change) for track in TrackId), gap=6),
        Stepper(
            t("setup.laps"),
            options.laps,
            range(1, MOST_LAPS + 1),
            lambda laps: on_change(replace(options, laps=laps)),
        ),
        *(
            toggle(section, SIGNS[section], section in options.sections, partial(lay, section))
            for section in Section
        ),
        toggle(
            "pit_stop",
            pieces.PUMP,
            options.pit_stop,
            lambda open_: on_change(replace(options, pit_stop=open_)),
        ),
        text(t("setup.pairs"), SMALL, look.palette.muted) if seats == 2 else None,
        gap=10,
    )


def _preview(
    look: Look, options: Options, track: TrackId, on_change: Callable[[Options], None]
) -> ft.Control:
    palette, chosen = look.palette, track == options.track
    plan = plan_of(track, pit_stop=options.pit_stop)
    drawn = track_picture(Course.fit(plan, 180, 220), dark=palette.dark, detailed=False)
    name = look.t(f"track.{track}")
    curves = look.t("setup.curves", count=sum(each.enters != each.leaves for each in plan.segments))
    ink = ASPHALT if chosen else palette.ink
    face = ft.Container(
        column(
            picture(drawn, 86, 105),
            text(name, BODY - 1, ink, bold=True, lines=1),
            text(curves, SMALL - 1, ink),
            gap=0,
            centred=True,
        ),
        expand=True,
        padding=ft.Padding.symmetric(vertical=6),
        bgcolor=SIGNAL if chosen else palette.well,
        border=ft.Border.all(2, palette.ink if chosen else palette.well),
        border_radius=12,
    )
    choose = partial(on_change, replace(options, track=track))
    return tappable(face, f"{name}, {curves}", choose, identifier=f"track-{track}", selected=chosen)


def options_summary(t: Texts, options: Options) -> list[str]:
    extras = [
        *(section for section in Section if section in options.sections),
        *["pit_stop"] * options.pit_stop,
    ]
    return [
        t(f"track.{options.track}"),
        t("setup.lap_count", count=options.laps),
        *(t(f"section.{e}") for e in extras),
    ]
