"""The position of everything on the table. Positions are absolute, so that a card can be animated between any two."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, TypedDict

from virage_client.boards.mille_bornes_common.art.cards import ASPECT, PILES_ASPECT
from virage_client.boards.mille_bornes_common.circuit_geometry import fit_circuit
from virage_client.boards.rect import Rect
from virage_client.ui.theme import TOUCH_SIZE

GAP = 6
RAISE = 14
"""How far the selected card is raised out of the hand."""
ACTION_BAR_HEIGHT = 54
_FULL_HAND = 7
_IN_SIGHT = 0.71
"""The share of a card's width that the next card leaves uncovered, enough to show its name."""
_OPEN_HAND = 42
"""The extra height of a seat when a replay shows its hand."""
_LEAST_CIRCUIT = 130
PILE_WIDTH = TOUCH_SIZE + 14
"""A pile's minimum width, which is still wide enough to tap when a replay shrinks the table."""
CAPTION = 18
"""The height of the name under a pile."""
TWO_ROWS = 80
"""The least height of a seat whose piles go under the name."""


class Position(TypedDict):
    left: float
    top: float
    width: float
    height: float


class Box(Rect):
    __slots__ = ()

    @classmethod
    def card(cls, x: float, y: float, height: float) -> "Box":
        """A card centred on a point."""
        return cls(x - height / ASPECT / 2, y - height / 2, height / ASPECT, height)

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    @property
    def position(self) -> Position:
        return Position(left=self.x, top=self.y, width=self.width, height=self.height)

    def inside(self, outer: "Box") -> "Box":
        return self._replace(x=self.x + outer.x, y=self.y + outer.y)


@dataclass(frozen=True, slots=True)
class SeatLayout:
    """The positions of a player's pawn, name and piles, relative to their seat's top left corner."""

    pawn: Box
    words: Box
    battle: Box
    limit: Box
    piles: Box
    safeties: Box
    hand: Box
    two_rows: bool


@dataclass(frozen=True, slots=True)
class Layout:
    """The whole table's positions. They are in table units, which `zoom` converts to the screen's pixels."""

    width: float
    height: float
    zoom: float
    seats: tuple[Box, ...]
    seat_layout: SeatLayout
    circuit: Box
    piles: tuple[Box, ...]
    """The shoe, the discards, the memo, and any that the game adds."""
    bar: Box | None
    hand: Box | None


class Room(NamedTuple):
    """What a game asks of the table."""

    panel_height: float = TOUCH_SIZE
    circuit_height: float = 170
    """The table is scaled down rather than give either of these less."""
    piles: int = 3
    """How many lie in the middle of the circuit."""


class LayoutNeeds(NamedTuple):
    """What the layout has to make room for."""

    seats: int
    """How many panels there are: one for each car."""
    viewer: int | None
    """The car of the seat whose hand is shown. Its piles go next to the hand."""
    bar: bool
    open_hands: bool
    room: Room = Room()


@lru_cache(maxsize=8)
def lay_out(width: float, height: float, needs: LayoutNeeds) -> Layout:
    upright = width < height * 1.25
    rows = (
        needs.seats * (needs.room.panel_height + GAP + _OPEN_HAND * needs.open_hands)
        + (ACTION_BAR_HEIGHT + GAP) * needs.bar
    )
    if upright:
        least = (360, rows + needs.room.circuit_height + 110 * (needs.viewer is not None))
        roomy = (430, 800)
    else:
        least, roomy = (700, max(rows + GAP, 280)), (920, 540)
    shrink = min(width / least[0], height / least[1])
    zoom = shrink if shrink < 1 else max(1, min(width / roomy[0], height / max(roomy[1], least[1])))
    arrange = _upright if upright else _sideways
    return arrange(width / zoom, height / zoom, zoom, needs)


def _hand_height(width: float, most: float) -> float:
    """The tallest hand in which every card stays wide enough to tap, even with the selected one uncovered."""
    card_width = min((width - (_FULL_HAND - 2) * TOUCH_SIZE) / 2, width / (1 + (_FULL_HAND - 1) * _IN_SIGHT))
    return min(card_width * ASPECT + RAISE, most)


def _in_play_order(needs: LayoutNeeds) -> list[int]:
    """The seats in order of play, with the viewer last."""
    first = 0 if needs.viewer is None else needs.viewer + 1
    return [(first + step) % needs.seats for step in range(needs.seats)]


def _seat_height(room: float, needs: LayoutNeeds, most: float) -> float:
    extra = _OPEN_HAND * needs.open_hands
    height = max(room / needs.seats - GAP - extra, needs.room.panel_height)
    return (min(height, most) if height >= TWO_ROWS else min(height, 66)) + extra


