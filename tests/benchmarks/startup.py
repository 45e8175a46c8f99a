"""Starts our app and a stock one-button Flet page in turn, then times an invitation and taps at both tables.

python -m tests.benchmarks.startup [--rounds N] [--no-webgl]
"""

import argparse
import json
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.benchmarks.stock_page import BUTTON, stock_page
from tests.benchmarks.taps import time_taps
from tests.support.api import MILLE_BORNES, Api
from tests.support.browser import (
    AS_A_GRAPHICS_CARD,
    CHROMIUM_FLAGS,
    LAN_HOST,
    NO_WEBGL,
    PHONE,
    seeding,
    serving,
    sign_up,
)
from tests.support.relay import Relay
from tests.support.requirements import require
from tests.support.servers import VirageServer

# Usable, for both pages: the splash is gone, and a screen reader would find the button.
USABLE = """name => new Promise(resolve => {
  let asked = false;
  const look = () => {
    const placeholder = document.querySelector("flt-semantics-placeholder");
    if (placeholder && !asked) { asked = true; placeholder.click(); }
    const buttons = [...document.querySelectorAll("[role=button]")];
    const found = buttons.some(it => (it.ariaLabel ?? it.textContent).startsWith(name));
    if (found && !document.querySelector("#splash, #loading")) resolve(performance.now());
    else setTimeout(look, 20);
  };
  look();
})"""
FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
MARKS = "Object.fromEntries(performance.getEntriesByType('mark').map(mark => [mark.name, mark.startTime]))"
PROFILE = {"python": "Python has imported the app", "flutter": "Flutter is up", "ready": "First screen drawn"}
NOTE_FORM = """new MutationObserver(() => {
  if (document.querySelector("#splash form:not([hidden])")) window.formShown ??= performance.now();
}).observe(document, { subtree: true, attributes: true })"""
INSTALLED = "navigator.serviceWorker?.ready.then(() => true)"
SETTLE_MS = 2000
PAGES = ("wasm", "js", "stock")
"""Ours as an Android phone starts it, ours as this machine would, and Flet's own."""


class Bench:
    def __init__(self, playwright, flags):
        self._playwright = playwright
        self._flags = [*CHROMIUM_FLAGS, *flags]
        self.samples = defaultdict(list)

    @contextmanager
    def tab(self, profile, player):
        """In a browser that has just started, and remembers only what is in `profile`."""
        context = self._playwright.chromium.launch_persistent_context(
            profile,
            executable_path=require("chromium"),
            args=self._flags,
            viewport={"width": PHONE[0], "height": PHONE[1]},
            locale="en-GB",
            has_touch=True,
        )
        try:
            context.add_init_script(seeding(player))
            context.pages[0].wait_for_timeout(SETTLE_MS)
            yield context.pages[0]
        finally:
            context.close()

    def visit(self, name, relay, button, player=None, visits=("first", "next"), host="127.0.0.1"):
        with tempfile.TemporaryDirectory() as profile:
            for visit in visits:
                with self.tab(profile, player) as page:
                    if name == "wasm":
                        page.add_init_script(AS_A_GRAPHICS_CARD)
                    relay.downloaded = 0
                    page.goto(relay.url.replace("127.0.0.1", host), wait_until="commit")
                    self.samples[name, visit, "usable"].append(page.evaluate(USABLE, button) / 1000)
                    self.samples[name, visit, "splash"].append(page.evaluate(FIRST_PAINT) / 1000)
                    if player:
                        marks = page.evaluate(MARKS)
                        for mark in PROFILE:
                            self.samples[name, visit, mark].append(marks[mark] / 1000)
                        page.evaluate(INSTALLED)
                    page.wait_for_timeout(SETTLE_MS)
                    self.samples[name, visit, "megabytes"].append(relay.downloaded / 1e6)

    def invitation(self, url):
        """As a new guest: until the page says who invites, and until it also takes a name."""
        with tempfile.TemporaryDirectory() as profile, self.tab(profile, None) as page:
            page.add_init_script(NOTE_FORM)
            page.goto(url, wait_until="commit")
            page.wait_for_timeout(SETTLE_MS)
            painted, form_shown = page.evaluate(FIRST_PAINT), page.evaluate("formShown")
            self.samples["invitation", "read"].append(painted / 1000)
            self.samples["invitation", "form"].append(max(painted, form_shown) / 1000)

    def figures(self):
        figures = {"_".join(key): round(median(values), 3) for key, values in self.samples.items()}
        for name, visit in product(PAGES, ("first", "next")):
            pairs = zip(*(self.samples[each, visit, "usable"] for each in (name, "stock")), strict=True)
            figures[f"{name}_{visit}_ratio"] = round(median(ours / stock for ours, stock in pairs), 2)
        return figures


def measure(rounds, flags, folder):
    with (
        VirageServer(folder / "virage") as server,
        serving(stock_page(folder / "stock")) as stock_url,
        Relay(server.url) as ours,
        Relay(stock_url) as stock,
        sync_playwright() as playwright,
    ):
        bench, player = Bench(playwright, flags), sign_up(server.url, "Zoé")
        code = Api(Api.at(server.url).http, sign_up(server.url, "Léa")["token"]).create(MILLE_BORNES)[
            "invite_code"
        ]
        for _ in range(rounds):
            bench.invitation(f"{ours.url}/join/{code}")
            bench.visit("wasm", ours, "Quick game", player)
            bench.visit("js", ours, "Quick game", player)
            bench.visit("stock", stock, BUTTON)
        bench.visit("lan", ours, "Quick game", player, visits=["first"], host=LAN_HOST)
        with bench.tab(folder / "profile", player) as page:
            return bench.figures() | time_taps(page, server.url, player)


def report(figures):
    rows = [
        ("Splash, first load (s)", "first_splash", "0.5"),
        ("Usable, first load (s)", "first_usable", ""),
        ("Usable, next load (s)", "next_usable", ""),
        ("Usable, first load, share of stock", "first_ratio", "0.6"),
        ("Usable, next load, share of stock", "next_ratio", "0.4"),
        *((f"{label}, next load (s)", f"next_{mark}", "") for mark, label in PROFILE.items()),
        ("Download, first load (MB)", "first_megabytes", "10"),
        ("Download, next load (MB)", "next_megabytes", "0"),
    ]
    print(f"{'':44}" + "".join(f"{name:>8}" for name in (*PAGES, "target")))
    for label, key, target in rows:
        cells = [figures.get(f"{name}_{key}", "") for name in PAGES]
        print(f"{label:44}" + "".join(f"{cell:>8}" for cell in (*cells, target)))
    alone = [
        ("Download, first load on plain HTTP (MB)", "lan_first_megabytes", ""),
        ("An invitation says who invites (s)", "invitation_read", "0.5"),
        ("An invitation takes a name (s)", "invitation_form", ""),
        *(
            (f"{key.replace('_', ' ').capitalize()} (ms)", key, "100")
            for key in figures
            if key.startswith("tap")
        ),
    ]
    for label, key, target in alone:
        print(f"{label:44}{figures[key]:8.3g}{'':16}{target:>8}")
    print(json.dumps(figures))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--no-webgl", action="store_true", help="render in software, not on an emulated GPU")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        report(measure(arguments.rounds, NO_WEBGL if arguments.no_webgl else [], Path(folder)))


if __name__ == "__main__":
    main()
