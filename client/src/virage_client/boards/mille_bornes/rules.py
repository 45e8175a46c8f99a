"""The illustrated rules."""

import flet as ft

from virage_client.boards.mille_bornes_common.art.vehicles import Vehicle
from virage_client.boards.mille_bornes_common.rule_pictures import RulePictures
from virage_client.ui.look import Look
from virage_engine.mille_bornes.cards import COVERS, CURES, GOAL, KM, REMEDY_FOR, Card

_MID_RACE = ((Vehicle.ROADSTER, 625), (Vehicle.VAN, 450), (Vehicle.SCOOTER, 850), (Vehicle.TRACTOR, 150))


def rules(width: float, look: Look) -> list[ft.Control]:
    page = RulePictures(width, look)
    return [
        page.section("goal", page.mid_race(_MID_RACE, GOAL)),
        page.section("start", page.one_after_another(Card.GREEN_LIGHT, Card.KM100)),
        page.section("drive", page.cards(KM)),
        page.section("attack", page.cards(REMEDY_FOR)),
        page.section("remedy", page.cards(CURES)),
        page.section("safety", page.cards(COVERS)),
        page.section(
            "coup_fourre", page.one_after_another(Card.FLAT_TIRE, Card.PUNCTURE_PROOF, last_sideways=True)
        ),
        page.memo(),
        page.section("end"),
        page.section("rulings"),
    ]
