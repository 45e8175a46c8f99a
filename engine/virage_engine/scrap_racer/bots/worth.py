"""The standard bot's rules of thumb. Everything is valued in spaces."""

from functools import cache

from virage_engine.scrap_racer.box import todays_box
from virage_engine.scrap_racer.cards import crash_deck
from virage_engine.scrap_racer.chain import MUD, rival_at, tiles_for
from virage_engine.scrap_racer.components import Ability, Deck, Section, Who
from virage_engine.scrap_racer.piles import markers_needed
from virage_engine.scrap_racer.standings import TEAM_SEATS
from virage_engine.scrap_racer.state import Race, Racer
from virage_engine.scrap_racer.track import CENTRE, HOME, LAP, PIT, SEGMENT, roads

TURN = 8.5
"""What an average turn drives."""
STOP_LOSS = 3.5
"""What the construction costs a racer that is still far from it."""
BOOST = 3.5
BONUS_CARD = 5.0
SCRAP_STEP = 0.4
DUEL = 0.3
GETTING_HOME = 8.0
TAKING_THE_LEAD = 20.0
MEAN_DIE = 3.5

TILE_PER_TURN = {
    Ability.DRIFTER: 0.5,
    Ability.COLLECTOR: 0.5,
    Ability.SPRINTER: 0.37,
    Ability.DAREDEVIL: 0.35,
    Ability.ARMOURED: 0.33,
    Ability.BRAWLER: 0.26,
    Ability.OPPORTUNIST: 0.2,
    Ability.TINKERER: 0.17,
}


def turns_left(race: Race, distance: int) -> float:
    return max(race.laps * LAP - distance, 0) / TURN


def best_tile(race: Race, racer: Racer) -> Ability | None:
    return max(tiles_for(race, racer), key=TILE_PER_TURN.__getitem__, default=None)


def boost_worth(race: Race, racer: Racer) -> float:
    """Boosts that there is no time to use are worth nothing."""
    if race.last_round:
        return 0.0
    return BOOST * min(1.0, turns_left(race, racer.distance) / (2 * len(racer.boosts) + 1))


def standing_at(race: Race, racer: Racer, spot: int, distance: int) -> float:
    """The worth of starting the next turn from a spot."""
    if spot >= HOME:
        return distance + GETTING_HOME + TAKING_THE_LEAD * would_lead(race, racer, distance)
    if race.last_round:
        return distance
    if PIT[0] <= spot < CENTRE:
        return standing_at(race, racer, CENTRE, distance + CENTRE - spot) - TURN
    worth = distance - _stop_losses(race, distance, bypassed=spot > LAP)
    if spot == CENTRE and racer.spot != CENTRE and (tile := best_tile(race, racer)):
        worth += TILE_PER_TURN[tile] * turns_left(race, distance)
    return worth


def landing_at(race: Race, racer: Racer, spot: int, distance: int) -> float:
    """The worth of ending a movement on a spot."""
    worth = standing_at(race, racer, spot, distance)
    if spot >= HOME or spot == racer.spot:
        return worth
    if boosts := _boosts_found(race, racer, spot):
        worth += BOOST * boosts * min(1.0, turns_left(race, distance) / 3)
    section = race.track.section_at(spot)
    if section is Section.MUD:
        dice, way = MUD[(spot - 1) % SEGMENT]
        return worth + dice * way * MEAN_DIE
    if section is Section.SCRAPYARD and race.board.yard_left[pile := (spot - 1) % SEGMENT]:
        worth += SCRAP_STEP * race.board.yard_values[pile]
    if rival := rival_at(race, racer, spot):
        worth += DUEL * (1 + (Ability.BRAWLER in racer.abilities) - (Ability.BRAWLER in rival.abilities))
    return worth


def crash_gain(race: Race, racer: Racer, double: int, *, soften: bool) -> float:
    """What a crash adds to standing still: the mean card, and the marker."""
    armour = race.numbers.armoured_steps if Ability.ARMOURED in racer.abilities else None
    gain = _mean_card(crash_deck(double, soften=soften), armour)
    if soften or race.last_round:
        return gain
    needed = markers_needed(racer, race.numbers)
    in_time = turns_left(race, racer.distance) > 3 * (needed - racer.markers - 1) + 1
    return gain + in_time * BONUS_CARD / needed


def would_lead(race: Race, racer: Racer, distance: int) -> bool:
    """Whether finishing at a distance would beat a rival that is already home."""
    home = [other.distance for other in race.racers if other.spot >= HOME and other.seat != racer.seat]
    return bool(home) and (race.seats == TEAM_SEATS or distance > max(home))


def _stop_losses(race: Race, distance: int, *, bypassed: bool) -> float:
    stop = race.track.stop
    if stop is None:
        return 0.0
    gap = (stop - distance - 1) % LAP + 1
    stops_left = len(range(distance + gap, race.laps * LAP + 1, LAP))
    if stops_left and gap < TURN - 1 and not bypassed:
        # However near it is, reaching Stop takes a whole turn.
        return STOP_LOSS * (stops_left - 1) + TURN + 1 - 0.9 * gap
    return STOP_LOSS * stops_left


def _boosts_found(race: Race, racer: Racer, spot: int) -> int:
    boosts = race.board.boosts
    found = int(boosts[spot] is not None)
    if Ability.COLLECTOR in racer.abilities:
        ahead, _, behind = roads(race.track.fork)
        found += (boosts[ahead[spot][0]] is not None) + (boosts[behind[spot][0]] is not None)
    return found and min(found, race.numbers.max_boosts - len(racer.boosts))


@cache
def _mean_card(deck: Deck, armour: int | None) -> float:
    cards = todays_box().stock.decks[deck]
    total = sum(
        card.copies * (BOOST * card.boosts + (card.steps if card.steps >= 0 or armour is None else armour))
        for card in cards
        if card.who is Who.YOU
    )
    return total / sum(card.copies for card in cards)
