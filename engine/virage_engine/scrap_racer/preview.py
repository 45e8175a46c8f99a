"""What a bonus card would do, worked out from a view by the rules themselves."""

from virage_engine.rng import Rng, seed_from
from virage_engine.scrap_racer.box import todays_box
from virage_engine.scrap_racer.cards import obey_bonus, work_through_agenda
from virage_engine.scrap_racer.components import Bonus
from virage_engine.scrap_racer.events import Event, Moved
from virage_engine.scrap_racer.imagine import visible_race
from virage_engine.scrap_racer.piles import full_piles
from virage_engine.scrap_racer.view import View


def bonus_movement(view: View, card: Bonus) -> Moved | None:
    """The movement that the active racer's card would make now, before any mud or duel. None if it moves nobody.

    Chance comes in only after that movement, so any decks and any seed give the same answer.
    """
    stock = todays_box().stock
    race = visible_race(view, stock, full_piles(stock), Rng(seed_from("preview")))
    racer = race.racers[view.active_racer]
    racer.hand, race.agenda = (card,), []
    events: list[Event] = []
    obey_bonus(race, racer, card, events)
    work_through_agenda(race, events)
    return next((event for event in events if isinstance(event, Moved)), None)
