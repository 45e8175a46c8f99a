"""Estimates the room that a text needs, since Flet can't measure one. It errs a little on the large side."""

from functools import lru_cache

DISPLAY_WIDTH = 1.08
"""How much wider `display_text` is than body text of the same size."""
_BOLD_WIDTH = 1.03
_WIDTHS = {
    **dict.fromkeys("iîïjl.,:;'’!· \u00a0\u202f", 0.26),
    **dict.fromkeys("frtI()-", 0.35),
    **dict.fromkeys("…", 0.7),
    **dict.fromkeys("mwMWœŒ", 0.89),
}
"""As shares of the font's size."""
_FIRST_SQUARE_LETTER = "\u2600"
"""Emoji, Chinese, Japanese and Korean come after it."""


def _letter_width(letter: str) -> float:
    return _WIDTHS.get(letter) or (
        1.2 if letter >= _FIRST_SQUARE_LETTER else 0.67 if letter.isupper() else 0.56
    )


@lru_cache(maxsize=512)
def text_width(words: str, size: float) -> float:
    return size * sum(map(_letter_width, words))


def size_to_fit(words: str, width: float, largest: float, smallest: float) -> float:
    """The font size at which `words` fit on one line, within limits. It leaves room for bold."""
    return max(min(width / (text_width(words, _BOLD_WIDTH) or 1), largest), smallest)


def lines_needed(words: str, size: float, width: float) -> int:
    lines, width = 0, max(width, size)
    for paragraph in words.splitlines():
        left = 0.0
        for word in paragraph.split(" "):
            needed = text_width(word, size)
            if needed > left:
                more, needed = divmod(needed, width)
                lines, left = lines + 1 + int(more), width
            left -= needed + text_width(" ", size)
    return lines
