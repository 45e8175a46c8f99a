from functools import partial
from random import Random

import pytest

from virage_client.app.browser_history import BrowserHistory, with_sheets, without_sheets
from virage_client.app.navigation import same_screen

OUTSIDE = "another site"


class Browser:
    """A tab's history. As in a real one, a change takes effect and is reported only later."""

    def __init__(self, route):
        self.entries, self.at, self.due = [OUTSIDE, route], 1, []
        self.reload()

    @property
    def route(self):
        return self.entries[self.at]

    def reload(self):
        push, replace, rewind = (partial(self._ask, kind) for kind in ("push", "replace", "rewind"))
        self.address = BrowserHistory(self.route, push, replace, rewind)

    def _ask(self, kind, argument):
        self.due.append((kind, argument))

    def catch_up(self):
        while self.due:
            kind, argument = self.due.pop(0)
            if kind == "push":
                self.at += 1
                self.entries[self.at :] = [argument]
            elif kind == "rewind":
                self.at -= argument
            elif self._drops(argument):
                continue
            else:
                self.entries[self.at] = argument
            assert not self.address.arrived(self.route)

    def _drops(self, replacement):
        """As `history.js` does, once the player has left the entry that was to be replaced."""
        more_sheets = without_sheets(replacement)[1] > without_sheets(self.route)[1]
        return more_sheets or not same_screen(replacement, self.route)

    def visit(self, *routes):
        for route in routes:
            self.address.show(route)
            self.catch_up()

    def step(self, by):
        self.at += by
        return self.address.arrived(self.route)


def test_going_home_unwinds_the_history_so_that_back_then_leaves():
    browser = Browser("/")
    browser.visit("/new", "/match/a", "/")
    assert browser.entries[: browser.at + 1] == [OUTSIDE, "/"]


def test_the_players_own_back_is_told_apart_from_the_apps():
    browser = Browser("/")
    browser.visit("/settings")
    assert browser.step(-1)


def test_two_changes_in_quick_succession_end_on_the_second():
    browser = Browser("/")
    browser.visit("/settings")
    browser.address.show("/")
    browser.visit("/tables")
    assert browser.entries[: browser.at + 1] == [OUTSIDE, "/", "/tables"]


@pytest.mark.parametrize("seed", range(20))
def test_no_mix_of_taps_back_forward_and_reloads_makes_the_app_leave_itself(seed):
    random, browser = Random(seed), Browser("/join/ABCD")
    for _ in range(200):
        action = random.choice(["tap", "tap", "back", "forward", "reload"])
        if action == "tap":
            route = random.choice(
                ["/", "/new", "/match/a", "/history", "/history?game=g", "/history?sheet=1"]
            )
            browser.visit(route)
            assert browser.route == route
        elif action == "reload":
            browser.reload()
        elif 1 <= browser.at + (by := -1 if action == "back" else 1) < len(browser.entries):
            browser.step(by)
        assert browser.at >= 1


@pytest.mark.parametrize("route", ["/", "/history?game=scrap-racer", "/join/AB%20CD?fbclid=1#top"])
@pytest.mark.parametrize("sheets", [0, 1, 2])
def test_an_entry_tells_its_route_and_its_sheets(route, sheets):
    assert without_sheets(with_sheets(route, sheets)) == (route, sheets)


def test_each_sheet_gets_an_entry_behind_its_screens():
    browser = Browser("/")
    browser.visit("/match/a?sheet=2")
    assert browser.entries == [OUTSIDE, "/", "/match/a", "/match/a?sheet=1", "/match/a?sheet=2"]


@pytest.mark.parametrize(
    ("route", "entries"),
    [("/history", ["/history"]), ("/history?game=g", ["/history?game=g"]), ("/", [])],
)
def test_leaving_a_sheet_leaves_no_entry_of_it_behind(route, entries):
    browser = Browser("/")
    browser.visit("/history", "/history?sheet=1", route)
    assert browser.entries[: browser.at + 1] == [OUTSIDE, "/", *entries]


@pytest.mark.parametrize(
    "routes",
    [
        ("/history", "/history?game=g", "/history?game=g&result=win"),
        ("/leaderboards/mille-bornes", "/leaderboards/scrap-racer"),
        ("/history/a", "/history/a?step=3&seat=1"),
    ],
)
def test_choices_on_one_screen_share_its_entry(routes):
    browser = Browser("/")
    browser.visit(*routes)
    assert browser.entries == [OUTSIDE, "/", routes[-1]]


def test_a_screen_that_changed_under_a_sheet_is_left_with_its_last_route():
    browser = Browser("/")
    browser.visit("/history/a?step=1", "/history/a?step=1&sheet=1", "/history/a?step=9&sheet=1", "/players/p")
    assert browser.entries == [OUTSIDE, "/", "/history/a?step=9", "/players/p"]


def test_a_replacement_that_back_overtakes_blocks_no_later_change():
    browser = Browser("/")
    browser.visit("/history/a?step=1")
    browser.address.show("/history/a?step=2")
    assert browser.step(-1)
    browser.visit("/settings")
    assert browser.entries == [OUTSIDE, "/", "/settings"]
