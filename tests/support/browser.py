"""The real static app in Chromium, driven as a player would drive a phone."""

import json
import re
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx
import uvicorn
from litestar import Litestar
from litestar.datastructures import State
from platformdirs import user_cache_path
from playwright.sync_api import expect, sync_playwright

from tests.support.requirements import require
from tests.support.servers import eventually, free_port
from virage_api.web.controllers import SiteController
from virage_api.web.site import Site, build_site
from virage_client.device.device import IDENTITY_KEY

PHONE = (390, 844)
COARSE = 0.25
"""Pixels to a point. Drawing is most of what a test costs, and the layout is the same. For a screenshot, ask for 2."""
BOOT_MS = 120_000
PATIENCE_MS = 30_000
LAN_HOST = "phone.test"
"""A name for the loopback address that, like an address on a home network, is no secure origin."""

CHROMIUM_FLAGS = [
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
# With no graphics card, Flutter's own software renderer costs far less than an emulated WebGL.
NO_WEBGL = ["--disable-gpu", "--disable-3d-apis"]
AS_A_GRAPHICS_CARD = """
{
  const extension = WebGL2RenderingContext.prototype.getExtension;
  WebGL2RenderingContext.prototype.getExtension = function (name) {
    return name === "WEBGL_debug_renderer_info" ? null : extension.call(this, name);
  };
}
"""
"""Hides that WebGL is emulated, so that the page starts the build of Flutter that an Android phone gets."""
_FAULT = re.compile(r"Traceback \(most recent|never awaited|never retrieved|Content Security Policy")
_SEED_STORAGE = """
if (!localStorage.getItem("seeded")) {
  for (const [key, text] of Object.entries(%s)) localStorage.setItem("virage." + key, text);
  localStorage.setItem("seeded", "yes");
}
"""
_LAG = """
{
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...message) { setTimeout(() => post.apply(this, message), %d); };
}
"""
_WATCH_REWINDS = """
history.go = steps => { window.rewinding = true; History.prototype.go.call(history, steps); };
addEventListener("popstate", () => window.rewinding = false);
"""

expect.set_options(timeout=PATIENCE_MS)


def sign_up(url, name):
    return httpx.post(f"{url}/api/v1/players", json={"name": name}, trust_env=False).json()


def seeding(player, storage=None):
    """A script that fills `device.storage` before the first load."""
    seeded = dict(storage or {})
    if player:
        seeded[IDENTITY_KEY] = {field: player[field] for field in ("id", "name", "token")}
    return _SEED_STORAGE % json.dumps({key: json.dumps(value) for key, value in seeded.items()})


class Phone:
    """One tab. `page` is Playwright's, for whatever isn't here."""

    def __init__(self, page, url, player):
        self.page = page
        self.url = url
        self.player = player
        """The `id`, `name` and `token` that it started with, if it did."""
        self.faults = []
        page.on("console", self._on_console)
        page.on("pageerror", lambda error: self.faults.append(f"{error.message}\n{error.stack}"))
        page.on("request", self._on_request)

    # Getting about

    def load(self, route="/"):
        """Boot the app afresh, which takes seconds. `go` doesn't."""
        self.page.goto(self.url + route, wait_until="commit")
        return self.wait_until_ready()

    def reload(self):
        self.settle()
        self.page.reload(wait_until="commit")
        return self.wait_until_ready()

    def wait_until_ready(self):
        def ready():
            self.check()
            return self.page.evaluate("performance.getEntriesByName('ready').length") or self.pause(100)

        eventually(ready, BOOT_MS / 1000)
        # Flutter builds the tree that screen readers see only when asked to.
        self.page.locator("flt-semantics-placeholder").dispatch_event("click")
        self.page.locator("flt-semantics").first.wait_for(state="attached")
        return self

    def go(self, route):
        """Open a route with no reload, as when it is typed in the address bar of a running app."""
        self.settle()
        self.page.evaluate(
            "route => { history.pushState(null, '', route); dispatchEvent(new PopStateEvent('popstate')) }",
            route,
        )

    def back(self):
        self.settle()
        self.page.evaluate("history.back()")

    def settle(self):
        """The address follows the screen in several steps, and one still to come would undo a `go`."""
        addresses = []

        def still():
            self.frames(1)
            self.pause(Phones.lag_ms)
            self.page.workers[0].evaluate("new Promise(resolve => setTimeout(resolve))")  # Python is free.
            addresses.append(self.page.evaluate("!window.rewinding && location.href"))
            return addresses[-1] and addresses[-3:] == addresses[-1:] * 3

        self.until(still)

    def new_tab(self, route="/"):
        return Phone(self.page.context.new_page(), self.url, self.player).load(route)

    @property
    def route(self):
        return self.page.evaluate("location.pathname")

    # Finding and touching

    def button(self, name):
        """By its whole accessible name, or by a compiled pattern."""
        return self.page.get_by_role("button", name=name, exact=True)

    def by_id(self, identifier):
        return self.page.locator(f'[flt-semantics-identifier="{identifier}"]')

    def ids(self, prefix=""):
        """The identifiers now on the screen."""
        found = self.page.locator("[flt-semantics-identifier]").evaluate_all(
            "nodes => nodes.map(node => node.getAttribute('flt-semantics-identifier'))"
        )
        return [identifier for identifier in found if identifier.startswith(prefix)]

    def text(self, text):
        """Whatever shows the text, or has it in its accessible name."""
        return self.page.get_by_text(text).or_(self.page.get_by_label(text))

    def tap(self, name):
        """It returns before Python has heard of it: wait for the effect before reloading or looking."""
        self._waiting(self.button(name).first.click)

    def tap_id(self, identifier):
        self._waiting(self.by_id(identifier).first.click)

    def fill(self, label, text):
        box = self.page.get_by_role("textbox", name=label)
        self._waiting(box.click)

        def kept():
            """Flutter drops what is typed before it has taken the focus, which takes it a few frames."""
            self.frames(3)
            self.pause(400)
            box.fill(text)
            self.frames(3)
            self.pause(200)
            return box.input_value() == text

        self.until(kept)

    def see(self, text):
        self._waiting(lambda: self.text(text).first.wait_for(state="attached"))

    def see_id(self, identifier):
        self._waiting(lambda: self.by_id(identifier).first.wait_for(state="attached"))

    def see_no(self, text):
        self._waiting(lambda: expect(self.text(text)).to_have_count(0))

    def until(self, check, seconds=PATIENCE_MS / 1000):
        """The first true value of `check()`. The page's events are heard meanwhile."""
        return self._waiting(lambda: eventually(lambda: check() or self.pause(50), seconds))

    def pause(self, milliseconds):
        self.page.wait_for_timeout(milliseconds)

    def frames(self, count):
        """A pause that is as slow as the machine."""
        self.page.evaluate(
            "async count => { while (count--) await new Promise(requestAnimationFrame) }", count
        )

    # Looking

    def tree(self):
        """The screen as a screen reader has it."""
        return self.page.locator("body").aria_snapshot()

    def box(self, element):
        """Where it is drawn. Flutter replaces elements as it lays out, and one just replaced has no box."""
        return self.until(element.bounding_box)

    def screenshot(self, path=None):
        return self.page.screenshot(path=path)

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def stored(self, key):
        """What the app has in `device.storage`."""
        return json.loads(self.page.evaluate("key => localStorage.getItem('virage.' + key)", key) or "null")

    def set_offline(self, offline):
        self.page.context.set_offline(offline)

    def cut_off(self, relay):
        """Leave it only what its service worker has kept."""
        relay.cut()
        self.page.context.new_cdp_session(self.page).send("Network.clearBrowserCache")

    def check(self):
        """Fail on any Python traceback, script error or outside request since the last check."""
        faults, self.faults = self.faults, []
        assert not faults, "\n".join(faults)

    def _waiting(self, action):
        try:
            return action()
        except Exception as error:
            error.add_note("\n".join([f"At {self.route}:", self.tree(), *self.faults]))
            raise

    def _on_console(self, message):
        # Python's stderr comes a line at a time, so all that follows a fault belongs to it.
        if _FAULT.search(message.text) or (self.faults and message.type == "error"):
            self.faults.append(message.text)

    def _on_request(self, request):
        if not request.url.startswith((self.url, "data:", "blob:")):
            self.faults.append(f"Outside request: {request.url}")


class Phones:
    """Opens phones on one server. They share nothing, and are checked and closed on leaving the block."""

    lag_ms = 0
    """Delays all that the page tells Python, which shows up a test that doesn't wait for it."""

    def __init__(self, browser, url, prepare=None):
        """`prepare` is given each phone's Playwright context, before the app loads."""
        self.browser = browser
        self.url = url
        self._prepare = prepare
        self._opened = []

    def open(self, route="/", *, player=None, storage=None, size=PHONE, lan=False, installs=False, **context):
        """A booted phone.

        `player` is a name to sign up, or what `POST /players` answered. `storage` fills `device.storage`.
        `installs` allows the service worker. The rest is Playwright's: `locale`, `color_scheme`,
        `reduced_motion`, `device_scale_factor`.
        """
        if isinstance(player, str):
            player = sign_up(self.url, player)
        device = self.browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            service_workers="allow" if installs else "block",
            **{"locale": "en-GB", "device_scale_factor": COARSE, **context},
        )
        device.set_default_timeout(PATIENCE_MS)
        device.add_init_script(seeding(player, storage))
        device.add_init_script(_WATCH_REWINDS)
        if self.lag_ms:
            device.add_init_script(_LAG % self.lag_ms)
        if self._prepare:
            self._prepare(device)
        url = f"http://{LAN_HOST}:{urlsplit(self.url).port}" if lan else self.url
        phone = Phone(device.new_page(), url, player)
        self._opened.append(phone)
        return phone.load(route)

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        for phone in self._opened:
            phone.page.context.close()
        for phone in self._opened if failure is None else ():
            phone.check()


@contextmanager
def chromium(flags=NO_WEBGL):
    """While it is open, Playwright owns this thread's event loop: no async test can run."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=require("chromium"), args=[*CHROMIUM_FLAGS, *flags]
        )
        try:
            yield browser
        finally:
            browser.close()


def site(main: Path | None = None):
    return build_site(user_cache_path("virage"), main)


@contextmanager
def serving(app, port=None):
    """The address of an ASGI app, or of a `site` with no API behind it, served from a thread."""
    if isinstance(app, Site):
        app = Litestar([SiteController], state=State({"site": app}), openapi_config=None, logging_config=None)
    port = port or free_port()
    server = uvicorn.Server(
        uvicorn.Config(app, port=port, lifespan="off", log_level="warning", interface="asgi3", loop="asyncio")
    )
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        eventually(lambda: server.started)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.should_exit = True
        thread.join()
