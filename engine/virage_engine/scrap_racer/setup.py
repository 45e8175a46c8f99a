"""From a set-up to the first turn."""

from collections.abc import Sequence
from numbers import Integral

from virage_engine.game import Setup, SetupError
from virage_engine.inputs import read_options
from virage_engine.rng import Rng
from virage_engine.scrap_racer.box import load_box, todays_box
from virage_engine.scrap_racer.components import Ability, Section, TrackId
from virage_engine.scrap_racer.events import Event, RaceStarted
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.piles import full_piles, refill
from virage_engine.scrap_racer.rules import start_turn
from virage_engine.scrap_racer.standings import racers_per_seat
from virage_engine.scrap_racer.state import Board, Race, Racer, Turn
from virage_engine.scrap_racer.track import HOME, lay_track

MIN_SEATS = 2
MAX_SEATS = len(Ability)


def check_seats(seats: int) -> None:
    if not MIN_SEATS <= seats <= MAX_SEATS:
        raise SetupError(f"seats: expected {MIN_SEATS} to {MAX_SEATS}, got {seats}")


def check_options(options: Options) -> None:
    """`Options` itself takes any value, and a misspelt section would be left out without a word."""
    if options.track not in list(TrackId):
        raise SetupError(f"track: {options.track!r:.40} is not one of {', '.join(TrackId)}.")
    if isinstance(options.sections, str) or not set(options.sections) <= set(Section):
        raise SetupError(
            f"sections: expected a list from {', '.join(Section)}, got {options.sections!r:.60}."
        )
    if not isinstance(options.laps, Integral) or options.laps < 1:
        raise SetupError(f"laps: expected a whole number from 1, got {options.laps!r:.40}.")


def start(setup: Setup[Options]) -> tuple[Race, list[Event]]:
    check_seats(setup.seats)
    options, rng = read_options(Options, setup.options), Rng(setup.seed)
    check_options(options)
    box = todays_box() if setup.box is None else load_box(setup.box)
    track = lay_track(options.track, box.tracks[options.track], options.sections, options.pit_stop, rng)
    racers = _line_up(_deal(setup.seats, setup.picks, rng), rng.below(setup.seats))
    values = box.scrapyard.values if Section.SCRAPYARD in options.sections else ()
    tiles = tuple(Ability) if options.pit_stop else ()
    race = Race(
        seats=setup.seats,
        laps=options.laps,
        track=track,
        numbers=box.numbers,
        stock=box.stock,
        rng=rng,
        racers=racers,
        board=Board([None] * HOME, [0] * HOME, values, [box.scrapyard.tokens] * len(values), tiles),
        piles=full_piles(box.stock),
        turn=Turn(0, 1, ()),
        arrivals=len(racers),
        agenda=[],
    )
    refill(race)
    events: list[Event] = [RaceStarted([racer.name for racer in racers], box.stock)]
    start_turn(race, racers[0], 1, events)
    return race, events


def _deal(seats: int, picks: Sequence[Sequence[str]], rng: Rng) -> list[list[Ability]]:
    """Each seat's racers: those that it picked, then others at random."""
    each = racers_per_seat(seats)
    if len(picks) > seats or any(len(names) > each for names in picks):
        raise SetupError(f"racers: each of the {seats} seats drives {each}")
    free = list(Ability)
    teams: list[list[Ability]] = [[] for _ in range(seats)]
    for team, names in zip(teams, picks, strict=False):
        for name in names:
            if name not in free:
                raise SetupError(f"racers: {name!r:.40} is not one of those left: {', '.join(free)}")
            team.append(free.pop(free.index(Ability(name))))
    for team in teams:
        while len(team) < each:
            team.append(free.pop(rng.below(len(free))))
    return teams


def _line_up(teams: list[list[Ability]], first: int) -> list[Racer]:
    seats = [*range(first, len(teams)), *range(first)]
    order = [(seat, teams[seat][slot]) for slot in range(len(teams[0])) for seat in seats]
    return [Racer(index, seat, name, index, (name,)) for index, (seat, name) in enumerate(order)]
