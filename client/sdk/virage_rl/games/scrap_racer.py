"""Scrap Racer as observations and actions.

Racers are counted in turn order from your own, which is 0. If you drive two, that is the one that is deciding.
"""

from collections.abc import Sequence

from virage_engine.scrap_racer.components import MAX_DICE, Ability, Bonus, Boost
from virage_engine.scrap_racer.moves import (
    Crash,
    DropScrap,
    Move,
    Pass,
    PlayBonus,
    Roll,
    Route,
    Stop,
    TakeAbility,
    UseBoost,
)
from virage_engine.scrap_racer.places import Halt, Lane
from virage_engine.scrap_racer.track import LAP, PIT
from virage_engine.scrap_racer.view import Kind, Phase, RacerView, Shape, StopView, TrackView, View
from virage_rl.encoding import Encoding, seat_of
from virage_rl.features import Features, Observation, Values

_MOST_RACERS = len(Ability)
_MOST_LAPS = 5
_FACES = range(1, 7)
_SCRAP_VALUES = range(2, 10)
"""All that an edited box may have."""
_LONGEST_DRIVE = sum(_FACES) + max(_FACES)
"""Every face once, with a turbo."""
_SPACES_AHEAD = sum(_FACES)

_PLAIN, _CURVE, _TRACK = (
    Kind.PLAIN,
    Shape.CURVE,
    Lane.TRACK,
)  # Read in loops, and slow to read from their enums.

_STOPS = {
    f"stop.{route}{'.ability' if ability else ''}": Stop(route, ability)
    for route in Route
    for ability in (False, True)
}
_MOVES: dict[str, Move] = {
    "roll": Roll(),
    **_STOPS,
    "crash": Crash(soften=False),
    "crash.soften": Crash(soften=True),
    "use_boost.nudge_down": UseBoost(Boost.NUDGE, -1),
    "use_boost.nudge_up": UseBoost(Boost.NUDGE, 1),
    "use_boost.flip": UseBoost(Boost.FLIP, 0),
    "use_boost.reroll": UseBoost(Boost.REROLL, 0),
    **{f"play_bonus.{card}": PlayBonus(card) for card in Bonus},
    **{f"take_ability.{ability}": TakeAbility(ability) for ability in Ability},
    **{f"drop_scrap.{value}": DropScrap(value) for value in _SCRAP_VALUES},
    "pass": Pass(),
}
_ACTION_NUMBERS = {move: action for action, move in enumerate(_MOVES.values())}


class _TurnFeatures:
    """The question being asked, the dice, and your bonus cards."""

    def __init__(self, features: Features) -> None:
        self._phase = features.add_each("phase", Phase)
        self._laps = features.add("laps", _MOST_LAPS)
        self._last_round = features.add("last_round")
        self._bonus = features.add_each("bonus", Bonus)
        self._rolled = features.add_each("rolled", _FACES)
        self._last_die = features.add_each("last_die", _FACES)
        self._dice = features.add("dice", MAX_DICE)
        self._total = features.add("total", _LONGEST_DRIVE)
        self._crash_chance = features.add("crash_chance", len(_FACES))
        self._hand = features.add_each("hand", Bonus, 3)
        self._other_hand = features.add_each("other_hand", Bonus, 3)

    def write(self, values: Values, view: View, yours: int) -> None:
        values[self._phase[view.phase]] = 1
        values[self._laps] = view.laps
        values[self._last_round] = view.last_round
        if view.bonus:
            values[self._bonus[view.bonus]] = 1
        if view.dice:
            for die in view.dice:
                values[self._rolled[die]] = 1
            values[self._last_die[view.dice[-1]]] = 1
            values[self._dice] = len(view.dice)
            values[self._total] = view.total
            values[self._crash_chance] = round(view.crash_chance * len(_FACES))
        if view.hand:
            for card, owner in zip(view.hand, view.hand_owners, strict=True):
                values[(self._hand if owner == yours else self._other_hand)[card]] += 1


class _StopFeatures:
    """Where one way of stopping would end. All are 0 unless it is on offer."""

    def __init__(self, features: Features, name: str) -> None:
        self._gain = features.add(f"{name}.gain", _LONGEST_DRIVE)
        self._duel = features.add(f"{name}.duel")
        self._halt = features.add_each(f"{name}.halt", [Halt.STOP, Halt.PIT, Halt.SCRAP])

    def write(self, values: Values, stop: StopView) -> None:
        values[self._gain] = stop.gain
        values[self._duel] = stop.rival is not None
        if stop.halt in self._halt:
            values[self._halt[stop.halt]] = 1


