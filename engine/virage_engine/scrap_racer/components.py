"""The names of the things in the box. Their counts and values are in `box.toml`."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, TypeAlias

from virage_engine.codec import Limits

MAX_DICE = 6
MAX_STEPS = 12
"""The furthest that a card or an ability may be made to move a racer."""

Count: TypeAlias = Annotated[int, Limits(0, 99)]
Steps: TypeAlias = Annotated[int, Limits(1, MAX_STEPS)]
ScrapValue: TypeAlias = Annotated[int, Limits(2, 9)]


class Ability(StrEnum):
    """An ability, and the name of the racer that starts with it."""

    COLLECTOR = "collector"
    OPPORTUNIST = "opportunist"
    SPRINTER = "sprinter"
    DRIFTER = "drifter"
    DAREDEVIL = "daredevil"
    BRAWLER = "brawler"
    TINKERER = "tinkerer"
    ARMOURED = "armoured"


class Boost(StrEnum):
    """A token that changes the die just rolled."""

    NUDGE = "nudge"
    FLIP = "flip"
    REROLL = "reroll"


class Bonus(StrEnum):
    """A card kept hidden in hand, and played before rolling."""

    NITRO = "nitro"
    TURBO = "turbo"
    ROLL_CAGE = "roll_cage"
    HARPOON = "harpoon"
    TOOLBOX = "toolbox"


class Deck(StrEnum):
    """A deck whose cards are shown and obeyed at once."""

    CRASH_1_2 = "crash_1_2"
    CRASH_3_4 = "crash_3_4"
    CRASH_5_6 = "crash_5_6"
    GOAL = "goal"


class Who(StrEnum):
    """Whom a card moves. `you`, `others` and `behind` are seen from the racer that drew it."""

    YOU = "you"
    LEADER = "leader"
    LAST = "last"
    OTHERS = "others"
    BEHIND = "behind"
    EVERYONE = "everyone"


class Section(StrEnum):
    """A piece of track from the expansion."""

    CONSTRUCTION = "construction"
    MUD = "mud"
    SCRAPYARD = "scrapyard"


class TrackId(StrEnum):
    """A layout of the loop."""

    OVAL = "oval"
    DOGLEG = "dogleg"
    SERPENT = "serpent"


@dataclass(frozen=True, slots=True)
class Card:
    """A crash or goal card, and how many `copies` of it its deck has.

    It moves `who` by `steps`, backwards if negative, or gives its drawer `boosts` from the supply.
    """

    copies: Count
    who: Who = Who.YOU
    steps: Annotated[int, Limits(-MAX_STEPS, MAX_STEPS)] = 0
    boosts: Annotated[int, Limits(0, 6)] = 0


@dataclass(frozen=True, slots=True)
class Numbers:
    """What abilities and bonus cards are worth in this race."""

    max_boosts: Annotated[int, Limits(1, 6)]
    markers_per_card: Annotated[int, Limits(1, 9)]
    tinkerer_markers: Annotated[int, Limits(1, 9)]
    sprinter_steps: Steps
    drifter_steps: Steps
    daredevil_steps: Steps
    daredevil_dice: Annotated[int, Limits(1, MAX_DICE)]
    brawler_bonus: Annotated[int, Limits(1, 6)]
    armoured_steps: Annotated[int, Limits(0, MAX_STEPS)]
    nitro_steps: Steps
    harpoon_steps: Steps
    toolbox_boosts: Annotated[int, Limits(1, 6)]


@dataclass(frozen=True, slots=True)
class Stock:
    """All the cards and boosts that the race began with."""

    decks: dict[Deck, tuple[Card, ...]]
    bonuses: dict[Bonus, Count]
    boosts: dict[Boost, Count]
