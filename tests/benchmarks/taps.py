"""How long a tap at each table takes to be drawn, for the start-up benchmark."""

import json
from statistics import median

from tests.support.api import MILLE_BORNES, SCRAP_RACER, Api
from tests.support.browser import Phone
from virage_client.app import preferences

TAPS = 9
CALM_MS = 2500

KEEP_WORKER = "Worker = class extends Worker { constructor(...a) { super(...a); window.python ??= this; } }"
ROLL_BY_HAND = f"localStorage.setItem('virage.{preferences.KEY}', '{json.dumps({'automatic_moves': False})}')"
# From the finger's lifting to the end of the first frame that Flutter makes after Python's answer.
STOPWATCH = """() => { window.drawn = new Promise(resolve => addEventListener("pointerup", tap => {
  python.addEventListener("message", function answered({ data }) {
    if (!(data instanceof Uint8Array)) return;
    python.removeEventListener("message", answered);
    const inPython = performance.now() - tap.timeStamp;
    const afterFrame = new MessageChannel();
    afterFrame.port1.onmessage = () => resolve([performance.now() - tap.timeStamp, inPython]);
    requestAnimationFrame(() => afterFrame.port2.postMessage(0));
  });
}, { once: true, capture: true })) }"""


def time_taps(page, url, player):
    """Medians in ms, for choosing a card and for rolling the dice, each at a table of four on the server."""
    api = Api(Api.at(url).http, player["token"])
    page.add_init_script(KEEP_WORKER)
    page.add_init_script(ROLL_BY_HAND)
    phone = Phone(page, url, player)
    cards, races = _table(api, MILLE_BORNES), [_table(api, SCRAP_RACER) for _ in range(TAPS)]

    # The screen reader's tree says where things are, but slows each frame, so the taps are made without it.
    phone.load(cards)
    hand = _centres(phone, "card-")
    phone.go(races[0])
    roll = _centres(phone, "roll")[0]
    page.goto(url + cards)
    page.locator("#splash").wait_for(state="detached")

    choosing = [_tap(phone, hand[index % len(hand)]) for index in range(TAPS)]
    rolling = []
    for race in races:
        phone.go(race)
        rolling.append(_tap(phone, roll))
    return _medians("tap_on_a_card", choosing) | _medians("tap_on_roll", rolling)


def _table(api, game):
    """The route of a match that waits for the player's ordinary turn."""
    match = api.match_offering({"discard", "roll"}, game, ["standard"] * 3)
    return f"/match/{match['id']}"


def _centres(phone, prefix):
    phone.page.locator(f'[flt-semantics-identifier^="{prefix}"]').first.wait_for()
    phone.pause(CALM_MS)
    boxes = [phone.box(phone.by_id(identifier)) for identifier in phone.ids(prefix)]
    return [(box["x"] + box["width"] / 2, box["y"] + box["height"] * 0.7) for box in boxes]


def _tap(phone, point):
    phone.pause(CALM_MS)
    phone.page.evaluate(STOPWATCH)
    phone.page.touchscreen.tap(*point)
    return phone.page.wait_for_function("window.drawn").json_value()


def _medians(name, timings):
    drawn, in_python = zip(*timings, strict=True)
    return {name: round(median(drawn)), f"python_share_of_{name}": round(median(in_python))}
