"""Finds the text that a player can't read, in the pixels of a phone's screen.

`drawn_text.js` notes what Flutter draws, and `measure.js` measures it. They need Flutter's software renderer, which
is what a test's phone has. Text wholly under a shade, as behind a sheet, is set aside on purpose and is not read.
"""

import json
from dataclasses import dataclass
from pathlib import Path

from tests.client.legibility.matches import NAMES

CONTRAST = 4.5
LARGE_CONTRAST, LARGE_SIZE = 3, 24
"""WCAG 2's level AA."""
MEASURING_ERROR = 0.1
LIKENESS = 0.8
SMALLEST = 6
"""In pixels. The smallest text is the name on a card, which its picture repeats."""
SHORTEST_NAME_EM = 4
"""About seven letters."""
STRAY_PIXELS = 2
"""A clip may shave the tip of an accent or of an italic letter."""


@dataclass(frozen=True)
class DrawnText:
    words: str
    box: list[int]
    size: float
    in_view: bool
    """False if no scrolling brings it onto the screen."""
    ellipsised: bool
    broken_word: bool
    missing_letters: str
    cut_pixels: int
    contrast: float
    """Where it is lowest."""
    likeness: float
    """From 0 to 1: how well the pixels match the letters' shapes, where they match least."""

    @property
    def is_recognisable_name(self):
        """A person's name alone may lose its end, if enough of it shows. A sentence or a bot's name may not."""
        start = self.words.removesuffix("…")
        wide_enough = self.box[2] - self.box[0] >= SHORTEST_NAME_EM * self.size
        return wide_enough and any(name.startswith(start) for name in NAMES)

    @property
    def fault(self):
        """Why it can't be read, or None."""
        least = LARGE_CONTRAST if self.size >= LARGE_SIZE else CONTRAST
        faults = {
            "out of sight": not self.in_view,
            "ellipsised": self.ellipsised and not self.is_recognisable_name,
            "broken mid-word": self.broken_word,
            "drawn as boxes": self.missing_letters,
            "cut": self.cut_pixels > STRAY_PIXELS,
            "covered": self.likeness < LIKENESS,
            "faint": self.contrast < least - MEASURING_ERROR,
            "tiny": self.size < SMALLEST,
        }
        return next((fault for fault, found in faults.items() if found), None)

    def __str__(self):
        figures = f"{self.size:.0f} px, contrast {self.contrast:.1f}, likeness {self.likeness:.2f}"
        return f"{self.fault}: “{self.words}” at {self.box} ({figures})"


def watch_text(context):
    """For `Phones(prepare=...)`. Open the phone with `device_scale_factor=1`."""
    for script in ("drawn_text.js", "measure.js"):
        context.add_init_script(path=Path(__file__).with_name(script))


def read(phone, scroll=True):
    """Every text on the screen, and with `scroll` in all that scrolls on it, once Python and Flutter are at rest."""
    phone.frames(2)
    phone.page.workers[0].evaluate(
        "async () => { for (let turn = 0; turn < 3; turn++) await new Promise(done => setTimeout(done)) }"
    )
    measures = phone.page.evaluate("scroll => drawnText.read(scroll).then(JSON.stringify)", scroll)
    return [DrawnText(**each) for each in json.loads(measures)]
