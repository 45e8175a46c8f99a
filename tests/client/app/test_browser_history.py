from random import Random

import pytest

from virage_client.app.browser_history import BrowserHistory, with_sheets, without_sheets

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
        self.address = BrowserHistory(self.route, self.due.append, lambda steps: self.due.append(-steps))

    def catch_up(self):
        while self.due:
            change = self.due.pop(0)
            if isinstance(change, str):
                self.entries[self.at + 1 :] = [change]
            self.at += 1 if isinstance(change, str) else change
            assert not self.address.arrived(self.route)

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
            route = random.choice(["/", "/new", "/match/a", "/settings"])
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
    [("/history", ["/history"]), ("/history?game=g", ["/history", "/history?game=g"]), ("/", [])],
)
def test_leaving_a_sheet_leaves_no_entry_of_it_behind(route, entries):
    browser = Browser("/")
    browser.visit("/history", "/history?sheet=1", route)
    assert browser.entries[: browser.at + 1] == [OUTSIDE, "/", *entries]
