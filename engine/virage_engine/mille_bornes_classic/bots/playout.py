"""Playing an imagined hand forward by rules of thumb."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from virage_engine.mille_bornes_classic.bots.knowledge import Knowledge
from virage_engine.mille_bornes_classic.bots.standard import Driver
from virage_engine.mille_bornes_classic.legality import may_extend, usual_answer
from virage_engine.mille_bornes_classic.race import carry_out
from virage_engine.mille_bornes_classic.state import Match

Drivers: TypeAlias = Sequence[Callable[[Knowledge], Driver]]
"""How each side plays."""

TO_THE_END = 1000
"""More moves than any hand has."""


def play_on(match: Match, drivers: Drivers, moves: int = TO_THE_END) -> None:
    """Use that many cards, and settle any attack or extension. A hand that ends is left unscored."""
    race, totals, target = match.race, match.totals, match.options.target_points
    while not race.over and (moves > 0 or race.pending or may_extend(race)):
        if race.pending:
            carry_out(race, usual_answer(race))
        else:
            carry_out(race, drivers[race.side](Knowledge.from_race(race, totals, target)).choose())
            moves -= 1