def _upright(width: float, height: float, zoom: float, needs: LayoutNeeds) -> Layout:
    inner, bottom = width - 2 * GAP, height - GAP
    hand = bar = None
    if needs.viewer is not None:
        tall = _hand_height(inner, max(104, height * 0.165))
        hand, bottom = Box(GAP, bottom - tall, inner, tall), bottom - tall - GAP / 2
    if needs.bar:
        bar, bottom = (
            Box(GAP, bottom - ACTION_BAR_HEIGHT, inner, ACTION_BAR_HEIGHT),
            bottom - ACTION_BAR_HEIGHT - GAP,
        )
    row = _seat_height(bottom * (0.6 if needs.open_hands else 0.49), needs, 108)
    # On a shrunken table, the circuit gives up what keeps each seat a finger high.
    row = max(row, min(TOUCH_SIZE / zoom, (bottom - _LEAST_CIRCUIT) / needs.seats - GAP))
    order = _in_play_order(needs)
    above = order if needs.viewer is None else order[:-1]
    seats = {seat: Box(GAP, 2 + index * (row + GAP), inner, row) for index, seat in enumerate(above)}
    if needs.viewer is not None:
        seats[needs.viewer], bottom = Box(GAP, bottom - row, inner, row), bottom - row - GAP
    top = 2 + len(above) * (row + GAP)
    by_seat = tuple(seats[seat] for seat in range(needs.seats))
    circuit = Box(GAP, top, inner, bottom - top)
    piles = _piles(circuit, needs.room.piles)
    return Layout(width, height, zoom, by_seat, _seat_layout(inner, row, needs), circuit, piles, bar, hand)


def _sideways(width: float, height: float, zoom: float, needs: LayoutNeeds) -> Layout:
    side = max(348, min(width * 0.44, 400))
    main = width - side - 3 * GAP
    floor = seats_floor = height - GAP
    hand = bar = None
    if needs.viewer is not None:
        tall = _hand_height(main, max(100, height * 0.25))
        hand, floor = Box(GAP, floor - tall, main, tall), floor - tall - GAP / 2
    if needs.bar and height >= 460:
        bar, floor = (
            Box(GAP, floor - ACTION_BAR_HEIGHT, main, ACTION_BAR_HEIGHT),
            floor - ACTION_BAR_HEIGHT - GAP,
        )
    elif needs.bar:
        bar, seats_floor = (
            Box(main + 2 * GAP, seats_floor - ACTION_BAR_HEIGHT, side, ACTION_BAR_HEIGHT),
            seats_floor - ACTION_BAR_HEIGHT - GAP,
        )
    row = _seat_height(seats_floor - 2 + GAP, needs, 130)
    top = (seats_floor + 2 + GAP - needs.seats * (row + GAP)) / 2
    order = _in_play_order(needs)
    seats = tuple(
        Box(main + 2 * GAP, top + order.index(seat) * (row + GAP), side, row) for seat in range(needs.seats)
    )
    circuit = Box(GAP, 2, main, floor - 2)
    piles = _piles(circuit, needs.room.piles)
    return Layout(width, height, zoom, seats, _seat_layout(side, row, needs), circuit, piles, bar, hand)


def _seat_layout(width: float, height: float, needs: LayoutNeeds) -> SeatLayout:
    height -= _OPEN_HAND * needs.open_hands
    hand = Box(GAP, height - 2, width - 2 * GAP, _OPEN_HAND - 3)
    two_rows = height >= TWO_ROWS
    if two_rows:
        head = 32 if height < 100 else 38
        tall = min(height - head - GAP, 66)
        top, left = head + (height - head - GAP - tall) / 2, 10.0
        pawn, words = Box(8, 3, head - 6, head - 6), Box(head + 8, 0, width - head - 20, head)
        piles_width = min(tall / PILES_ASPECT, width * 0.35)
    else:
        tall = min(height - 10, width * 0.12)
        top, piles_width, size = (
            (height - tall) / 2,
            min(tall / PILES_ASPECT, width * 0.26),
            min(height - 16, 28 if width < 380 else 34),
        )
        left = width - GAP - tall * 1.45 - piles_width - 2 * tall / ASPECT - 14
        pawn, words = Box(5, (height - size) / 2, size, size), Box(size + 9, 0, left - size - 11, height)
    battle = Box(left, top, tall / ASPECT, tall)
    limit = battle._replace(x=left + battle.width + 3)
    space = 12 if two_rows else 5
    piles_height = piles_width * PILES_ASPECT
    piles = Box(limit.x + limit.width + space, top + (tall - piles_height) / 2, piles_width, piles_height)
    after = piles.x + piles.width + space
    return SeatLayout(
        pawn, words, battle, limit, piles, Box(after, top, width - GAP - after, tall), hand, two_rows
    )


def fan(hand: Box, count: int, chosen: int | None) -> list[Box]:
    """The positions of overlapping cards, relative to the hand's corner, with the selected one uncovered."""
    height = hand.height - RAISE
    width = height / ASPECT
    uncovered = chosen is not None and chosen < count - 1
    whole = 2 if uncovered else 1
    step = min(width + 4, (hand.width - whole * width) / max(count - whole, 1))
    steps = [max(step, width) if index == chosen else step for index in range(count - 1)]
    left = (hand.width - sum(steps) - width) / 2
    return [Box(left + sum(steps[:index]), RAISE, width, height) for index in range(count)]


def _piles(circuit: Box, count: int) -> tuple[Box, ...]:
    """The positions of the piles in the middle of the circuit. Their captions are out of the pawns' reach."""
    lap = fit_circuit(circuit.width, circuit.height)
    top, bottom = lap.verge + lap.dip + GAP, circuit.height - lap.pawn_reach - CAPTION
    across = circuit.width - 2 * lap.verge
    height = min(bottom - top, (across - 56) / count * ASPECT, 104)
    step = max(min(height / ASPECT + 22, (across - 16) / count), PILE_WIDTH)
    first, y = (circuit.width - step * (count - 1)) / 2, (top + bottom) / 2
    return tuple(Box.card(first + step * index, y, height).inside(circuit) for index in range(count))
