"""Newcomers at a private server."""

import pytest

from tests.support.api import Api
from tests.support.browser import Phones
from tests.support.league import League
from tests.support.servers import VirageServer

CODE = "blue otter"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with VirageServer(tmp_path_factory.mktemp("private"), "--members-code", CODE) as running:
        yield running


def test_a_members_link_seats_a_newcomer_who_types_only_a_name(browser, server):
    zoe = Api.at(server.url).new_player("Zoé", code=CODE)
    match = zoe.create()
    with Phones(browser, server.url) as phones:
        player = {"id": zoe.id, "name": "Zoé", "token": zoe.token}
        permissions = ["clipboard-read", "clipboard-write"]
        host = phones.open(f"/match/{match['id']}", player=player, permissions=permissions)
        host.until(lambda: host.stored("server-facts.v1"))
        host.settle()
        host.tap("Copy link")
        link = host.until(lambda: host.page.evaluate("navigator.clipboard.readText()"))
        assert link == f"{server.url}/join/{match['invite_code']}#members=blue%20otter"

        guest = phones.open(link.removeprefix(server.url), reduced_motion="reduce")
        guest.see("your link lets you in")
        guest.fill("Your name", "Léo")
        guest.tap("Let’s go")
        guest.see_id("status")
    assert [seat["name"] for seat in zoe.read(match)["seats"]] == ["Zoé", "Léo"]


def test_a_competitions_link_enters_a_newcomer_who_types_only_a_name(phones, server):
    league = League(Api.at(server.url).new_player("Odile", code=CODE))
    guest = phones.open(f"/enter/{league.code}#members=blue%20otter", reduced_motion="reduce")
    guest.see("your link lets you in")
    guest.fill("Your name", "Léo")
    guest.tap("Let’s go")
    guest.see("You are entered")


def test_a_visitor_with_no_code_is_asked_for_it_and_then_sees_the_match(phones, server):
    match = Api.at(server.url).new_player("Zoé", code=CODE).create()
    visitor = phones.open(f"/match/{match['id']}", reduced_motion="reduce")
    visitor.fill("Your name", "Sam")
    visitor.fill("Members’ code", "red otter")
    visitor.tap("Let’s go")
    visitor.see("This isn’t the members’ code")
    assert "Zoé" not in visitor.tree()
    visitor.fill("Members’ code", "Blue-Otter ")
    visitor.tap("Let’s go")
    visitor.see("Zoé")
    assert visitor.route == f"/match/{match['id']}"
