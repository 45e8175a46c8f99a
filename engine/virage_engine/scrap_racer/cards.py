"""What crash, goal and bonus cards do."""

from virage_engine.scrap_racer.agenda import Push, Reward
from virage_engine.scrap_racer.chain import land, move
from virage_engine.scrap_racer.components import Ability, Bonus, Deck, Who
from virage_engine.scrap_racer.events import BonusPlayed, CardDrawn, Cause, Event, LapCompleted
from virage_engine.scrap_racer.piles import (
    BONUSES,
    draw_card,
    refill,
    take_from_space,
    take_from_supply,
    without,
)
from virage_engine.scrap_racer.places import Halt
from virage_engine.scrap_racer.standings import front_to_back, still_racing
from virage_engine.scrap_racer.state import Race, Racer
from virage_engine.scrap_racer.track import HOME
from virage_engine.scrap_racer.travel import trace_push

CRASH_DECKS = (Deck.CRASH_1_2, Deck.CRASH_3_4, Deck.CRASH_5_6)


def crash_deck(double: int, *, soften: bool) -> Deck:
    return CRASH_DECKS[(double - 1) // 2 - soften]


def obey_card(race: Race, racer: Racer, deck: Deck, events: list[Event]) -> None:
    card = draw_card(race, deck)
    targets = _targets(race, racer, card.who) if card.steps else []
    events.append(CardDrawn(racer.seat, racer.name, deck, card, [target.name for target in targets]))
    if card.boosts:
        take_from_supply(race, racer, card.boosts, events)
    cause = Cause.GOAL_CARD if deck is Deck.GOAL else Cause.CRASH_CARD
    for target in reversed(targets):
        race.agenda.append(Push(target.index, card.steps, cause))


def obey_bonus(race: Race, racer: Racer, card: Bonus, events: list[Event]) -> None:
    """Turbo and the roll cage do nothing yet: they are read from the turn when the dice fall."""
    racer.hand = without(racer.hand, card)
    race.piles.played[BONUSES.index(card)] += 1
    race.turn.bonus = card
    events.append(BonusPlayed(racer.seat, racer.name, card))
    if card is Bonus.NITRO:
        race.agenda.append(Push(racer.index, race.numbers.nitro_steps, Cause.NITRO))
    elif card is Bonus.TOOLBOX:
        take_from_supply(race, racer, race.numbers.toolbox_boosts, events)
    elif card is Bonus.HARPOON and (target := leading_rival(race, racer)):
        race.agenda.append(Push(target.index, -race.numbers.harpoon_steps, Cause.HARPOON))


def leading_rival(race: Race, racer: Racer) -> Racer | None:
    return next((other for other in still_racing(race) if other.seat != racer.seat), None)


def work_through_agenda(race: Race, events: list[Event]) -> None:
    """Do what is waiting, until it is done or someone has a tile to choose."""
    while race.agenda and race.at_pit is None:
        task = race.agenda.pop()
        if isinstance(task, Reward):
            _reward(race, race.racers[task.racer], task.laps, events)
        else:
            _push(race, race.racers[task.racer], task.steps, task.cause, events)


def _targets(race: Race, drawer: Racer, who: Who) -> list[Racer]:
    if who is Who.YOU:
        return [drawer]
    racing = still_racing(race)
    match who:
        case Who.LEADER:
            return racing[:1]
        case Who.LAST:
            return racing[-1:]
        case Who.OTHERS:
            return [racer for racer in racing if racer is not drawer]
        case Who.BEHIND:
            order = front_to_back(race.racers)
            return [racer for racer in order[order.index(drawer) + 1 :] if racer.spot < HOME]
        case Who.EVERYONE:
            return racing


def _push(race: Race, racer: Racer, steps: int, cause: Cause, events: list[Event]) -> None:
    if racer.spot >= HOME:
        return
    if racer.held:
        move(race, racer, ([], racer.spot, racer.distance, Halt.HELD), cause, steps, events)
        return
    if steps < 0 and Ability.ARMOURED in racer.abilities:
        steps, cause = race.numbers.armoured_steps, Cause.ARMOUR
    if move(race, racer, trace_push(race, racer, steps), cause, steps, events):
        land(race, racer, events)


def _reward(race: Race, racer: Racer, laps: int, events: list[Event]) -> None:
    refilled = refill(race)
    events.append(LapCompleted(racer.seat, racer.name, laps, refilled))
    for other in race.racers:
        if other.spot in refilled:
            take_from_space(race, other, other.spot, events)
    obey_card(race, racer, Deck.GOAL, events)
