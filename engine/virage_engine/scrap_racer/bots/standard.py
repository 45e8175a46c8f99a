"""A sound player. It looks one die ahead, at the true odds and at each space where it might land."""

from collections.abc import Sequence
from random import Random

from virage_engine.scrap_racer.bots import worth
from virage_engine.scrap_racer.bots.dice import DiceTree, faces_of
from virage_engine.scrap_racer.cards import leading_rival
from virage_engine.scrap_racer.components import Ability, Bonus
from virage_engine.scrap_racer.events import Event
from virage_engine.scrap_racer.imagine import imagine
from virage_engine.scrap_racer.moves import (
    Crash,
    DropScrap,
    Move,
    PlayBonus,
    Roll,
    Stop,
    TakeAbility,
    UseBoost,
)
from virage_engine.scrap_racer.questions import PASS, ROLL, may_soften, stops_with
from virage_engine.scrap_racer.state import Race, Racer
from virage_engine.scrap_racer.track import HOME, LAP
from virage_engine.scrap_racer.travel import stops, trace_push
from virage_engine.scrap_racer.view import Phase, View

CLEAR_ROAD = 12
"""Turbo and the roll cage are wasted on a drive that Stop would cut shorter than this."""
LONGEST_DRIVE = 21


class Standard:
    def choose(self, view: View, moves: Sequence[Move], events: Sequence[Event], random: Random) -> Move:
        return moves[0] if len(moves) == 1 else decide(imagine(view, ())(random))


def decide(race: Race) -> Move:
    """The standard move. It reads nothing that the seat to act can't see."""
    if len(race.moves) == 1:
        return race.moves[0]
    racer = race.decider
    match race.phase:
        case Phase.START:
            return _card(race, racer)
        case Phase.PIT:
            tile = worth.best_tile(race, racer)
            return TakeAbility(tile) if tile else PASS
        case Phase.SCRAP:
            return DropScrap(max(race.turn.droppable)) if _rival_comes_next(race, racer) else PASS
    values = drive_values(race)
    return race.moves[values.index(max(values))]


def drive_values(race: Race) -> list[float]:
    """In spaces, for each legal move of a racer that has dice on the table."""
    return _Drive(race, race.decider).values()


class _Drive:
    """The choice between rolling, stopping, boosting and crashing."""

    def __init__(self, race: Race, racer: Racer) -> None:
        self.race, self.racer = race, racer
        self.boost = worth.boost_worth(race, racer) if racer.boosts else 0.0
        self.here = worth.standing_at(race, racer, racer.spot, racer.distance)
        self.drives: dict[tuple[int, int], float] = {}

    def values(self) -> list[float]:
        race, racer = self.race, self.racer
        dice, boosts, bonus = race.turn.dice, racer.boosts, race.turn.bonus
        kept = dice[:-1] if race.phase is Phase.DOUBLE else dice
        ends = dict(stops_with(race, racer, kept))
        tree = DiceTree(
            self.stop, self.crash, turbo=bonus is Bonus.TURBO, caged=bonus is Bonus.ROLL_CAGE, thrifty=True
        )
        more = 4 if self._must_gamble() else 0

        def value(move: Move) -> float:
            match move:
                case Roll():
                    return tree.roll(faces_of(dice), boosts, more)
                case Stop():
                    _, spot, distance, _ = ends[move]
                    return worth.landing_at(race, racer, spot, distance) + self.boost * len(boosts)
                case Crash():
                    gain = worth.crash_gain(race, racer, dice[-1], soften=move.soften)
                    return self.here + gain + self.boost * len(boosts)
                case UseBoost():
                    # On a good die a boost must pay at once. On a double it also keeps the turn alive.
                    return tree.use(move, faces_of(dice[:-1]), dice[-1], boosts, int(kept is not dice))
            raise AssertionError(move)

        return [value(move) for move in race.moves]

    def stop(self, total: int, dice: int, boosts: int) -> float:
        if (total, dice) not in self.drives:
            race, racer = self.race, self.racer
            ends = stops(race, racer, total, dice)
            self.drives[total, dice] = max([worth.landing_at(race, racer, leg[1], leg[2]) for _, leg in ends])
        return self.drives[total, dice] + self.boost * boosts

    def crash(self, double: int, boosts: int) -> float:
        gain = worth.crash_gain(self.race, self.racer, double, soften=False)
        if may_soften(self.racer, double):
            gain = max(gain, worth.crash_gain(self.race, self.racer, double, soften=True))
        return self.here + gain + self.boost * boosts

    def _must_gamble(self) -> bool:
        """In the last round it looks further, since only a long drive may still win."""
        return self.race.last_round and self.race.laps * LAP - self.racer.distance < LONGEST_DRIVE


def _card(race: Race, racer: Racer) -> Move:
    """The best card that is worth its while now. Near the end, any card is."""
    hurry = race.last_round or worth.turns_left(race, racer.distance) < len(racer.hand) + 1
    now = {card: _card_now(race, racer, card) for card in Bonus if card in racer.hand}
    card = max(now, key=now.__getitem__)
    return PlayBonus(card) if now[card] > (0 if hurry else worth.BONUS_CARD / 2) else ROLL


def _card_now(race: Race, racer: Racer, card: Bonus) -> float:
    numbers = race.numbers
    match card:
        case Bonus.NITRO:
            _, spot, distance, halt = trace_push(race, racer, numbers.nitro_steps)
            gain = worth.landing_at(race, racer, spot, distance) - worth.standing_at(
                race, racer, racer.spot, racer.distance
            )
            return gain - (worth.TURN if halt or spot >= HOME else 0)
        case Bonus.TOOLBOX:
            room = min(numbers.max_boosts - len(racer.boosts), sum(race.piles.supply), numbers.toolbox_boosts)
            return worth.BONUS_CARD * (room / numbers.toolbox_boosts) ** 2
        case Bonus.HARPOON:
            rival = leading_rival(race, racer)
            return (
                0 if not rival or rival.held or Ability.ARMOURED in rival.abilities else numbers.harpoon_steps
            )
    _, _, distance, halt = trace_push(race, racer, CLEAR_ROAD)
    return worth.BONUS_CARD * ((distance - racer.distance) / CLEAR_ROAD) ** 3 if halt else worth.BONUS_CARD


def _rival_comes_next(race: Race, racer: Racer) -> bool:
    """Whether a rival, rather than a team-mate or the racer itself, would meet the token first."""
    behind = [other for other in race.racers if other.spot < HOME and other.distance < racer.distance]
    return bool(behind) and max(behind, key=lambda other: other.distance).seat != racer.seat
