"""What history keeps of a race: the moments to mark, and each player's counts."""

from collections import Counter
from collections.abc import Sequence

from virage_engine.mille_bornes.cards import GOAL
from virage_engine.mille_bornes.events import Attacked, Event, HazardLanded
from virage_engine.mille_bornes.state import Race
from virage_engine.mille_bornes_common.story import highlights as highlights


def figures(race: Race, events: Sequence[Event]) -> list[dict[str, int]]:
    made = Counter(event.seat for event in events if isinstance(event, Attacked))
    taken = Counter(event.seat for event in events if isinstance(event, HazardLanded))
    return [
        {
            "km": car.distance,
            "coups_fourres": len(car.coups_fourres),
            "attacks_made": made[seat],
            "attacks_taken": taken[seat],
            "safeties": len(car.safeties),
            "reached_1000": int(car.distance == GOAL),
        }
        for seat, car in enumerate(race.cars)
    ]
