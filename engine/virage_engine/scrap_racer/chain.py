"""A movement and all that follows from it: boosts, sections and duels, until someone comes to rest."""

from virage_engine.scrap_racer.agenda import Reward
from virage_engine.scrap_racer.components import Ability, Section
from virage_engine.scrap_racer.events import (
    Cause,
    Duelist,
    Duelled,
    Event,
    Finished,
    Moved,
    MudRolled,
    PitVisited,
    ScrapCleared,
    ScrapTaken,
)
from virage_engine.scrap_racer.piles import take_from_space
from virage_engine.scrap_racer.standings import still_racing
from virage_engine.scrap_racer.state import Race, Racer
from virage_engine.scrap_racer.track import CENTRE, GRID, HOME, LAP, PLACES, SEGMENT, roads
from virage_engine.scrap_racer.travel import Leg, trace_push

MUD = ((1, -1), (2, 1), (1, 1))
"""For each of its spaces: how many dice, and which way."""

_COLLECTOR = Ability.COLLECTOR  # Read on every landing, and slow to read from the enum.


def move(race: Race, racer: Racer, leg: Leg, cause: Cause, steps: int, events: list[Event]) -> bool:
    """Move a racer along a leg, without landing. False if the leg goes nowhere."""
    path, spot, distance, halt = leg
    places = [PLACES[each] for each in path]
    events.append(Moved(racer.seat, racer.name, cause, steps, PLACES[racer.spot], places, halt, distance))
    if not path:
        return False
    if len(path) < abs(steps):  # Otherwise each step entered a space, so none paid for a token.
        _clear_scrap(race, racer, path, events, paid=True)
    forwards = distance > racer.distance
    race.arrivals += 1
    racer.spot, racer.distance, racer.arrived = spot, distance, race.arrivals if distance else racer.index
    racer.held = spot == race.track.stop
    if racer.held or spot == CENTRE or spot >= HOME:
        _pull_up(race, racer, forwards, events)
    return True


def land(race: Race, racer: Racer, events: list[Event]) -> None:
    """Play out the chain that starts with a racer landing where it stands."""
    muddied: list[int] = []
    crossed = False
    while GRID < racer.spot < HOME and racer.spot != CENTRE:
        crossed = crossed or racer.distance > LAP * (racer.best_laps + 1)
        if race.board.boosts[racer.spot]:
            take_from_space(race, racer, racer.spot, events)
        if _COLLECTOR in racer.abilities:
            _collect_beside(race, racer, events)
        if section := race.track.section_at(racer.spot):
            if section is Section.SCRAPYARD:
                _take_scrap(race, racer, events)
            elif section is Section.MUD and racer.index not in muddied:
                muddied.append(racer.index)
                if _slide(race, racer, events):
                    continue
        rival = rival_at(race, racer, racer.spot)
        if rival is None:
            break
        racer = _duel(race, racer, rival, events)
    if crossed or racer.spot == CENTRE:
        _note_laps(race)


def rival_at(race: Race, racer: Racer, spot: int) -> Racer | None:
    """Whom a racer would have to duel on a spot."""
    for other in race.racers:
        if other.spot == spot and other is not racer:
            return other if GRID < spot < HOME and spot != CENTRE else None
    return None


def tiles_for(race: Race, racer: Racer) -> list[Ability]:
    return [tile for tile in race.board.tiles if tile is not racer.name]


def _pull_up(race: Race, racer: Racer, forwards: bool, events: list[Event]) -> None:
    """On Stop, on the pit's centre or past the finish, a racer rolls no more this turn."""
    if racer.index == race.turn.racer:
        race.turn.may_roll = False
    if racer.spot >= HOME:
        events.append(Finished(racer.seat, racer.name))
        race.last_round |= racer.seat not in race.retired
    elif racer.spot == CENTRE and forwards:
        if tiles_for(race, racer):
            race.at_pit = racer.index
        else:
            events.append(PitVisited(racer.seat, racer.name, None))


def _clear_scrap(race: Race, racer: Racer, path: list[int], events: list[Event], *, paid: bool) -> None:
    scrap = race.board.scrap
    for spot in path:
        if spot < HOME and scrap[spot]:
            events.append(ScrapCleared(racer.seat, racer.name, scrap[spot], PLACES[spot], paid))
            scrap[spot] = 0


def _collect_beside(race: Race, racer: Racer, events: list[Event]) -> None:
    ahead, _, behind = roads(race.track.fork)
    take_from_space(race, racer, ahead[racer.spot][0], events)
    take_from_space(race, racer, behind[racer.spot][0], events)


def _take_scrap(race: Race, racer: Racer, events: list[Event]) -> None:
    board, pile = race.board, (racer.spot - 1) % SEGMENT
    if board.yard_left[pile]:
        board.yard_left[pile] -= 1
        racer.scrap += (board.yard_values[pile],)
        events.append(ScrapTaken(racer.seat, racer.name, board.yard_values[pile], racer.spot))


def _slide(race: Race, racer: Racer, events: list[Event]) -> bool:
    count, way = MUD[(racer.spot - 1) % SEGMENT]
    dice = [race.rng.die() for _ in range(count)]
    steps = way * sum(dice)
    events.append(MudRolled(racer.seat, racer.name, dice, steps))
    return move(race, racer, trace_push(race, racer, steps), Cause.MUD, steps, events)


def _duel(race: Race, comer: Racer, holder: Racer, events: list[Event]) -> Racer:
    """Fight it out, the newcomer rolling first, and move the winner on."""
    first, second = _duelist(race, comer), _duelist(race, holder)
    lead = 0
    while not lead:
        first.rolls.append(race.rng.die())
        second.rolls.append(race.rng.die())
        lead = first.rolls[-1] + first.bonus - second.rolls[-1] - second.bonus
    winner, sides = (comer, (first, second)) if lead > 0 else (holder, (second, first))
    events.append(Duelled(PLACES[winner.spot], *sides))
    if winner.distance < race.laps * LAP:
        ahead, _, _ = roads(race.track.fork)
        onto, _ = ahead[winner.spot]
        _clear_scrap(race, winner, [onto], events, paid=False)
    move(race, winner, trace_push(race, winner, 1), Cause.DUEL, 1, events)
    return winner


def _duelist(race: Race, racer: Racer) -> Duelist:
    bonus = race.numbers.brawler_bonus if Ability.BRAWLER in racer.abilities else 0
    return Duelist(racer.seat, racer.name, [], bonus)


def _note_laps(race: Race) -> None:
    """Reward, front to back, each racer that is newly past the line of a lap other than the last."""
    for racer in reversed(still_racing(race)):
        if racer.distance > LAP * (racer.best_laps + 1):
            racer.best_laps += 1
            race.agenda.append(Reward(racer.index, racer.best_laps))
