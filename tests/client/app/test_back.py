"""Back and the sheets, in a browser's history and in a native app."""

import asyncio
from random import Random

import pytest

from tests.client.app.test_browser_history import OUTSIDE, Browser
from tests.support.devices import bare_device
from virage_client.app import navigator
from virage_client.app.browser_history import without_sheets
from virage_client.app.context import App
from virage_client.app.navigation import same_screen


class Tab(Browser):
    """An app in a browser, with sheets that are only names."""

    def __init__(self, route):
        super().__init__(route)
        self.app = App(bare_device(None), route, self.address.show)
        self.open = {}

    @property
    def history(self):
        return self.entries[1 : self.at + 1]

    def open_sheet(self, name):
        self.open[name] = lambda: self.close_sheet(name)
        self.app.navigation.sheets.add(self.open[name])

    def close_sheet(self, name):
        self.app.navigation.sheets.discard(self.open.pop(name))

    async def settle(self):
        for _ in range(3):
            await asyncio.sleep(0)
            self.catch_up()

    async def press(self, by):
        await self.settle()
        if self.step(by):
            self.app.navigation.follow_browser(self.route)
        await self.settle()


@pytest.fixture
async def tab():
    tab = Tab("/")
    tab.app.go("/match/a")
    await tab.settle()
    yield tab
    await tab.app.api.close()


async def test_back_closes_the_sheets_from_the_top_and_only_then_leaves(tab):
    tab.open_sheet("memo")
    tab.open_sheet("menu")
    seen = []
    for _ in range(3):
        await tab.press(-1)
        seen.append((tab.app.navigation.current, list(tab.open)))
    assert seen == [("/match/a", ["memo"]), ("/match/a", []), ("/", [])]


async def test_a_native_back_does_the_same_and_then_leaves_the_app(tab):
    tab.open_sheet("memo")
    tab.open_sheet("menu")
    seen = [
        (tab.app.navigation.handle_system_back(), tab.app.navigation.current, list(tab.open))
        for _ in range(4)
    ]
    assert seen == [(True, "/match/a", ["memo"]), (True, "/match/a", []), (True, "/", []), (False, "/", [])]


async def test_a_sheet_that_replaces_another_leaves_the_history_alone(tab):
    tab.open_sheet("menu")
    await tab.settle()
    tab.close_sheet("menu")
    tab.open_sheet("rules")
    await asyncio.sleep(0)
    assert tab.due == []


async def test_back_is_heeded_just_as_a_sheet_comes_up_by_itself(tab):
    tab.open_sheet("result")
    await asyncio.sleep(0)
    assert tab.step(-1)
    tab.app.navigation.follow_browser(tab.route)
    await tab.settle()
    assert (tab.history, tab.app.navigation.current, tab.open) == (["/"], "/", {})


async def test_forward_does_not_stay_on_the_entry_of_a_closed_sheet(tab):
    tab.open_sheet("menu")
    await tab.press(-1)
    await tab.press(1)
    assert (tab.history, tab.open) == (["/", "/match/a"], {})


async def test_a_burst_of_steps_changes_the_address_at_its_first_and_its_last(tab, monkeypatch):
    monkeypatch.setattr(navigator, "ADDRESS_SECONDS", 0)
    tab.app.go("/history/a")
    await tab.settle()
    addresses = []
    for step in range(1, 501):
        tab.app.navigation.update_route(f"/history/a?step={step}")
        tab.catch_up()
        addresses.append(tab.route)
    await tab.settle()
    assert set(addresses) == {"/history/a?step=1"}
    assert tab.history == ["/", "/match/a", "/history/a?step=500"]


async def test_a_replay_that_was_left_no_longer_changes_the_address(tab):
    tab.app.navigation.update_route("/history/a?step=2")
    await tab.settle()
    assert (tab.history, tab.app.navigation.current) == (["/", "/match/a"], "/match/a")


async def test_back_from_a_sheet_keeps_the_step_that_was_reached_under_it(tab):
    tab.app.go("/history/a?step=1")
    tab.open_sheet("details")
    await tab.settle()
    tab.app.navigation.update_route("/history/a?step=9")
    await tab.press(-1)
    assert (tab.history[-2:], tab.open) == (["/match/a", "/history/a?step=9"], {})


async def test_a_screen_keeps_its_pages_for_back_but_not_for_a_new_visit(tab):
    tab.app.go("/history")
    tab.app.navigation.visit.kept["pages"] = 2
    tab.app.go("/history/a")
    await tab.press(-1)
    assert tab.app.navigation.visit.kept == {"pages": 2}
    await tab.press(-1)
    tab.app.go("/history")
    assert tab.app.navigation.visit.kept == {}


@pytest.mark.parametrize("seed", range(10))
async def test_the_history_has_an_entry_for_each_open_sheet_and_for_no_other(tab, seed, monkeypatch):
    monkeypatch.setattr(navigator, "ADDRESS_SECONDS", 0)
    random = Random(seed)
    for name in range(200):
        action = random.choice(["open", "close", "go", "step", "back", "forward"])
        await tab.settle()
        if action == "open" and len(tab.open) < 3:
            tab.open_sheet(name)
        elif action == "close" and tab.open:
            tab.close_sheet(random.choice(list(tab.open)))
        elif action == "go":
            tab.app.go(
                random.choice(["/", "/match/a", "/history", "/history?game=g", "/history/a", "/players/p"])
            )
        elif action == "step":
            tab.app.navigation.update_route(f"/history/a?step={name}")
        elif action == "back" and tab.at > 1:
            await tab.press(-1)
        elif action == "forward" and tab.at + 1 < len(tab.entries):
            await tab.press(1)
        await tab.settle()
        assert tab.route != OUTSIDE
        assert sum("sheet=" in entry for entry in tab.history) == len(tab.open)
        assert without_sheets(tab.route) == (tab.app.navigation.current, len(tab.open))
        assert same_screen(tab.history[-1 - len(tab.open)], tab.route)
