"""Events, moves and pieces in the player's language."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import assert_never

from virage_client.boards.scrap_racer.queries import FACES, deciding_racer, lap_of, room_for_boosts, spaces_to
from virage_client.i18n.texts import Texts
from virage_engine.narration import People, log_sentence
from virage_engine.scrap_racer import events as ev, moves as mv
from virage_engine.scrap_racer.components import Ability, Bonus, Boost, Card, Deck, Numbers
from virage_engine.scrap_racer.places import Lane, Place
from virage_engine.scrap_racer.preview import bonus_movement
from virage_engine.scrap_racer.texts import texts
from virage_engine.scrap_racer.view import Kind, RacerView, StopView, View

_SEATS_WITH_TWO_RACERS = 2
"""With this many seats each drives two racers, so a name alone wouldn't say which moved."""


def driver(t: Texts, names: Sequence[str], seat: int, racer: Ability) -> str:
    return f"{names[seat]} ({t(f'racer.{racer}')})" if len(names) == _SEATS_WITH_TWO_RACERS else names[seat]


def ability_note(t: Texts, ability: Ability, numbers: Numbers) -> str:
    return t(f"ability.{ability}", **asdict(numbers))


def bonus_note(t: Texts, card: Bonus, numbers: Numbers) -> str:
    return t(f"bonus.{card}.note", **asdict(numbers))


def bonus_effect(t: Texts, card: Bonus, view: View) -> str:
    """What a card would do if the active racer played it now, which can be less than its note says."""
    if card is Bonus.TOOLBOX:
        return boosts_given(t, view.numbers.toolbox_boosts, view.racers[view.active_racer], view)
    if card not in (Bonus.NITRO, Bonus.HARPOON):
        return bonus_note(t, card, view.numbers)
    moved = bonus_movement(view, card)
    if moved is None:
        return t("effect.no_rival")
    line = movement(t, f"effect.{moved.cause}", moved, "")
    slowed = not moved.halt and len(moved.path) < abs(moved.steps)
    return t("halted", line=line, why=t("effect.slowed")) if slowed else line


def boosts_given(t: Texts, wanted: int, racer: RacerView, view: View) -> str:
    """How many of a card's `wanted` boosts the racer gets, or why it gets none."""
    room = room_for_boosts(racer, view)
    if count := min(wanted, room, view.supply):
        return t("effect.boosts", count=count)
    return t("effect.no_supply" if room else "effect.no_room")


def deck_name(t: Texts, deck: Deck) -> str:
    return t(f"deck.{deck}")


def card_text(t: Texts, card: Card) -> str:
    if not card.steps:
        return t("card.boosts", count=card.boosts)
    return t(f"card.{card.who}.{'forward' if card.steps > 0 else 'back'}", count=abs(card.steps))


def lap_text(t: Texts, racer: RacerView, view: View) -> str:
    lap = lap_of(racer, view)
    return t("lap.home") if lap is None else t("lap.of", lap=lap, laps=view.laps)


def place_text(t: Texts, place: Place) -> str:
    return t(f"lane.{place.lane}", space=place.space)


def racer_summary(t: Texts, racer: RacerView, view: View, name: str) -> str:
    return f"{t.ordinal(racer.place)}, {name}, {t(f'racer.{racer.racer}')}, {lap_text(t, racer, view)}"


def log_line(t: Texts, event: ev.Event, names: Sequence[str]) -> str | None:
    drivers = [*names]
    for actor in (event.winner, event.loser) if isinstance(event, ev.Duelled) else (event,):
        if not isinstance(actor, ev.RaceStarted):
            drivers[actor.seat] = driver(t, names, actor.seat, actor.racer)
    return log_sentence(texts(t.language), event, People(drivers))


def movement(t: Texts, key: str, event: ev.Moved, who: str) -> str:
    way = "nowhere" if not event.path else "forward" if event.steps > 0 else "back"
    line = t(key, who=who, goes=t(f"goes.{way}", count=len(event.path)))
    return t("halted", line=line, why=t(f"halt.{event.halt}")) if event.halt else line


def stop_outcome(t: Texts, stop: StopView, view: View) -> str:
    """The first thing that would happen to the racer at a stop."""
    if not stop.gain:  # A racer that doesn't move doesn't land, so its space does nothing.
        return t("outcome.scrap")
    if stop.end.lane is Lane.FINISHED:
        return t("outcome.finish")
    space = view.track.spaces[stop.end.space - 1] if stop.end.lane is Lane.TRACK else None
    if space and space.kind in (Kind.MUD1, Kind.MUD2, Kind.MUD3):
        return t(f"outcome.{space.kind}")
    if stop.rival is not None:
        return t("outcome.duel")
    if stop.halt:
        return t(f"outcome.{stop.halt}")
    if space and space.boost and room_for_boosts(deciding_racer(view), view):
        return t("outcome.boost")
    if space and any(pile.space == stop.end.space and pile.left for pile in view.track.piles):
        return t("outcome.scrapyard")
    plain = _without_ability(stop, view) or stop
    if spaces_to(plain, view) < view.total:
        return t("outcome.slowed")
    if stop is not plain:
        return t("outcome.ability", dice=view.total, extra=stop.gain - plain.gain)
    return t("outcome.plain", count=view.total)


def _without_ability(stop: StopView, view: View) -> StopView | None:
    return next((other for other in view.stops if other.route is stop.route and not other.ability), None)


def boosted_face(move: mv.UseBoost, die: int) -> int | None:
    """What a boost would make of a die, or None when that is left to chance."""
    return {Boost.NUDGE: die + move.delta, Boost.FLIP: FACES + 1 - die, Boost.REROLL: None}[move.boost]


def move_text(t: Texts, move: mv.Move, view: View) -> str:
    match move:
        case mv.Roll():
            return t("move.roll.again" if view.dice else "move.roll")
        case mv.Stop():
            stop = next(s for s in view.stops if (s.route, s.ability) == (move.route, move.ability))
            key = f"move.stop.{move.route}{'.ability' if move.ability else ''}"
            return t(key, count=spaces_to(stop, view))
        case mv.Crash():
            return t("move.soften" if move.soften else "move.crash")
        case mv.UseBoost():
            return t(f"move.{move.boost}", die=view.dice[-1], face=boosted_face(move, view.dice[-1]))
        case mv.PlayBonus():
            return t("move.bonus", card=t(f"bonus.{move.card}"))
        case mv.TakeAbility():
            return t("move.tile", ability=t(f"racer.{move.ability}"))
        case mv.DropScrap():
            return t("move.drop", value=move.value)
        case mv.Pass():
            return t(f"move.pass.{view.phase}")
    assert_never(move)
