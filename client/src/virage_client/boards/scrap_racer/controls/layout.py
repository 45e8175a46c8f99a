"""Divides the board's room between its parts, in portrait or landscape."""

from dataclasses import dataclass, replace

from virage_client.ui.theme import TOUCH_SIZE

_LIST_ROW = 60
_SIDE = 8 * TOUCH_SIZE
"""The least width of the column beside the track: a strip of eight racers."""
_LEAST_TRACK = 200
_WIDEST_UPRIGHT = 620
_ABREAST = 460
"""From this width, a cramped replay puts the dice and the narration on one line."""
_FOOT = 3
"""Room for the shadow under the buttons."""


@dataclass(frozen=True, slots=True)
class Area:
    left: float
    top: float
    width: float
    height: float


@dataclass(frozen=True, slots=True)
class Layout:
    standings: Area
    track: Area
    dashboard: Area | None
    """None in a cramped replay, where tapping a racer shows the same details."""
    dice: Area
    actions: Area
    listed: bool = False
    """Whether the standings have room to be a list, with each racer's belongings, rather than a strip."""


def lay_out(width: float, height: float, racers: int, *, replay: bool) -> Layout:
    roomy = height >= 700
    gap, edge = 8 if roomy else 5, 8 if width >= 380 else 4
    strip = 56 if roomy else 52
    sideways = width > height * 1.15 and width >= _SIDE + _LEAST_TRACK
    wide = _SIDE + (48 if width > 1000 else 0) if sideways else min(width - 2 * edge, _WIDEST_UPRIGHT)
    left = width - wide - edge if sideways else (width - wide) / 2

    tall = roomy or (sideways and height >= 330)
    actions_height = TOUCH_SIZE if replay else 66 if tall else 56
    actions = Area(left, height - gap - _FOOT - actions_height, wide, actions_height)
    dice = _above(actions, 48 if tall else 40, gap)
    cramped = replay and not sideways and height < 560
    dashboard = None if cramped else _above(dice, 56 if tall else 50, gap)
    if cramped and wide >= _ABREAST:
        dice = replace(actions, width=wide / 2)
        actions = replace(actions, left=left + wide / 2 + gap, width=wide / 2 - gap)

    standings = Area(left, gap, wide, strip)
    spare = (dashboard or dice).top - 2 * gap
    if not sideways:
        return Layout(
            standings, Area(left, strip + 2 * gap, wide, spare - strip - gap), dashboard, dice, actions
        )
    track = Area(edge, gap, left - 2 * edge, height - 2 * gap)
    if spare < racers * TOUCH_SIZE:
        return Layout(replace(standings, height=min(spare, 60)), track, dashboard, dice, actions)
    return Layout(
        replace(standings, height=min(spare, racers * _LIST_ROW)), track, dashboard, dice, actions, True
    )


def _above(below: Area, height: float, gap: float) -> Area:
    return replace(below, top=below.top - gap - height, height=height)
