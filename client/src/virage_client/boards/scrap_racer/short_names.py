"""Shortens the players' names for the standings, where "Ana #K7QF" cut at its end could be either Ana."""

import re
from collections.abc import Sequence
from functools import lru_cache

from virage_client.boards.text_size import text_width
from virage_client.i18n.names import split_tag

_BOLD = 1.02
"""How much wider bold text is."""


@lru_cache(maxsize=8)
def short_names(names: tuple[str, ...], ems: float) -> tuple[str, ...]:
    """For each name, its longest form that fits `ems` times the font's size and can't be another's name."""
    forms = {name: _forms(name) for name in names}

    def choose(name: str) -> str:
        taken = {form for other in names if other != name for form in forms[other]}
        fitting = [form for form in forms[name] if text_width(form, _BOLD) <= ems] or forms[name][-1:]
        return next((form for form in fitting if form not in taken), fitting[0])

    return tuple(map(choose, names))


def _forms(label: str) -> Sequence[str]:
    """The whole name, its first word, two initials and one. All keep a tag, or a number that ends the name."""
    name, tag = split_tag(label)
    words = re.findall(r"[^\s…-]+", name) or [name]
    end = tag or (words.pop() if len(words) > 1 and words[-1].isdigit() else "")
    initials = "".join(word[:1] for word in words[:2]).upper()
    forms = [label, *(f"{form} {end}".strip() for form in (words[0], initials, initials[:1]))]
    return [*forms, tag] if tag else forms
