"""A league from its form to its spreadsheet, on two phones."""

import csv
import re

from tests.support.api import Api
from tests.support.league import League


def press(phone, name):
    """As a screen reader does, which reaches what is scrolled out of sight."""
    button = phone.button(name).first
    phone.until(lambda: button.count() and button.is_enabled())
    button.dispatch_event("click")


def as_player(phone):
    identity = phone.stored("identity.v1")
    return Api(Api.at(phone.url).http, identity["token"], identity["id"])


def test_an_organiser_shares_one_link_and_downloads_the_results(phones):
    organiser = phones.open("/competitions", player="Odile", locale="fr-FR", reduced_motion="reduce")
    organiser.tap("Nouvelle compétition")
    organiser.tap("Créer et inviter")
    organiser.see("Donne un nom à la compétition.")
    organiser.fill("Nom de la compétition", "Coupe d’hiver")
    organiser.tap("Créer et inviter")
    organiser.see_id("code")
    league = League(as_player(organiser), existing=organiser.route.rpartition("/")[2])
    assert league.read()["starts_at"]

    guest = phones.open(f"/enter/{league.code.lower()}", reduced_motion="reduce")
    guest.fill("Your name", "Zoé")
    guest.tap("Enter the competition")
    guest.see("You are entered.")
    zoe = league.players[as_player(guest).id] = as_player(guest)
    for name in ("Ana", "Ben", "=Cleo"):
        league.enter(Api.at(phones.url).new_player(name))
    organiser.see("4 inscrits")
    organiser.tap("Démarrer maintenant")
    press(organiser, "Démarrer")
    guest.tap("Play my match")

    for number in (1, 2):
        guest.until(lambda: guest.route == f"/match/{league.match_of(zoe)}")
        organiser.see(f"Ronde {number} sur 2")
        own, other = sorted(league.read()["rounds"][-1]["tables"], key=lambda table: zoe.id not in str(table))
        league.finish_table(own, zoe)
        guest.see("one more table has finished.")
        assert not guest.button("Rematch").count()
        league.finish_table(other)
        press(guest, "Next match" if number == 1 else "Standings")
    guest.see("You finish 1st, with 2 points.")
    guest.see("1st, Zoé, 2 points")

    press(guest, re.compile("^1st, Zoé, You"))
    press(guest, re.compile(r"^Round 1\."))
    guest.see_id("timeline")
    guest.back()
    guest.see_id("podium-1")

    with organiser.page.expect_download() as download:
        organiser.tap("Télécharger les résultats")
    assert download.value.suggested_filename == "virage-coupe-d-hiver.csv"
    rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert sorted(row["round"] for row in rows) == ["1"] * 4 + ["2"] * 4
    organiser.back()
    organiser.see("Terminées")


def test_the_organiser_corrects_it_and_each_step_is_confirmed(phone):
    zoe, others = (
        as_player(phone),
        [Api.at(phone.url).new_player(name) for name in ("Ana", "Ben", "Cleo", "Dan", "Eva")],
    )
    league = League(others[0], others)
    phone.tap("Join")
    phone.fill("Invite code", f"{league.code[:4]} {league.code[4:]}".lower())
    phone.tap("Find the table")
    phone.tap("Enter the competition")
    phone.see("6 entrants")
    for name in ("Menu", "Withdraw"):
        press(phone, name)
    phone.see("Withdraw from it?")
    press(phone, "Withdraw")
    phone.see("5 entrants")

    league = League(zoe, others, name="Club night").start()
    phone.go("/")
    press(phone, re.compile("^Club night, Round 1 of"))
    press(phone, "Rounds")
    press(phone, "Void the match: Table 1")
    phone.see("Void this match?")
    assert league.read()["rounds"][0]["tables"][0]["status"] == "playing"
    press(phone, "Void")
    phone.see("Table 1 · Void")

    press(phone, "Standings")
    press(phone, re.compile("^Ben"))
    press(phone, "Remove")
    phone.see("Remove Ben?")
    press(phone, "Remove")
    phone.see(re.compile("Ben.*Removed"))
    assert league.read(others[1])["your_status"] == "removed"

    for name in ("Menu", "End it early", "End it"):
        press(phone, name)
    phone.see("Ended early")
