from importlib import import_module

import pytest

from virage_client.app.navigation import NavigationStack
from virage_client.app.router import NOT_FOUND, WELCOME, resolve


@pytest.mark.parametrize(
    ("route", "component", "arguments"),
    [
        ("/", "HomeScreen", ()),
        ("/?source=pwa", "HomeScreen", ()),
        ("/new", "NewMatchScreen", ()),
        ("/new/scrap-racer", "NewMatchScreen", ("scrap-racer",)),
        ("/join", "CodeScreen", ()),
        ("/join/K7QF%202M9X/?fbclid=1#top", "InviteScreen", ("K7QF 2M9X",)),
        ("/match/abc", "MatchScreen", ("abc",)),
        ("/competitions", "CompetitionsScreen", ()),
        ("/competitions/new", "NewCompetitionScreen", ()),
        ("/competitions/abc", "CompetitionScreen", ("abc",)),
        ("/enter/K7QF2M9X", "EntryScreen", ("K7QF2M9X",)),
        ("/tables", "TablesScreen", ()),
        ("/settings", "SettingsScreen", ()),
        ("/transfer/ABCD", "TransferScreen", ("ABCD",)),
        ("/rules/mille-bornes", "RulesScreen", ("mille-bornes",)),
        ("/history", "HistoryScreen", ()),
        ("/history/abc", "ReplayScreen", ("abc",)),
        ("/players/abc", "PlayerScreen", ("abc",)),
        ("/leaderboards/scrap-racer", "LeaderboardScreen", ("scrap-racer",)),
    ],
)
def test_a_route_leads_to_a_screen_that_exists(route, component, arguments):
    destination = resolve(route, named=True)
    assert (destination.component, destination.arguments) == (component, arguments)
    assert callable(getattr(import_module(f"virage_client.features.{destination.module}"), component))


@pytest.mark.parametrize("route", ["/rules/chess", "/match", "/match/a/b", "/match/" + "a" * 101, "/nope"])
def test_any_other_route_says_that_it_leads_nowhere(route):
    assert resolve(route, named=True) == NOT_FOUND


def test_a_name_is_asked_for_before_playing_but_not_before_looking():
    routes = ["/", "/new", "/join/ABCD", "/match/abc", "/history/abc", "/transfer"]
    assert [route for route in routes if resolve(route, named=False) == WELCOME] == ["/", "/new"]


def walk(first, *routes):
    navigation = NavigationStack(first)
    for route in routes:
        navigation.go(route)
    return navigation


def test_back_retraces_the_way_and_stops_at_home():
    navigation = walk("/", "/history", "/history/abc")
    seen = []
    for _ in range(3):
        navigation.back()
        seen.append(navigation.current)
    assert seen == ["/history", "/", "/"]


@pytest.mark.parametrize("way", [("/match/abc",), ("/", "/new", "/match/abc"), ("/join/ABCD", "/match/abc")])
def test_back_from_a_table_goes_home(way):
    navigation = walk(*way)
    navigation.back()
    assert navigation.current == "/"


@pytest.mark.parametrize("way_in", ["/join/ABCD", "/new/mille-bornes"])
def test_the_browsers_back_skips_the_form_that_led_to_a_table(way_in):
    navigation = walk("/match/abc")
    navigation.follow_browser(way_in)
    assert navigation.current == "/"


def way_back(navigation):
    routes = []
    while navigation.current != "/":
        navigation.back()
        routes.append(navigation.current)
    return routes


def test_back_from_a_table_goes_to_the_competition_that_led_to_it_and_skips_its_form():
    navigation = walk("/competitions", "/competitions/new", "/competitions/abc", "/match/one", "/match/two")
    assert way_back(navigation) == ["/competitions/abc", "/competitions", "/"]


@pytest.mark.parametrize("way_in", ["/enter/ABCD", "/join", "/competitions/new"])
def test_neither_back_leads_from_a_competition_to_the_way_in(way_in):
    assert way_back(walk(way_in, "/competitions/abc")) == ["/"]
    navigation = walk(way_in, "/competitions/abc")
    navigation.follow_browser(way_in)
    assert navigation.current == "/"
