"""Pictures made of several pieces: what a racer carries, and a line of things side by side."""

from collections.abc import Sequence

from virage_client.boards.scrap_racer.art import cards, pieces
from virage_client.boards.scrap_racer.art.svg import document, place
from virage_client.boards.scrap_racer.queries import hand_of
from virage_engine.scrap_racer.view import RacerView, View


def hand(racer: RacerView, view: View) -> list[str]:
    seen = hand_of(racer, view)
    return [cards.BACK] * (racer.cards - len(seen)) + [cards.bonus_card(card) for card in seen]


def markers(held: int, needed: int) -> list[str]:
    return [pieces.MARKER] * held + [pieces.EMPTY_MARKER] * (needed - held)


def carried(racer: RacerView, view: View) -> list[str]:
    boosts = [pieces.boost(boost) for boost in racer.boosts]
    return [*boosts, *[pieces.MARKER] * racer.markers, *hand(racer, view), *map(pieces.scrap, racer.scrap)]


def lined_up(things: Sequence[str], room: float) -> str:
    """A whole SVG, `room` squares wide. The things start at the left, and overlap if they must."""
    step = min(68, (room - 1) * 64 / max(1, len(things) - 1))
    return document(
        "".join(place(thing, 32 + index * step, 32, 64) for index, thing in enumerate(things)), room * 64
    )


def fanned(things: Sequence[str]) -> str:
    """Up to three things in one square."""
    shown = things[-3:]
    offsets = [index - (len(shown) - 1) / 2 for index in range(len(shown))]
    size = (64, 42, 36)[len(shown) - 1]
    spread = (64 - size) / max(1, len(shown) - 1) * 1.15
    return "".join(
        place(thing, 32 + offset * spread, 32 + offset * spread * 0.7, size)
        for thing, offset in zip(shown, offsets, strict=True)
    )


def badged(thing: str, badge: str) -> str:
    return place(thing, 36, 36, 54) + place(badge, 15, 15, 30)
