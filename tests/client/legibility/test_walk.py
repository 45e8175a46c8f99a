"""Every screen and sheet can be read: in French with long names, on the smallest phone, in any theme.

`pytest tests/client/legibility -k dice-pit` looks at one stop. A failure names a screenshot with its faults outlined.
"""

import re

import pytest

from tests.client.legibility.matches import NAMES
from tests.client.legibility.reader import read, watch_text
from tests.client.legibility.stops import STOPS
from tests.client.legibility.walker import DISPLAYS, UPRIGHT, Walker
from tests.support.browser import Phones
from tests.support.servers import VirageServer

SECOND_LOOKS_MS = (150, 600)
"""A fault must outlast a font that is on its way, or a colour that is changing."""
_OUTLINE = """boxes => document.body.insertAdjacentHTML("beforeend", boxes.map(([left, top, right, bottom]) =>
  `<div class="fault" style="position: fixed; outline: 1px solid magenta; outline-offset: 2px;
    left: ${left}px; top: ${top}px; width: ${right - left}px; height: ${bottom - top}px"></div>`).join(""))"""


@pytest.fixture(scope="module")
def walker(browser, tmp_path_factory):
    """On a server of its own, whose lists hold nothing from other tests."""
    with (
        VirageServer(tmp_path_factory.mktemp("walk")) as server,
        Phones(browser, server.url, watch_text) as phones,
    ):
        yield Walker(
            phones.open(player=NAMES[0], size=UPRIGHT, device_scale_factor=1, reduced_motion="reduce")
        )


def is_at_fault(text, hides):
    return text.fault and not (hides and text.fault == "covered" and re.fullmatch(hides, text.words))


def unreadable(phone, hides, scroll):
    for pause in (0, *SECOND_LOOKS_MS):
        phone.pause(pause)
        texts = read(phone, scroll)
        faulty = {(text.words, text.fault): text for text in reversed(texts) if is_at_fault(text, hides)}
        if texts and not faulty:
            break
    assert texts, "No text was seen."
    return list(faulty.values())


def save_screenshot(phone, faulty, path):
    phone.page.evaluate(_OUTLINE, [text.box for text in faulty])
    phone.screenshot(path)
    phone.page.locator(".fault").evaluate_all("outlines => outlines.forEach(outline => outline.remove())")


@pytest.mark.parametrize("name", STOPS)
def test_all_text_can_be_read(walker, name, tmp_path):
    walker.reach(STOPS[name])
    report = []
    for display in DISPLAYS:
        walker.show(STOPS[name], display)
        # Scrolling is slow, so each theme and size is scrolled through once: on the phone of the other theme.
        if faulty := unreadable(walker.phone, STOPS[name].hides, scroll=display.device != display.theme):
            save_screenshot(walker.phone, faulty, path := tmp_path / f"{display}.png")
            report += [str(path), *(f"  {text}" for text in faulty)]
    walker.confirm(STOPS[name])
    walker.phone.check()
    if report:
        pytest.fail("\n".join(report), pytrace=False)


@pytest.mark.parametrize("name", ["cards-memo", "cards-discards"])
def test_back_closes_a_pile_before_it_leaves_the_match(walker, name):
    phone = walker.phone
    walker.reach(STOPS[name])
    match = phone.route
    phone.back()
    phone.see_no("Fermer")
    phone.settle()
    assert (phone.route, phone.ids("memo")) == (match, ["memo"])
    phone.back()
    phone.until(lambda: phone.route != match)
