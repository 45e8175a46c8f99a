"""The fonts that Flutter asks for when a text has a letter that Roboto lacks, and the letters it expects of each.

Flutter splits Chinese, Japanese and Korean into hundreds of slices, and asks for a slice by number alone. What each
number stands for is only written in its script, as two tables of numbers in base 26.
"""

import re
from collections import defaultdict
from itertools import accumulate
from string import ascii_lowercase

from virage_api.web.build.patch import PatchError

_FONT = re.compile(r'\("Noto [^"]+","(noto\w+/v\d+/[^"]+)"\)')
_SETS = re.compile(r'\("(,5g,5h,[0-9a-z,]+)"\)')
_RANGES = re.compile(r'\("(1eA75Z\w+)"')
_CODE_POINTS = 0x110000


def letters_by_font(script: str) -> dict[str, list[range]]:
    """The code points of each font, by the address at which Flutter's `script` asks for it."""
    fonts, sets, ranges = _FONT.findall(script), _SETS.search(script), _RANGES.search(script)
    if not (fonts and sets and ranges):
        raise PatchError("main.dart.js has no table of fallback fonts. Is flet-web at 1.0.5?")
    font_sets = [_fonts_in(encoded, fonts) for encoded in sets[1].split(",")]
    letters, start = defaultdict(list), 0
    # A run is its length less two, unless it has one code point, and then the number of its set of fonts.
    for length, font_set in re.findall(r"(\d*[a-z])?(\d*[A-Z])", ranges[1]):
        run = range(start, start + (_number(length) + 2 if length else 1))
        for font in font_sets[_number(font_set)]:
            letters[font].append(run)
        start = run.stop
    if start != _CODE_POINTS:
        raise PatchError("main.dart.js's table of fallback fonts is not as expected. Is flet-web at 1.0.5?")
    return letters


def _fonts_in(encoded: str, fonts: list[str]) -> list[str]:
    """A set is a list of how many fonts to skip before its next one."""
    steps = (_number(skipped) + 1 for skipped in re.findall(r"\d*[a-z]", encoded))
    return [fonts[position - 1] for position in accumulate(steps)]


def _number(text: str) -> int:
    """A number of 26s in decimal, and a letter for the rest."""
    return int(text[:-1] or 0) * 26 + ascii_lowercase.index(text[-1].lower())
