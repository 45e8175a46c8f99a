"""Estimates the room that a text needs, since Flet can't measure one. It errs a little on the large side."""

from textwrap import wrap

_LETTER = 0.48
"""The width of an average letter, as a share of the font's size."""


def lines_needed(words: str, size: float, width: float) -> int:
    letters = max(int(width / (size * _LETTER)), 1)
    return sum(len(wrap(paragraph, letters)) for paragraph in words.splitlines())
