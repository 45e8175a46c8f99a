"""Telling apart players whose names look alike."""

import unicodedata
from functools import lru_cache
from typing import Annotated, TypeAlias, TypedDict

from confusable_homoglyphs import confusables
from msgspec import Meta

from virage_api.lib.codes import derived_code

TAG_RULES = Meta(
    description="Four characters that never change. Show it beside a name that another resembles."
)
LOOKALIKE_RULES = Meta(
    description="Names that resemble each other have the same one. Compare it; don't store it."
)

Tag: TypeAlias = Annotated[str, TAG_RULES]
Lookalike: TypeAlias = Annotated[str, LOOKALIKE_RULES]
SeatTag: TypeAlias = Annotated[str | None, TAG_RULES]
SeatLookalike: TypeAlias = Annotated[str | None, LOOKALIKE_RULES]

_UNNOTICED = ("Mn", "Cf", "Zs", "Pc", "Pd", "Po")
"""Accents, invisible characters, spaces and small punctuation."""


class SeatMarks(TypedDict):
    tag: str | None
    lookalike: str | None


def seat_marks(player_id: str | None, name: str | None) -> SeatMarks:
    """For a place that may hold a bot, a deleted player or nobody."""
    return {"tag": player_id and tag_of(player_id), "lookalike": name and lookalike_of(name)}


@lru_cache(maxsize=20_000)
def tag_of(player_id: str) -> str:
    return derived_code(player_id, 4)


@lru_cache(maxsize=20_000)
def lookalike_of(name: str) -> str:
    """From Unicode's skeleton of a name (UTS 39), which is here blind to case and accents too."""
    skeleton = _skeleton(_skeleton(name).casefold()).casefold()
    # A capital I has become an l, so a small one must too.
    return derived_code(skeleton.replace("i", "l"), 8)


def _skeleton(text: str) -> str:
    letters = "".join(map(_in_any_case, unicodedata.normalize("NFKD", text)))
    return "".join(
        c for c in unicodedata.normalize("NFKD", letters) if unicodedata.category(c) not in _UNNOTICED
    )


def _in_any_case(character: str) -> str:
    """A Cyrillic в looks like no Latin letter, but its capital does."""
    prototypes = [
        _prototype(each) for each in (character, character.upper(), character.lower()) if len(each) == 1
    ]
    return next(filter(str.isascii, prototypes), prototypes[-1])


def _prototype(character: str) -> str:
    """The library lists each pair both ways: a prototype has all its look-alikes, and each of those has only it."""
    alike = _alike(character)
    if len(alike) != 1:
        return character
    other = alike[0]
    return other if len(other) > 1 or len(_alike(other)) > 1 else min(character, other)


def _alike(character: str) -> list[str]:
    found = confusables.is_confusable(character) or ()
    return [homoglyph["c"].strip("\u200e") for each in found for homoglyph in each["homoglyphs"]]
