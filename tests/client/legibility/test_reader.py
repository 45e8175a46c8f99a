"""The reader finds each kind of fault, and only where there is one."""

from pathlib import Path

import pytest

from tests.client.legibility.reader import read, watch_text
from tests.support.browser import Phones, serving, site

FAULTS = {
    "Plain": None,
    "Dark enough": None,
    "Too pale": "faint",
    "Pale but large": None,
    "Unseen": "covered",
    "Tiny": "tiny",
    "A sentence that loses its end": "ellipsised",
    "Wilhelmina Vandenbroucke": None,
    "Marie-Charlotte…": "ellipsised",
    "Ravitaillement": "broken mid-word",
    "A box: \U00013000": "drawn as boxes",
    "Two lines\nin room for one": "cut",
    "Over the edge": "cut",
    "Beyond the edge": "out of sight",
    "A pawn hides one letter of this": "covered",
    "Under a tip": "covered",
    "Far down": None,
    "Far down and pale": "faint",
}


@pytest.fixture(scope="module")
def texts(browser):
    with (
        serving(site(Path(__file__).with_name("faulty_app.py"))) as url,
        Phones(browser, url, watch_text) as phones,
    ):
        phone = phones.open(size=(360, 640), device_scale_factor=1)
        phone.see("Plain")
        return read(phone)


def test_each_fault_is_found_and_text_behind_a_sheet_is_left_out(texts):
    assert {(text.words, text.fault) for text in texts} == set(FAULTS.items())


def test_the_contrast_in_the_pixels_is_that_of_the_colours(texts):
    contrasts = {text.words: text.contrast for text in texts}
    assert (contrasts["Dark enough"], contrasts["Too pale"]) == pytest.approx((4.95, 3.95), abs=0.1)
