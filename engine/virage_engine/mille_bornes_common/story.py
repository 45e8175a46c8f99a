"""What history keeps of the cards that were laid."""

from collections.abc import Sequence

from virage_engine.game import Highlight
from virage_engine.mille_bornes_common.events import CoupFourrePlayed, HazardLanded


def highlights(events: Sequence[object]) -> list[Highlight]:
    """An attack is marked on its victim, once it has landed."""
    return [
        Highlight("attack" if isinstance(event, HazardLanded) else "coup_fourre", event.seat)
        for event in events
        if isinstance(event, HazardLanded | CoupFourrePlayed)
    ]
