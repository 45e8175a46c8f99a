"""Each player's counts for a whole match."""

from collections import Counter
from collections.abc import Sequence

from virage_engine.mille_bornes_classic.events import Event, HandScored
from virage_engine.mille_bornes_classic.match import by_seat
from virage_engine.mille_bornes_classic.state import Match
from virage_engine.mille_bornes_common.events import Attacked, CoupFourrePlayed, SafetyLaid


def figures(match: Match, events: Sequence[Event]) -> list[dict[str, int]]:
    """Points, distance and trips are the side's, in the hands that were scored. The cards laid are the seat's own."""
    hands = [by_seat(match, event.sides) for event in events if isinstance(event, HandScored)]
    laid = Counter(
        (event.seat, type(event))
        for event in events
        if isinstance(event, Attacked | CoupFourrePlayed | SafetyLaid)
    )
    return [
        {
            "hands": len(hands),
            "points": sum(hand[seat].points for hand in hands),
            "km": sum(hand[seat].distance for hand in hands),
            "trips": sum(hand[seat].trip > 0 for hand in hands),
            "coups_fourres": laid[seat, CoupFourrePlayed],
            "safeties": laid[seat, CoupFourrePlayed] + laid[seat, SafetyLaid],
            "attacks_made": laid[seat, Attacked],
        }
        for seat in range(len(match.race.hands))
    ]
