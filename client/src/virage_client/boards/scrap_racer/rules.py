"""The illustrated rules. Each rule says where it comes from."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum

import flet as ft

from virage_client.boards.scrap_racer import wording
from virage_client.boards.scrap_racer.art import cards, emblems, groups, pieces, racers
from virage_client.boards.scrap_racer.art.track import track_picture
from virage_client.boards.scrap_racer.controls.common import art
from virage_client.boards.scrap_racer.course import Course
from virage_client.boards.scrap_racer.cover import COVER
from virage_client.boards.scrap_racer.race_options import plan_of
from virage_client.i18n.texts import Texts
from virage_client.ui.look import Look
from virage_client.ui.theme import BODY, SMALL
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import Panel, column, grow, row
from virage_client.ui.widgets.text import text
from virage_engine.scrap_racer.box import Box, todays_box
from virage_engine.scrap_racer.components import Ability, Bonus, Boost, Deck, TrackId


class Source(StrEnum):
    PUBLISHED = "published"
    PRINTED = "printed"
    HOUSE = "house"


@dataclass(frozen=True, slots=True)
class Rule:
    source: Source
    words: str
    title: str = ""
    sign: str = ""


@dataclass(frozen=True, slots=True)
class Chapter:
    id: str
    pictures: Sequence[str]
    rules: Sequence[Rule]


PROSE = "virage_client.boards.scrap_racer.locales.rules"
_PRINTED_ABILITIES = (Ability.COLLECTOR, Ability.OPPORTUNIST)


def chapters(t: Texts, box: Box) -> list[Chapter]:
    numbers, prose = box.numbers, t.with_catalogue(PROSE)
    values = asdict(numbers) | {"values": t.join_list([str(value) for value in box.scrapyard.values])}

    def chapter(name: str, pictures: Sequence[str], extra: Sequence[Rule] = ()) -> Chapter:
        """A chapter with the catalogue's `rules.<name>.<source>` text for each source that has one."""
        keys = {source: f"rules.{name}.{source}" for source in Source}
        rules = [Rule(source, prose(key, **values)) for source, key in keys.items() if key in prose]
        return Chapter(name, pictures, [*rules, *extra])

    def deck(name: Deck) -> Rule:
        held = box.stock.decks[name]
        words = "\n".join(f"{wording.card_text(t, card)} (×{card.copies})" for card in held)
        return Rule(Source.HOUSE, words, wording.deck_name(t, name), cards.drawn_card(name, held[0]))

    boosts = [Rule(Source.PRINTED, t(f"boost.{b}.note"), t(f"boost.{b}"), pieces.boost(b)) for b in Boost]
    bonuses = [
        Rule(Source.HOUSE, wording.bonus_note(t, card, numbers), t(f"bonus.{card}"), cards.bonus_card(card))
        for card in Bonus
    ]
    abilities = [
        Rule(
            Source.PRINTED if ability in _PRINTED_ABILITIES else Source.HOUSE,
            wording.ability_note(t, ability, numbers),
            t(f"racer.{ability}"),
            racers.pawn(ability),
        )
        for ability in Ability
    ]
    double = pieces.die(4, double=True)
    duel = [
        racers.pawn("brawler"),
        pieces.die(5),
        emblems.CROSSED_WRENCHES,
        pieces.die(2),
        racers.pawn("drifter"),
    ]
    return [
        chapter("race", []),
        chapter("turn", [pieces.die(2), pieces.die(6), pieces.die(3), emblems.FLAG]),
        chapter(
            "crash",
            [double, pieces.die(1), double, emblems.BURST, pieces.MARKER],
            [deck(d) for d in Deck if d is not Deck.GOAL],
        ),
        chapter("boosts", [pieces.HIDDEN_BOOST], boosts),
        chapter("bonus", [*[pieces.MARKER] * numbers.markers_per_card, cards.BACK], bonuses),
        chapter("duel", duel),
        chapter("laps", [], [deck(Deck.GOAL)]),
        chapter("racers", [], abilities),
        chapter("sections", []),
        chapter("construction", [pieces.STOP_SIGN, emblems.CONE]),
        chapter("mud", [pieces.on_mud(pieces.mud_sign(dice)) for dice in (-1, 2, 1)]),
        chapter("scrapyard", [pieces.scrap(value) for value in box.scrapyard.values]),
        chapter("pit_stop", [pieces.PUMP, *map(racers.tile, list(Ability)[2:6])]),
        chapter("pairs", []),
    ]


def rules_page(look: Look, width: float) -> list[ft.Control]:
    t = look.t.with_catalogue(PROSE)
    inner = min(width - 28, 420)
    course = Course.fit(plan_of(TrackId.OVAL, pit_stop=True), round(inner), round(inner * 0.72))
    circuit = picture(track_picture(course, dark=look.palette.dark), course.width, course.height)
    key = [_rule(look, Rule(source, t(f"source.{source}.note"))) for source in Source]
    karts = picture(COVER.picture, inner, inner * 150 / 360)
    karts.border_radius = 10
    panels = [
        Panel(column(karts, centred=True), text(t("rules.gist.note")), title=t("rules.gist")),
        Panel(text(t("rules.sources.note")), *key, title=t("rules.sources")),
    ]
    for chapter in chapters(look.t, todays_box()):
        count = len(chapter.pictures)
        size = min(52, inner / 1.1 / max(1, count))
        drawn = (
            picture(groups.lined_up(chapter.pictures, count * 1.07), count * 1.07 * size, size)
            if count
            else None
        )
        top = circuit if chapter.id == "race" else drawn
        rules = (_rule(look, rule) for rule in chapter.rules)
        panels.append(Panel(top and column(top, centred=True), *rules, title=t(f"rules.{chapter.id}")))
    return panels


def _rule(look: Look, rule: Rule) -> ft.Control:
    palette = look.palette
    colour = {Source.PRINTED: palette.good, Source.PUBLISHED: palette.info, Source.HOUSE: palette.bad}[
        rule.source
    ]
    mark = text(look.t.with_catalogue(PROSE)(f"source.{rule.source}").upper(), SMALL - 2, colour, bold=True)
    if rule.sign:
        title = ft.Row(
            [text(rule.title, BODY, bold=True), mark],
            wrap=True,
            run_spacing=0,
            vertical_alignment=ft.CrossAxisAlignment.CENTER,
        )
        return row(art(rule.sign, 52), grow(column(title, text(rule.words, BODY - 1), gap=0)))
    return ft.Container(
        column(mark, text(rule.words), gap=2),
        padding=ft.Padding(left=10),
        border=ft.Border(left=ft.BorderSide(3, colour)),
    )
