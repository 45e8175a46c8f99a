"""Searches every way that the turn's dice can fall, and plays each ending out against the unseen decks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import hypot, sqrt
from random import Random
from typing import TypeAlias

from virage_engine.rng import SEED_BYTES, Rng
from virage_engine.scrap_racer import rules
from virage_engine.scrap_racer.bots.chances import chances_after_turn, estimate
from virage_engine.scrap_racer.bots.dice import DiceTree, faces_of
from virage_engine.scrap_racer.bots.standard import decide, drive_values
from virage_engine.scrap_racer.components import MAX_DICE, Ability, Bonus
from virage_engine.scrap_racer.events import Event
from virage_engine.scrap_racer.imagine import imagine
from virage_engine.scrap_racer.moves import Crash, Move, Roll, Stop, UseBoost
from virage_engine.scrap_racer.questions import CRASH, SOFT_CRASH, may_soften
from virage_engine.scrap_racer.state import Race
from virage_engine.scrap_racer.track import LAP
from virage_engine.scrap_racer.travel import dice_total, stops
from virage_engine.scrap_racer.view import Phase, View
from virage_engine.search import Mean, best_move

BUDGET = 2000
FIRST_SAMPLES = 5
OBVIOUS = 2.5
ENDGAME = 25
"""Both are in spaces."""
SURE = 1.5
TOLERANCE = 0.003
"""The search ends when SURE standard errors against its choice would cost less than this chance of winning."""
BLEND = 0.3
"""A roll averages many endings, and so has about this share of the error of one."""
BENEFIT_OF_DOUBT = 0.04
"""In log odds, for the standard move. A kept card is valued at its mean, so without this it is never played."""

Ending: TypeAlias = tuple[Stop | Crash, int, int, int]
"""How a turn ends: the move, the total or else the double, the number of dice, and the boosts left."""


@dataclass(frozen=True, slots=True)
class Expert:
    budget: int = BUDGET
    """The most simulations for one decision, beyond a first look at each way that the turn can end."""

    @classmethod
    def scaled(cls, share: float) -> "Expert":
        return cls(round(BUDGET * share))

    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        if len(moves) == 1:
            return moves[0]
        world = imagine(view, events)
        race = world(random)
        if view.phase in (Phase.ROLLING, Phase.DOUBLE):
            return _obvious(race) or _TurnSearch(race, random).best(self.budget)
        usual = decide(race)
        candidates = sorted(moves, key=lambda move: move != usual)
        # These simulations can play a whole turn, which costs several times as much.
        return best_move(
            candidates, lambda tried: _try_each(world(random), tried, usual, random), self.budget // 5
        )


def _obvious(race: Race) -> Move | None:
    """The standard move, if it is far better than any other and the finish is still far off."""
    if race.laps * LAP - max(racer.distance for racer in race.racers) < ENDGAME:
        return None
    values = drive_values(race)
    best, second = sorted(values, reverse=True)[:2]
    return race.moves[values.index(best)] if best - second > OBVIOUS else None


def _try_each(race: Race, moves: Sequence[Move], usual: Move, random: Random) -> list[float]:
    luck, found = random.getrandbits(32), []
    for move in moves:
        trial = race.copy()
        rules.apply(trial, move)
        chance = estimate(trial, Random(luck))[race.decider.seat]
        found.append(chance + (move == usual) * BENEFIT_OF_DOUBT * chance * (1 - chance))
    return found


def _crash_ending(crash: Crash, double: int, boosts: int) -> Ending:
    """Doubles that draw from the same deck share an ending."""
    return crash, double + double % 2, 0, boosts


class _TurnSearch:
    """Expectimax over the dice. Its leaves are sampled, more and more, until the best move is plain."""

    def __init__(self, race: Race, random: Random) -> None:
        self.race, self.racer, self.random = race, race.decider, random
        self.seeds: list[str] = []
        self.samples: dict[Ending, list[float]] = {}
        self.certain: dict[Ending, float] = {}
        self.wanted = 1
        self.spent = 0

    def best(self, budget: int) -> Move:
        wanted = FIRST_SAMPLES if budget >= BUDGET // 4 else 2
        while True:
            self.wanted = wanted
            self.seeds += [self.random.randbytes(SEED_BYTES).hex() for _ in range(wanted - len(self.seeds))]
            values = self._values()
            best, second = sorted(values, reverse=True)[:2]
            wanted = min(wanted * 2, wanted + (budget - self.spent) // max(len(self.samples), 1))
            if wanted <= self.wanted or best - second + TOLERANCE > SURE * self._error(values, second):
                return self.race.moves[values.index(best)]

    def _values(self) -> list[float]:
        race, boosts = self.race, self.racer.boosts
        dice, bonus = race.turn.dice, race.turn.bonus
        tree = DiceTree(
            cache(self._stop), cache(self._crash), turbo=bonus is Bonus.TURBO, caged=bonus is Bonus.ROLL_CAGE
        )
        values = []
        for move in race.moves:
            match move:
                case Roll():
                    values.append(tree.roll(faces_of(dice), boosts, MAX_DICE - len(dice) - 1))
                case UseBoost():
                    values.append(tree.use(move, faces_of(dice[:-1]), dice[-1], boosts, MAX_DICE - len(dice)))
                case Stop() | Crash():
                    values.append(self._worth(self._ending(move)))
        return values

    def _ending(self, move: Stop | Crash) -> Ending:
        """Of the dice as they lie."""
        turn, boosts = self.race.turn, len(self.racer.boosts)
        if isinstance(move, Crash):
            return _crash_ending(move, turn.dice[-1], boosts)
        kept = turn.dice[:-1] if self.race.phase is Phase.DOUBLE else turn.dice
        return self._stop_ending(move, dice_total(kept, turn.bonus), len(kept), boosts)

    def _stop_ending(self, stop: Stop, total: int, dice: int, boosts: int) -> Ending:
        # The number of dice matters only to a Daredevil's step, so most endings can be shared.
        enough = self.race.numbers.daredevil_dice
        daring = stop.ability and dice >= enough and Ability.DAREDEVIL in self.racer.abilities
        return stop, total, enough if daring else 0, boosts

    def _stop(self, total: int, dice: int, boosts: int) -> float:
        choices = stops(self.race, self.racer, total, dice)
        return max(self._worth(self._stop_ending(stop, total, dice, boosts)) for stop, _ in choices)

    def _crash(self, double: int, boosts: int) -> float:
        choices = (CRASH, SOFT_CRASH) if may_soften(self.racer, double) else (CRASH,)
        return max(self._worth(_crash_ending(crash, double, boosts)) for crash in choices)

    def _worth(self, ending: Ending) -> float:
        if ending in self.certain:
            return self.certain[ending]
        samples = self.samples.setdefault(ending, [])
        for seed in self.seeds[len(samples) : self.wanted]:
            race = self._play(ending, seed)
            samples.append(chances_after_turn(race)[self.racer.seat])
            if not race.rng.blocks:
                self.certain[ending] = self.samples.pop(ending)[0]
                break
            self.spent += 1
        return sum(samples) / len(samples)

    def _play(self, ending: Ending, seed: str) -> Race:
        move, pips, dice, boosts = ending
        race = self.race.copy()
        race.rng = Rng(seed)
        racer = race.decider
        racer.boosts = racer.boosts[:boosts]
        if isinstance(move, Stop):
            rules.drive(race, racer, pips, dice, move, [])
        else:
            rules.crash(race, racer, pips, move.soften, [])
        return race

    def _error(self, values: list[float], second: float) -> float:
        """The standard error, roughly, of the gap between the two best moves."""
        errors = {ending: Mean.of(samples).error for ending, samples in self.samples.items()}
        blended = BLEND * hypot(*errors.values()) / sqrt(len(errors) or 1)
        best = [move for move, value in zip(self.race.moves, values, strict=True) if value >= second]
        ended = [self._ending(move) for move in best if isinstance(move, Stop | Crash)]
        return hypot(blended * (len(ended) < len(best)), *(errors.get(ending, 0.0) for ending in ended))
