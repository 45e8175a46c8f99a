"""What happens in a race, in order. An event gives a racer's name and its seat."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, TypeAlias

from virage_engine.scrap_racer.components import Ability, Bonus, Boost, Card, Deck, Stock
from virage_engine.scrap_racer.places import Halt, Place


class Cause(StrEnum):
    """Why a racer moved."""

    DICE = "dice"
    ABILITY = "ability"
    DUEL = "duel"
    MUD = "mud"
    CRASH_CARD = "crash_card"
    GOAL_CARD = "goal_card"
    NITRO = "nitro"
    HARPOON = "harpoon"
    ARMOUR = "armour"
    """A card would have sent it back."""


@dataclass(slots=True)
class RaceStarted:
    """The racers are on the grid, in turn order."""

    racers: list[Ability]
    stock: Stock
    type: Literal["race_started"] = "race_started"


@dataclass(slots=True)
class TurnStarted:
    """A racer's turn begins with no dice, and Stop holds it no longer."""

    seat: int
    racer: Ability
    round: int
    type: Literal["turn_started"] = "turn_started"


@dataclass(slots=True)
class BonusPlayed:
    """A bonus card is shown and discarded."""

    seat: int
    racer: Ability
    card: Bonus
    type: Literal["bonus_played"] = "bonus_played"


@dataclass(slots=True)
class Rolled:
    """One more die joins the turn's dice."""

    seat: int
    racer: Ability
    die: int
    double: bool
    type: Literal["rolled"] = "rolled"


@dataclass(slots=True)
class BoostUsed:
    """A boost turned the last die from `before` to `die`."""

    seat: int
    racer: Ability
    boost: Boost
    before: int
    die: int
    double: bool
    type: Literal["boost_used"] = "boost_used"


@dataclass(slots=True)
class DieDropped:
    """A roll cage removed the last die, which was a double."""

    seat: int
    racer: Ability
    die: int
    type: Literal["die_dropped"] = "die_dropped"


@dataclass(slots=True)
class Moved:
    """A movement of `steps`, backwards if negative.

    `path` lists each place entered, and is empty if the racer couldn't move. `distance` is its new total.
    """

    seat: int
    racer: Ability
    cause: Cause
    steps: int
    start: Place
    path: list[Place]
    halt: Halt | None
    distance: int
    type: Literal["moved"] = "moved"


@dataclass(slots=True)
class Crashed:
    """A double of `die`. The racer takes a marker unless it `softened` the crash, and now has `markers`."""

    seat: int
    racer: Ability
    die: int
    softened: bool
    markers: int
    type: Literal["crashed"] = "crashed"


@dataclass(slots=True)
class BonusDrawn:
    """Markers became a hidden bonus card, leaving `markers`."""

    seat: int
    racer: Ability
    markers: int
    type: Literal["bonus_drawn"] = "bonus_drawn"


@dataclass(slots=True)
class CardDrawn:
    """A crash or goal card. The movements of its `targets` follow, in that order."""

    seat: int
    racer: Ability
    deck: Deck
    card: Card
    targets: list[Ability]
    type: Literal["card_drawn"] = "card_drawn"


@dataclass(slots=True)
class BoostTaken:
    """A boost from a `space` of the track or, with null, from the supply."""

    seat: int
    racer: Ability
    boost: Boost
    space: int | None
    type: Literal["boost_taken"] = "boost_taken"


@dataclass(slots=True)
class MudRolled:
    """The dice that the mud moves a racer by: `steps`, backwards if negative."""

    seat: int
    racer: Ability
    dice: list[int]
    steps: int
    type: Literal["mud_rolled"] = "mud_rolled"


@dataclass(slots=True)
class Duelist:
    """One side of a duel. All of its `rolls` but the last were ties, once each side's `bonus` was added."""

    seat: int
    racer: Ability
    rolls: list[int]
    bonus: int


@dataclass(slots=True)
class Duelled:
    """Two racers met on a space. The winner's step forward follows."""

    place: Place
    winner: Duelist
    loser: Duelist
    type: Literal["duelled"] = "duelled"


@dataclass(slots=True)
class ScrapTaken:
    """A token from the pile on a `space` of the scrapyard."""

    seat: int
    racer: Ability
    value: int
    space: int
    type: Literal["scrap_taken"] = "scrap_taken"


@dataclass(slots=True)
class ScrapDropped:
    """A token now lies on the racer's own place."""

    seat: int
    racer: Ability
    value: int
    place: Place
    type: Literal["scrap_dropped"] = "scrap_dropped"


@dataclass(slots=True)
class ScrapCleared:
    """A token left the game: `paid` for by the movement just made, or else in the way of a duel's winner."""

    seat: int
    racer: Ability
    value: int
    place: Place
    paid: bool
    type: Literal["scrap_cleared"] = "scrap_cleared"


@dataclass(slots=True)
class PitVisited:
    """A racer drove forwards into the pit's centre, and took that tile or, with null, none."""

    seat: int
    racer: Ability
    ability: Ability | None
    type: Literal["pit_visited"] = "pit_visited"


@dataclass(slots=True)
class LapCompleted:
    """A racer has newly run `laps`, and put a boost on each `refilled` space. A goal card follows."""

    seat: int
    racer: Ability
    laps: int
    refilled: list[int]
    type: Literal["lap_completed"] = "lap_completed"


@dataclass(slots=True)
class Finished:
    """A racer crossed the line on the last lap. The round is still played out."""

    seat: int
    racer: Ability
    type: Literal["finished"] = "finished"


Event: TypeAlias = (
    RaceStarted
    | TurnStarted
    | BonusPlayed
    | Rolled
    | BoostUsed
    | DieDropped
    | Moved
    | Crashed
    | BonusDrawn
    | CardDrawn
    | BoostTaken
    | MudRolled
    | Duelled
    | ScrapTaken
    | ScrapDropped
    | ScrapCleared
    | PitVisited
    | LapCompleted
    | Finished
)
