"""The illustrated rules."""

import flet as ft

from virage_client.boards.mille_bornes_classic.board_view import VEHICLES
from virage_client.boards.mille_bornes_common.art.vehicles import pawn
from virage_client.boards.mille_bornes_common.rule_pictures import RulePictures
from virage_client.ui.look import Look
from virage_client.ui.widgets.icons import picture
from virage_client.ui.widgets.layout import column, equal_row, row
from virage_client.ui.widgets.text import labelled, text
from virage_engine.mille_bornes_classic import score
from virage_engine.mille_bornes_classic.tables import SHORT_TRIP, count_sides
from virage_engine.mille_bornes_common.cards import COVERS, CURES, KM, REMEDY_FOR, Card

_POINTS = {
    "distance": 1,
    "safeties": score.SAFETY,
    "all_safeties": score.ALL_SAFETIES,
    "coups_fourres": score.COUP_FOURRE,
    "trip": score.TRIP,
    "delayed_action": score.DELAYED_ACTION,
    "safe_trip": score.SAFE_TRIP,
    "extension": score.EXTENSION,
    "shutout": score.SHUTOUT,
}


def rules(width: float, look: Look) -> list[ft.Control]:
    page = RulePictures(width, look)
    return [
        page.section("goal", page.mid_race(list(zip(VEHICLES, (625, 450, 150), strict=True)), SHORT_TRIP)),
        page.section("partners", _round_the_table(6, look)),
        page.section("start", page.one_after_another(Card.FLAT_TIRE, Card.SPARE_TIRE, Card.GREEN_LIGHT)),
        page.section("drive", page.cards(KM)),
        page.section("attack", page.cards(REMEDY_FOR)),
        page.section("remedy", page.cards(CURES)),
        page.section("safety", page.cards(COVERS)),
        page.section(
            "coup_fourre", page.one_after_another(Card.FLAT_TIRE, Card.PUNCTURE_PROOF, last_sideways=True)
        ),
        page.memo(),
        page.section("end"),
        page.section("score", _scale_of_points(look)),
        page.section("rulings"),
    ]


def _round_the_table(seats: int, look: Look) -> ft.Control:
    """Each seat's number under its side's token."""
    places = [
        column(
            picture(pawn(VEHICLES[seat % count_sides(seats)]), 40),
            text(str(seat + 1), bold=True),
            gap=2,
            centred=True,
        )
        for seat in range(seats)
    ]
    return labelled(look.t("rules.partners.picture"), equal_row(*places))


def _scale_of_points(look: Look) -> ft.Control:
    rows = [
        ft.MergeSemantics(
            content=row(text(look.t(f"rules.points.{name}"), expand=True), text(str(points), bold=True))
        )
        for name, points in _POINTS.items()
    ]
    return column(*rows, gap=6)
