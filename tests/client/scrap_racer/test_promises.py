"""Whatever the board says that a move will do is what the engine then does."""

import re
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from tests.client.scrap_racer.races import NAMES, board
from tests.engine.scrap_racer.position import ROLL, Driver, Position, bonus
from virage_client.boards.scrap_racer import offers, wording
from virage_client.boards.scrap_racer.controls.event_popup import popup_content
from virage_client.boards.scrap_racer.offers import Tray
from virage_client.boards.scrap_racer.queries import deciding_racer
from virage_client.i18n.texts import LANGUAGES
from virage_engine.game import Setup
from virage_engine.rng import seed_from
from virage_engine.scrap_racer import events as ev, moves as mv
from virage_engine.scrap_racer.components import Bonus, Boost, TrackId
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.options import Options
from virage_engine.scrap_racer.places import Halt

RACES = 21
t = board().t
both_languages = pytest.mark.parametrize("language", LANGUAGES)


def numbers(words):
    return [int(number) for number in re.findall(r"\d+", words)]


def of_kind(kind, events):
    return [event for event in events if isinstance(event, kind)]


@cache
def trials():
    """Every legal move at every decision of some random races: the view, the move, and the events that follow."""
    found = []
    for number in range(RACES):
        options = Options(track=list(TrackId)[number % 3])
        race, _ = GAME.start(Setup(2 + number % 7, options, seed_from(f"promises {number}")))
        random = Random(number)
        while (seat := GAME.to_act(race)) is not None:
            view, moves = GAME.view(race, seat), GAME.legal_moves(race)
            found += [(view, move, GAME.apply(GAME.copy(race), move)) for move in moves]
            # Boosts and cards are hoarded, so that hands fill up.
            weights = [0.1 if isinstance(move, mv.UseBoost | mv.PlayBonus) else 1 for move in moves]
            GAME.apply(race, random.choices(moves, weights)[0])
    return found


def tried(kind):
    return [trial for trial in trials() if isinstance(trial[1], kind)]


def offer_for(t, move, view):
    """The button or the tray's entry that plays a move, if one does."""
    offered = offers.buttons(t, view)
    if tray := {mv.UseBoost: Tray.BOOSTS, mv.PlayBonus: Tray.CARDS}.get(type(move)):
        offered = offers.tray_offers(t, tray, view, deciding_racer(view))
    return next((offer for offer in offered if offer.does == move), None)


def drive_of(events):
    """The movements by the dice and by an ability."""
    return [moved for moved in of_kind(ev.Moved, events) if moved.cause in (ev.Cause.DICE, ev.Cause.ABILITY)]


def boosts_from_supply(events):
    """How many boosts come from the supply before any other kind of event."""
    taken = [isinstance(event, ev.BoostTaken) and event.space is None for event in events]
    return [*taken, False].index(False)


@both_languages
def test_the_stop_button_and_the_hint_count_the_spaces_that_are_then_driven(language):
    t = board(language).t
    for view, move, events in tried(mv.Stop):
        driven = sum(len(moved.path) for moved in drive_of(events))
        assert numbers(wording.move_text(t, move, view)) == [driven]
        if button := offer_for(t, move, view):
            assert numbers(button.title) == [driven]


def test_what_a_stop_is_said_to_lead_to_is_what_follows():
    seen = set()
    for view, move, events in tried(mv.Stop):
        stop = next(stop for stop in view.stops if offers.stop_move(stop) == move)
        dice, *extra = drive = drive_of(events)
        driven = sum(len(moved.path) for moved in drive)
        own = [event for event in events if getattr(event, "racer", None) == dice.racer]
        mud = [(len(each.dice), each.steps > 0) for each in of_kind(ev.MudRolled, own)][:1]
        happened = {
            "plain": driven == dice.steps,
            "ability": extra and len(dice.path) == dice.steps,
            "slowed": of_kind(ev.ScrapCleared, own),
            "finish": of_kind(ev.Finished, own),
            "mud1": mud == [(1, False)],
            "mud2": mud == [(2, True)],
            "mud3": mud == [(1, True)],
            "duel": of_kind(ev.Duelled, events),
            "boost": any(taken.space == stop.end.space for taken in of_kind(ev.BoostTaken, own)),
            "scrapyard": of_kind(ev.ScrapTaken, own),
            **{halt: drive[-1].halt is halt for halt in (Halt.STOP, Halt.PIT, Halt.SCRAP)},
        }
        counts = {"count": driven, "dice": len(dice.path), "extra": driven - len(dice.path)}
        true = {t(f"outcome.{name}", **counts): name for name, did in happened.items() if did}
        said = wording.stop_outcome(t, stop, view)
        assert said in true
        seen.add(true[said])
    assert seen == set(happened)


