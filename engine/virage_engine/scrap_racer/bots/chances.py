"""Each seat's chance of winning.

Each racer's finish is spread over the coming rounds, around the turns that it has left. The race ends in the
first round that brings someone home, and the rules for that round say who wins it.
"""

from functools import lru_cache
from itertools import count
from math import exp, log, prod, sqrt
from random import Random

from virage_engine.rng import SEED_BYTES, Rng
from virage_engine.scrap_racer.bots.outlook import turns_after_next
from virage_engine.scrap_racer.bots.standard import decide
from virage_engine.scrap_racer.bots.weights import Weights, fitted
from virage_engine.scrap_racer.bots.worth import TURN
from virage_engine.scrap_racer.rules import apply
from virage_engine.scrap_racer.standings import TEAM_SEATS, contenders, front_to_back, result
from virage_engine.scrap_racer.state import Race
from virage_engine.scrap_racer.track import HOME, LAP
from virage_engine.scrap_racer.view import Phase

ALMOST_HOME = 0.01
NEGLIGIBLE = 0.002
DRIVE_SPREAD = 2.8
"""The logistic scale of one turn's drive, in spaces."""


def estimate(race: Race, random: Random) -> list[float]:
    race.rng = Rng(random.randbytes(SEED_BYTES).hex())
    return chances_after_turn(race)


def chances_after_turn(race: Race) -> list[float]:
    """Play out a turn that has begun as the standard bot would, then judge."""
    while race.moves and (race.phase is not Phase.START or race.turn.bonus):
        apply(race, decide(race))
    if ended := result(race):
        return [float(seat in ended.winners) for seat in range(race.seats)]
    weights = fitted()
    return chances(race, turns_after_next(race, weights.assets), weights)


def chances(race: Race, turns: list[float], weights: Weights) -> list[float]:
    """At the start of a turn, given how many each racer needs after its next one."""
    turns = [max(weights.haste * each, ALMOST_HOME) for each in turns]
    if not race.last_round:
        return _over_the_rounds(race, turns, weights)
    if race.seats == TEAM_SEATS:
        return _last_round_in_teams(race, turns, weights)
    return _last_round(race, turns, weights)


def _over_the_rounds(race: Race, turns: list[float], weights: Weights) -> list[float]:
    powers = _powers(weights.sharpness, weights.sharpening)
    racers = [(each.seat, turns[each.index], each.index >= race.turn.racer) for each in contenders(race)]
    seconds = [0.0] * race.seats
    for seat, left, to_move in racers:
        seconds[seat] = max(seconds[seat], left - to_move)
    won, away, undecided = [0.0] * race.seats, [1.0] * race.seats, 1.0
    for round_ in count(int(min(turns) / 2)):
        still = [1.0] * race.seats
        for seat, left, to_move in racers:
            if played := round_ + to_move:
                still[seat] /= 1 + ((played - 0.5) / left) ** powers[min(played, len(powers) - 1)]
        missing = [now / before if now < before else 1.0 for now, before in zip(still, away, strict=True)]
        if race.seats == TEAM_SEATS:
            shares = _team_shares(missing, weights.tie_break * (seconds[1] - seconds[0]) / sqrt(round_ + 1))
        else:
            shares = _shares(missing)
        won = [before + undecided * share for before, share in zip(won, shares, strict=True)]
        away, undecided = still, undecided * prod(missing)
        if undecided < NEGLIGIBLE:
            break
    return [each / (1 - undecided) for each in won]


def _last_round(race: Race, turns: list[float], weights: Weights) -> list[float]:
    leader = front_to_back(contenders(race))[0]
    beyond = weights.overshoot * (leader.distance - race.laps * LAP)
    missing = _missing_this_round(race, [each + beyond for each in turns], weights)
    shares = _shares(missing)
    shares[leader.seat] += prod(missing)
    return shares


def _last_round_in_teams(race: Race, turns: list[float], weights: Weights) -> list[float]:
    missing = _missing_this_round(race, turns, weights)
    ends: list[list[tuple[float, bool]]] = [[], []]
    for racer in race.racers:
        moves = racer.spot < HOME and racer.index >= race.turn.racer
        ends[racer.seat].append((racer.distance + TURN * moves, moves))
        if racer.spot >= HOME:
            missing[racer.seat] = 0.0
    (first, first_moves), (second, second_moves) = map(min, ends)
    return _team_shares(missing, (first - second) / (DRIVE_SPREAD * sqrt(first_moves + second_moves + 0.05)))


def _missing_this_round(race: Race, turns: list[float], weights: Weights) -> list[float]:
    """For each seat, the chance that none of its racers that are yet to move gets there."""
    missing = [1.0] * race.seats
    for racer in race.racers[race.turn.racer :]:
        if racer.spot < HOME and racer.seat not in race.retired:
            missing[racer.seat] /= 1 + (0.5 / turns[racer.index]) ** weights.sharpness
    return missing


def _shares(missing: list[float]) -> list[float]:
    """Each seat's chance of winning in a round: of those who get home, the likelier tends to run further."""
    rates = [-log(each) for each in missing]
    total = sum(rates)
    scale = total and (1 - exp(-total)) / total
    return [rate * scale for rate in rates]


def _team_shares(missing: list[float], second_racer_edge: float) -> list[float]:
    first, second = missing
    both = (1 - first) * (1 - second)
    edge = 1 / (1 + exp(-max(-30.0, min(30.0, second_racer_edge))))
    return [(1 - first) * second + both * edge, (1 - second) * first + both * (1 - edge)]


@lru_cache(maxsize=1)
def _powers(sharpness: float, sharpening: float) -> list[float]:
    return [sharpness * turns**sharpening for turns in range(40)]
