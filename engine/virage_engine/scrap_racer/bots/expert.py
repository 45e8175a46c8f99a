"""Searches every way that the turn's dice can fall, and plays each ending out against the unseen decks."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from math import sqrt
from random import Random
from typing import TypeAlias

from virage_engine.rng import SEED_BYTES, Rng
from virage_engine.scrap_racer import rules
from virage_engine.scrap_racer.bots.chances import chances_after_turn, estimate
from virage_engine.scrap_racer.bots.dice import DiceTree, faces_of
from virage_engine.scrap_racer.bots.standard import decide
from virage_engine.scrap_racer.components import MAX_DICE, Ability, Bonus
from virage_engine.scrap_racer.events import Event
from virage_engine.scrap_racer.imagine import imagine
from virage_engine.scrap_racer.moves import Crash, Move, Roll, Stop, UseBoost
from virage_engine.scrap_racer.questions import may_soften
from virage_engine.scrap_racer.state import Race
from virage_engine.scrap_racer.travel import dice_total, stops
from virage_engine.scrap_racer.view import Phase, View
from virage_engine.search import NEGLIGIBLE, SURE, Mean, best_move

BUDGET = 3000
FIRST_SAMPLES = 4

Ending: TypeAlias = tuple[Stop | Crash, int, int, int]
"""How a turn ends: the move, the total or else the double, the number of dice, and the boosts left."""


@dataclass(frozen=True, slots=True)
class Expert:
    budget: int = BUDGET
    """The most simulations for one decision, beyond one look at each way that the turn can end."""

    @classmethod
    def scaled(cls, share: float) -> "Expert":
        return cls(round(BUDGET * share))

    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        if len(moves) == 1:
            return moves[0]
        world = imagine(view, events)
        race = world(random)
        if view.phase in (Phase.ROLLING, Phase.DOUBLE):
            return _TurnSearch(race, random).best(self.budget)
        # These simulations can play a whole turn, which costs several times as much.
        usual = decide(race)
        candidates = sorted(moves, key=lambda move: move != usual)
        return best_move(candidates, lambda tried: _try_each(world, tried, random), self.budget // 4)


def _try_each(world: Callable[[Random], Race], moves: Sequence[Move], random: Random) -> list[float]:
    race, luck, found = world(random), random.getrandbits(32), []
    for move in moves:
        trial = race.copy()
        rules.apply(trial, move)
        found.append(estimate(trial, Random(luck))[race.decider.seat])
    return found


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
        wanted = FIRST_SAMPLES if budget >= BUDGET // 10 else 1
        while True:
            self.wanted = wanted
            self.seeds += [self.random.randbytes(SEED_BYTES).hex() for _ in range(wanted - len(self.seeds))]
            values = self._values()
            best, second = sorted(values, reverse=True)[:2]
            wanted = min(wanted * 3, wanted + (budget - self.spent) // max(len(self.samples), 1))
            if wanted <= self.wanted or best - second + NEGLIGIBLE > SURE * self._error():
                return self.race.moves[values.index(best)]

    def _values(self) -> list[float]:
        race, boosts = self.race, self.racer.boosts
        dice, bonus = race.turn.dice, race.turn.bonus
        kept = dice[:-1] if race.phase is Phase.DOUBLE else dice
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
                case Stop():
                    values.append(self._drive(move, dice_total(kept, bonus), len(kept), len(boosts)))
                case Crash():
                    values.append(self._worth((move, dice[-1] + dice[-1] % 2, 0, len(boosts))))
        return values

    def _stop(self, total: int, dice: int, boosts: int) -> float:
        return max(
            self._drive(stop, total, dice, boosts) for stop, _ in stops(self.race, self.racer, total, dice)
        )

    def _drive(self, stop: Stop, total: int, dice: int, boosts: int) -> float:
        # The number of dice matters only to a Daredevil's step, so most endings can be shared.
        enough = self.race.numbers.daredevil_dice
        daring = stop.ability and dice >= enough and Ability.DAREDEVIL in self.racer.abilities
        return self._worth((stop, total, enough if daring else 0, boosts))

    def _crash(self, double: int, boosts: int) -> float:
        choices = (False, True) if may_soften(self.racer, double) else (False,)
        return max(self._worth((Crash(soften), double + double % 2, 0, boosts)) for soften in choices)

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

    def _error(self) -> float:
        """The standard error of a typical sampled ending."""
        spreads = [Mean.of(samples).error ** 2 for samples in self.samples.values()]
        return sqrt(sum(spreads) / len(spreads)) if spreads else 0.0
