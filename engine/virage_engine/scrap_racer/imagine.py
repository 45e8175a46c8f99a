"""A race rebuilt from what one seat has seen, for bots and analysis to play on."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from random import Random

from virage_engine.rng import SEED_BYTES, Rng
from virage_engine.scrap_racer.box import todays_box
from virage_engine.scrap_racer.components import Stock, TrackId
from virage_engine.scrap_racer.events import (
    BonusDrawn,
    BonusPlayed,
    BoostTaken,
    CardDrawn,
    Event,
    RaceStarted,
)
from virage_engine.scrap_racer.layout import layout_of
from virage_engine.scrap_racer.piles import BONUSES, BOOSTS, full_piles
from virage_engine.scrap_racer.questions import ask_again
from virage_engine.scrap_racer.state import Board, Piles, Race, Racer, Turn
from virage_engine.scrap_racer.track import HOME, PIT, SEGMENT, Layout, Track, spot_of, track_with
from virage_engine.scrap_racer.view import Phase, RacerView, Segment, View


def imagine(view: View, events: Sequence[Event]) -> Callable[[Random], Race]:
    """Without the events it takes today's cards, and every deck as full."""
    stock = events[0].stock if events and isinstance(events[0], RaceStarted) else todays_box().stock
    return partial(_world, view, stock, _unseen(stock, events))


def _world(view: View, stock: Stock, unseen: Piles, random: Random) -> Race:
    race = visible_race(view, stock, unseen.copy(), Rng(random.randbytes(SEED_BYTES).hex()))
    _deal_boosts(race, view, random)
    _deal_hands(race, view, random)
    ask_again(race)
    return race


def visible_race(view: View, stock: Stock, piles: Piles, rng: Rng) -> Race:
    """The race with only what every seat sees: no hands, no boosts on the track, and no legal moves yet."""
    race = Race(
        seats=len(view.standings),
        laps=view.laps,
        track=_track(view),
        numbers=view.numbers,
        stock=stock,
        rng=rng,
        racers=[_racer(index, racer, len(view.racers)) for index, racer in enumerate(view.racers)],
        board=_board(view),
        piles=piles,
        turn=Turn(
            view.active_racer, view.round, tuple(view.droppable), tuple(view.dice), view.bonus, view.may_roll
        ),
        arrivals=2 * len(view.racers),
        agenda=view.waiting[::-1],
        at_pit=view.deciding_racer if view.phase is Phase.PIT else None,
        last_round=view.last_round,
        phase=view.phase,
    )
    if not race.last_round:  # A view doesn't say who has given up, but nobody else can be home by now.
        race.retired = tuple(racer.seat for racer in race.racers if racer.spot >= HOME)
    return race


def _track(view: View) -> Track:
    track = view.track
    return _track_of(track.id, track.segments, track.boost_spaces, track.pit.fork if track.pit else None)


@lru_cache(maxsize=64)
def _track_of(
    name: TrackId, segments: tuple[Segment, ...], boosts: tuple[int, ...], fork: int | None
) -> Track:
    layout = Layout(layout_of(segments), boosts, (fork or 0) // SEGMENT + 1)
    return track_with(name, layout, tuple(each.section for each in segments), pit_stop=fork is not None)


def _racer(index: int, seen: RacerView, count: int) -> Racer:
    return Racer(
        index,
        seen.seat,
        seen.racer,
        count + seen.place if seen.distance else index,
        tuple(seen.abilities),
        spot_of(seen.lane, seen.space),
        seen.distance,
        seen.best_laps,
        seen.held,
        tuple(seen.boosts),
        tuple(seen.scrap),
        seen.markers,
    )


def _board(view: View) -> Board:
    track, pit = view.track, view.track.pit
    scrap = [0, *[space.scrap or 0 for space in track.spaces]]
    scrap += [token or 0 for token in pit.scrap] if pit else [0] * len(PIT)
    values, left = tuple(pile.value for pile in track.piles), [pile.left for pile in track.piles]
    return Board([None] * HOME, scrap, values, left, tuple(pit.tiles) if pit else ())


def _unseen(stock: Stock, events: Sequence[Event]) -> Piles:
    """The piles, with the boosts on the track still counted in the supply and all hands in the bonus deck."""
    piles = full_piles(stock)
    bonuses_left = sum(piles.bonuses)
    for event in events:
        if type(event) is CardDrawn:
            cards, left = stock.decks[event.deck], piles.decks[event.deck]
            if not any(left):
                left[:] = [card.copies for card in cards]
            left[cards.index(event.card)] -= 1
        elif type(event) is BoostTaken:
            piles.supply[BOOSTS.index(event.boost)] -= 1
        elif type(event) is BonusPlayed:
            piles.played[BONUSES.index(event.card)] += 1
        elif type(event) is BonusDrawn:
            if not bonuses_left:
                bonuses_left, piles.played = sum(piles.played), [0] * len(BONUSES)
            bonuses_left -= 1
    piles.bonuses = [copies - played for copies, played in zip(piles.bonuses, piles.played, strict=True)]
    return piles


def _deal_boosts(race: Race, view: View, random: Random) -> None:
    spaces = [space for space in race.track.boost_spaces if view.track.spaces[space - 1].boost]
    drawn = _sample(race.piles.supply, len(spaces) + view.supply, random)
    for space in spaces:
        race.board.boosts[space] = BOOSTS[drawn.pop()]
    race.piles.supply = [drawn.count(kind) for kind in range(len(BOOSTS))]


def _deal_hands(race: Race, view: View, random: Random) -> None:
    left = race.piles.bonuses
    for card, owner in zip(view.hand or (), view.hand_owners, strict=True):
        race.racers[owner].hand += (card,)
        left[BONUSES.index(card)] -= 1
    for racer, seen in zip(race.racers, view.racers, strict=True):
        if seen.cards and seen.seat != view.seat:
            for kind in _sample(left, seen.cards, random):
                left[kind] -= 1
                racer.hand += (BONUSES[kind],)


def _sample(left: list[int], count: int, random: Random) -> list[int]:
    return random.sample(range(len(left)), count, counts=left) if count else []