class _RacerFeatures:
    """One racer. All are 0 in a race without it."""

    def __init__(self, features: Features, name: str) -> None:
        self._lane = features.add_each(f"{name}.lane", Lane)
        self._distance = features.add(f"{name}.distance", (_MOST_LAPS + 1) * LAP)
        self._place = features.add(f"{name}.place", _MOST_RACERS)
        self._held = features.add(f"{name}.held")
        self._markers = features.add(f"{name}.markers", 3)
        self._cards = features.add(f"{name}.cards", 6)
        self._scrap = features.add(f"{name}.scrap", 20)
        self._abilities = features.add_each(f"{name}.ability", Ability)
        self._boosts = features.add_each(f"{name}.boost", Boost, 3)
        self.yours = features.add(f"{name}.yours")
        self.active = features.add(f"{name}.active")

    def write(self, values: Values, racer: RacerView) -> None:
        values[self._lane[racer.lane]] = 1
        values[self._distance] = racer.distance
        values[self._place] = racer.place
        values[self._held] = racer.held
        values[self._markers] = racer.markers
        values[self._cards] = racer.cards
        if racer.scrap:
            values[self._scrap] = sum(racer.scrap)
        for ability in racer.abilities:
            values[self._abilities[ability]] = 1
        for boost in racer.boosts:
            values[self._boosts[boost]] += 1


class _TrackFeatures:
    """The pit stop, and the track as far as six dice add up to. `ahead0` is level with your racer."""

    def __init__(self, features: Features) -> None:
        ahead = [f"ahead{steps}" for steps in range(_SPACES_AHEAD + 1)]
        self._kind = [
            features.add_each(name, [kind for kind in Kind if kind is not _PLAIN]) for name in ahead
        ]
        self._curve = [features.add(f"{name}.curve") for name in ahead]
        self._boost = [features.add(f"{name}.boost") for name in ahead]
        self._scrap = [features.add(f"{name}.scrap", max(_SCRAP_VALUES)) for name in ahead]
        self._racer = [features.add(f"{name}.racer") for name in ahead]
        self._to_fork = features.add("pit.spaces_to_fork", LAP)
        self._pit_scrap = features.add_each("pit.scrap", range(len(PIT)), max(_SCRAP_VALUES))
        self._tiles = features.add_each("pit.tile", Ability)

    def write(self, values: Values, track: TrackView, yours: RacerView, others: Sequence[RacerView]) -> None:
        here = yours.distance % LAP
        for steps in range(_SPACES_AHEAD + 1):
            space = track.spaces[(here + steps - 1) % LAP]
            if space.kind is not _PLAIN:
                values[self._kind[steps][space.kind]] = 1
            if space.shape is _CURVE:
                values[self._curve[steps]] = 1
            if space.boost:
                values[self._boost[steps]] = 1
            if space.scrap:
                values[self._scrap[steps]] = space.scrap
        for racer in others:
            if racer.lane is _TRACK and (steps := (racer.space - here) % LAP) <= _SPACES_AHEAD:
                values[self._racer[steps]] = 1
        if pit := track.pit:
            values[self._to_fork] = (pit.fork - here) % LAP
            for index, scrap in enumerate(pit.scrap):
                if scrap:
                    values[self._pit_scrap[index]] = scrap
            for tile in pit.tiles:
                values[self._tiles[tile]] = 1


_FEATURES = Features()
_TURN = _TurnFeatures(_FEATURES)
_STOP_FEATURES = {(stop.route, stop.ability): _StopFeatures(_FEATURES, name) for name, stop in _STOPS.items()}
_RACERS = [_RacerFeatures(_FEATURES, f"racer{index}") for index in range(_MOST_RACERS)]
_TRACK_FEATURES = _TrackFeatures(_FEATURES)


class ScrapRacerEncoding(Encoding[Move, View]):
    feature_names = tuple(_FEATURES.names)
    action_names = tuple(_MOVES)

    def observe(self, view: View) -> Observation:
        yours, values = _your_racer(view), _FEATURES.zeros()
        _TURN.write(values, view, yours)
        for stop in view.stops:
            _STOP_FEATURES[stop.route, stop.ability].write(values, stop)
        racers = view.racers[yours:] + view.racers[:yours]
        for features, racer in zip(_RACERS, racers, strict=False):
            features.write(values, racer)
            values[features.yours] = racer.seat == view.seat
        values[_RACERS[(view.active_racer - yours) % len(racers)].active] = 1
        _TRACK_FEATURES.write(values, view.track, racers[0], racers[1:])
        return _FEATURES.scaled(values)

    def actions(self, view: View, moves: Sequence[Move]) -> dict[int, Move]:
        return {_ACTION_NUMBERS[move]: move for move in moves}

    def describe(self, view: View) -> str:
        lines = [f"Round {view.round}, {view.laps * LAP} spaces to race"]
        lines += [_describe_racer(racer) for racer in sorted(view.racers, key=lambda racer: racer.place)]
        if view.deciding_racer is not None:
            dice = " ".join(map(str, view.dice)) or "none"
            lines.append(f"{view.racers[view.deciding_racer].racer}: {view.phase}. Dice: {dice}")
        if view.hand:
            lines.append(f"Hand: {' '.join(view.hand)}")
        return "\n".join(lines)


def _your_racer(view: View) -> int:
    """The one that is deciding or, in another seat's turn, the next of yours to drive."""
    seat, racers = seat_of(view.seat), view.racers
    index = view.active_racer if view.deciding_racer is None else view.deciding_racer
    while racers[index].seat != seat:
        index = (index + 1) % len(racers)
    return index


def _describe_racer(racer: RacerView) -> str:
    notes = [f"{racer.distance} spaces run", f"{racer.lane} {racer.space}", *racer.boosts]
    return f"{racer.place}. {racer.racer} (seat {racer.seat}): {', '.join(notes)}"
