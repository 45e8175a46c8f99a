"""Reads `box.toml`, or the copy of it that a match stored, and refuses one that can't be played."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import Annotated, Literal

from virage_engine import codec
from virage_engine.codec import CodecError, Json, Limits
from virage_engine.game import SetupError
from virage_engine.scrap_racer.components import (
    Bonus,
    Boost,
    Card,
    Count,
    Deck,
    Numbers,
    ScrapValue,
    Section,
    Stock,
    TrackId,
    Who,
)
from virage_engine.scrap_racer.layout import SEGMENTS, LayoutError, pit_side, segments_of
from virage_engine.scrap_racer.track import LAP, Layout, sites_for

FILE = "box.toml"


@dataclass(frozen=True, slots=True)
class Scrapyard:
    values: Annotated[tuple[ScrapValue, ...], Limits(3, 3)]
    tokens: Count


@dataclass(frozen=True, slots=True)
class Box:
    format: Literal[1]
    numbers: Numbers
    scrapyard: Scrapyard
    tracks: dict[TrackId, Layout]
    stock: Stock


@cache
def todays_box() -> Box:
    return parse_box(files("virage_engine.scrap_racer").joinpath(FILE).read_text(encoding="utf-8-sig"))


def parse_box(text: str) -> Box:
    try:
        return load_box(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"{FILE}: {error}") from None


def load_box(data: Json) -> Box:
    try:
        box: Box = codec.load(Box, data, strict=True)
        _check(box)
    except CodecError as error:
        raise SetupError(f"{FILE}: {error}") from None
    return box


def _check(box: Box) -> None:
    _check_complete("tracks", box.tracks, TrackId)
    _check_complete("stock.decks", box.stock.decks, Deck)
    _check_complete("stock.bonuses", box.stock.bonuses, Bonus)
    _check_complete("stock.boosts", box.stock.boosts, Boost)
    for name, layout in box.tracks.items():
        _check_layout(f"tracks.{name}", layout)
    for deck, cards in box.stock.decks.items():
        _check_deck(f"stock.decks.{deck}", cards)


def _check_complete(path: str, given: Collection[str], names: type[StrEnum]) -> None:
    for name in names:
        if name not in given:
            raise CodecError("missing", f"{path}.{name}")


def _check_layout(path: str, layout: Layout) -> None:
    try:
        segments_of(layout.segments)
    except LayoutError as error:
        raise CodecError(str(error), f"{path}.segments") from None
    if not 1 < layout.pit < SEGMENTS - 1:
        raise CodecError(f"expected 2 to {SEGMENTS - 2}, away from the line", f"{path}.pit")
    try:
        pit_side(layout.segments, layout.pit - 1)
    except LayoutError as error:
        raise CodecError(str(error), f"{path}.pit") from None
    if not sites_for(Section.MUD, layout, pit_stop=True):
        raise CodecError("no straight is free for the mud", f"{path}.segments")
    for index, space in enumerate(layout.boost_spaces):
        if not 1 <= space <= LAP or space in layout.boost_spaces[:index]:
            raise CodecError(
                f"expected a new space from 1 to {LAP}, got {space}", f"{path}.boost_spaces[{index}]"
            )


def _check_deck(path: str, cards: tuple[Card, ...]) -> None:
    if not any(card.copies for card in cards):
        raise CodecError("a deck needs at least one card", path)
    for index, card in enumerate(cards):
        if bool(card.steps) == bool(card.boosts):
            raise CodecError("a card has either steps or boosts", f"{path}[{index}]")
        if card.boosts and card.who is not Who.YOU:
            raise CodecError("boosts go to whoever draws the card", f"{path}[{index}].who")
        if card in cards[:index]:
            raise CodecError("this card is already listed: add to its copies", f"{path}[{index}]")
