"""Back and the sheets, in a browser's history and in a native app."""

import asyncio
from random import Random

import pytest

from tests.client.app.test_browser_history import OUTSIDE, Browser
from tests.support.devices import bare_device
from virage_client.app.context import App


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


@pytest.mark.parametrize("seed", range(10))
async def test_the_history_has_an_entry_for_each_open_sheet_and_for_no_other(tab, seed):
    random = Random(seed)
    for name in range(200):
        action = random.choice(["open", "close", "go", "back", "forward"])
        await tab.settle()
        if action == "open" and len(tab.open) < 3:
            tab.open_sheet(name)
        elif action == "close" and tab.open:
            tab.close_sheet(random.choice(list(tab.open)))
        elif action == "go":
            tab.app.go(random.choice(["/", "/match/a", "/history", "/history?game=g"]))
        elif action == "back" and tab.at > 1:
            await tab.press(-1)
        elif action == "forward" and tab.at + 1 < len(tab.entries):
            await tab.press(1)
        await tab.settle()
        assert tab.route != OUTSIDE
        assert sum("sheet=" in entry for entry in tab.history) == len(tab.open)
        assert tab.history[-1 - len(tab.open)] == tab.app.navigation.current