@both_languages
def test_a_bonus_card_and_its_pop_up_count_what_the_card_then_gives(language):
    drawer, shortfalls = board(language), set()
    for view, move, (played, *events) in tried(mv.PlayBonus):
        if move.card is Bonus.TOOLBOX:
            given, printed = boosts_from_supply(events), view.numbers.toolbox_boosts
        elif events and isinstance(moved := events[0], ev.Moved):
            given, printed = len(moved.path), abs(moved.steps)
        else:
            given = printed = 0
        note = offer_for(drawer.t, move, view).note
        assert numbers(note) == [given] * bool(given)
        assert popup_content(drawer.t, played, NAMES, drawer.animate(view, played)[-1].view).caption == note
        shortfalls |= {move.card} if given < printed else set()
    assert shortfalls == {Bonus.NITRO, Bonus.HARPOON, Bonus.TOOLBOX}


def test_a_drawn_cards_pop_up_counts_the_boosts_that_it_then_gives():
    counts = set()
    for view, _, events in trials():
        if not any(drawn.card.boosts for drawn in of_kind(ev.CardDrawn, events)):
            continue
        shown = view
        for index, event in enumerate(events):
            shown = board().animate(shown, event)[-1].view
            if isinstance(event, ev.CardDrawn) and event.card.boosts:
                counts.add(given := boosts_from_supply(events[index + 1 :]))
                assert numbers(popup_content(t, event, NAMES, shown).caption) == [given] * bool(given)
    assert counts == {0, 1}


def test_a_boost_gives_the_face_that_it_names_and_a_double_only_if_it_warns_of_one():
    for view, move, (used, *_) in tried(mv.UseBoost):
        if move.boost is not Boost.REROLL:
            offer = offer_for(t, move, view)
            assert numbers(offer.title) == [used.die]
            assert numbers(wording.move_text(t, move, view)) == [used.before, used.die]
            assert offer.note == t("boosted.double" if used.double else "boosted.safe")


def test_a_crash_draws_from_the_deck_that_its_button_names():
    for view, move, events in tried(mv.Crash):
        assert numbers(offer_for(t, move, view).note) == numbers(of_kind(ev.CardDrawn, events)[0].deck)


@pytest.mark.parametrize("hand", ["", "roll_cage"])
@pytest.mark.parametrize("count", range(6))
def test_the_risk_on_roll_is_the_share_of_faces_that_crash(count, hand):
    def rolled():
        return Position(Driver(hand=hand)).play(*map(bonus, hand.split())).roll(*range(1, count + 1))

    crashes = 0
    for face in range(1, 7):
        race = rolled().race
        race.rng.script = [face]
        crashes += bool(of_kind(ev.Crashed, GAME.apply(race, ROLL)))
    assert sum(numbers(offer_for(t, ROLL, rolled().view).note)) == round(100 * crashes / 6)


def test_the_log_counts_the_spaces_driven_and_accounts_for_any_steps_that_are_missing():
    for _, _, events in trials():
        for moved, after in pairwise([*events, None]):
            if isinstance(moved, ev.Moved):
                line, driven = wording.log_line(t, moved, NAMES), len(moved.path)
                assert numbers(line) == [driven] * bool(driven)
                if driven != abs(moved.steps) and not isinstance(after, ev.ScrapCleared):
                    assert t(f"halt.{moved.halt}") in line


def test_dice_of_3_4_and_5_from_the_pits_centre_drive_12_spaces():
    stop = offers.buttons(t, Position("pit 3").roll(3, 4, 5).view)[0]
    assert (stop.title, stop.note) == ("Stop +12", "Drive 12 spaces")


@pytest.mark.parametrize(
    ("boosts", "note"),
    [
        ("flip", "Take 2 boosts"),
        ("flip flip", "Take 1 boost"),
        ("flip flip flip", "No effect: no room for another boost"),
    ],
)
def test_the_toolbox_offers_only_the_boosts_that_fit(boosts, note):
    view = Position(Driver(hand="toolbox", boosts=boosts)).view
    assert offer_for(t, bonus("toolbox"), view).note == note


@pytest.mark.parametrize(
    ("rivals", "note"),
    [
        ([20], "The leading rival goes 5 back"),
        ([10], "The leading rival goes 2 back (halted by Stop)"),
        ([Driver(8, held=True)], "The leading rival stays put (held on Stop)"),
        ([Driver(20, "armoured")], "The leading rival has armour, and goes 1 forward"),
        ([127, 128], "No effect: every rival has finished"),
    ],
)
def test_the_harpoon_says_what_it_would_do_to_the_leading_rival(rivals, note):
    view = Position(Driver(hand="harpoon"), *rivals, construction=3).view
    assert offer_for(t, bonus("harpoon"), view).note == note
