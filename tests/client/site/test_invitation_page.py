"""What a chat's preview, and a guest whose app is still loading, get at an invitation's address."""

import re
from html.parser import HTMLParser

import httpx
import pytest

from tests.support.api import Api, ok
from tests.support.hosted import Hosted
from tests.support.league import League
from virage_api.lib import limits
from virage_client.i18n.texts import LANGUAGES, SHARED, catalogue


class Page(HTMLParser):
    def __init__(self, answer):
        super().__init__()
        self.meta, self.tags, self.texts = {}, [], []
        self.feed(answer.raise_for_status().text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        if "property" in (named := dict(attributes)):
            self.meta[named["property"]] = named["content"]

    def handle_data(self, text):
        self.texts.append(text)


def visit(server, route, language="en"):
    return httpx.get(server.url + route, headers={"accept-language": language}, trust_env=False)


def invitation(server, host="Zoé", game="scrap-racer"):
    match = Api.at(server.url).new_player(host).create(game)
    return f"/join/{match['invite_code']}"


def test_a_competitions_preview_names_it_while_entries_are_open(server):
    organiser = Api.at(server.url).new_player("Odile")
    league = League(organiser, name="<b>Winter</b>")
    meta = Page(visit(server, route := f"/enter/{league.code}")).meta
    assert (meta["og:title"], meta["og:url"]) == (
        "Odile invites you to enter “<b>Winter</b>”",
        server.url + route,
    )
    league.do("end")
    assert "form" not in Page(visit(server, route)).tags


def test_a_preview_says_who_invites_and_to_what(server):
    answer = visit(server, route := invitation(server))
    meta = Page(answer).meta
    assert (meta["og:title"], meta["og:url"]) == ("Zoé invites you to play Scrap Racer", server.url + route)
    assert httpx.get(meta["og:image"], trust_env=False).headers["content-type"] == "image/png"
    assert answer.headers["cache-control"] == "no-store"
    assert "default-src 'self'" in answer.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("accepted", "language"),
    [*((tag, tag) for tag in LANGUAGES), ("de-FR, FR-ca;q=0.8, en;q=0.5", "fr"), ("fry", "en"), ("", "en")],
)
def test_it_has_the_apps_own_words_in_the_guests_language(server, accepted, language):
    answer, texts = visit(server, invitation(server), accepted), catalogue(SHARED, language)
    title = texts["join.invites"].format(name="Zoé", game="Scrap Racer")
    assert {title, texts["name.label"], texts["join.sit"], texts["welcome.note"]} <= set(Page(answer).texts)
    assert f'<html lang="{language}">' in answer.text


@pytest.mark.parametrize("name", ['"><b>{{ 7*7 }}', "{game} $APP &amp;"])
def test_a_name_stays_text(server, name):
    page = Page(visit(server, invitation(server, name)))
    assert page.meta["og:title"] == f"{name} invites you to play Scrap Racer"
    assert page.meta["og:title"] in page.texts
    assert "b" not in page.tags


def test_a_code_is_read_as_people_type_it(server):
    route = re.sub(r"(\w{4})$", r"-\1", invitation(server)).lower()
    assert "form" in Page(visit(server, route)).tags


def test_with_no_seat_to_offer_the_usual_page_is_sent(server):
    host = Api.at(server.url).new_player("Zoé")
    started = host.create()
    ok(host.post(f"/matches/{started['id']}/start"))
    for route in (f"/join/{started['invite_code']}", "/join/ZZZZZZZZ", "/join/" + "A" * 5000, "/join"):
        page = Page(visit(server, route))
        assert (page.meta["og:title"], "form" in page.tags) == ("Virage", False)


def test_codes_cannot_be_guessed_through_the_page(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "GUESSES", limits.Rate("wrong codes from one address", 3, 600_000))
    with Hosted(tmp_path, rate_limit=True, serve_app=True) as server:
        route = invitation(server)
        assert "form" in Page(visit(server, route)).tags
        for _ in range(3):
            visit(server, "/join/ZZZZZZZZ")
        assert "form" not in Page(visit(server, route)).tags
