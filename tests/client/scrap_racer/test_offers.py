from dataclasses import replace

import pytest

from tests.client.scrap_racer.races import board, first, steps
from virage_client.boards.protocol import Scene
from virage_client.boards.scrap_racer import offers
from virage_client.boards.scrap_racer.controls.board_view import has_buttons, narration, with_hands_shown
from virage_client.boards.scrap_racer.controls.common import TapHandlers
from virage_client.boards.scrap_racer.controls.dashboard import dashboard_state
from virage_client.boards.scrap_racer.controls.dice_and_buttons import narration_size
from virage_client.boards.scrap_racer.offers import Tray
from virage_client.boards.scrap_racer.queries import deciding_racer, hand_of, own_racer
from virage_client.boards.text_size import lines_needed
from virage_client.i18n.texts import LANGUAGES
from virage_client.ui.theme import BODY
from virage_engine.scrap_racer import events as ev
from virage_engine.scrap_racer.components import Boost
from virage_engine.scrap_racer.moves import Roll, Route
from virage_engine.scrap_racer.view import Phase

t = board().t


def scene_of(step, **changes):
    return replace(Scene(step.view, step.names, 390, 788, step.view.seat, step.moves), **changes)


def reachable(t, view):
    """The offers on the buttons, and in each tray that opens by itself or from the dashboard."""
    racer = own_racer(view)
    shown = dashboard_state(t, view, racer, None, playing=True)
    trays = {offers.open_tray(view), shown.boosts.opens, shown.cards.opens} - {None}
    return offers.buttons(t, view) + [
        offer for tray in trays for offer in offers.tray_offers(t, tray, view, racer)
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_what_can_be_tapped_is_exactly_what_is_legal(language):
    for step in steps():
        offered = {offer.does for offer in reachable(board(language).t, step.view) if not offer.why_not}
        pins = {offers.stop_move(stop) for stop in step.view.stops}
        assert (offered | pins) - set(Tray) == set(step.moves), step.view.phase


def test_roll_shows_the_chance_of_a_crash():
    step = first(
        lambda step: step.view.phase is Phase.ROLLING and len(step.view.dice) == 2 and not step.view.bonus
    )
    assert offers.buttons(t, step.view)[-1].note == "33% crash risk"


def test_the_stop_button_never_turns_into_the_pit():
    choices = [step.view for step in steps() if any(stop.route is Route.PIT for stop in step.view.stops)]
    assert {offers.usual_stop(view).route for view in choices} == {Route.TRACK}


def test_a_boost_warns_when_it_would_make_a_double():
    view = first(
        lambda step: step.view.phase is Phase.ROLLING and Boost.NUDGE in deciding_racer(step.view).boosts
    ).view
    view = replace(view, dice=[3, 4])
    notes = {offer.id: offer.note for offer in offers.tray_offers(t, Tray.BOOSTS, view, deciding_racer(view))}
    assert (notes["nudge-1"], notes["nudge+1"]) == ("That’s a double", "No double")


def test_a_card_tapped_after_the_first_die_says_why_and_plays_nothing():
    step = first(
        lambda s: s.view.phase is Phase.ROLLING and deciding_racer(s.view).cards and not s.view.bonus
    )
    said, played = [], []
    taps = TapHandlers(scene_of(step, show_message=said.append, on_move=played.append), lambda what: None)
    taps.take(offers.tray_offers(t, Tray.CARDS, step.view, deciding_racer(step.view))[0])
    assert (said, played) == ([t("why.already_rolled")], [])


def test_a_tap_while_a_move_is_pending_plays_nothing():
    played = []
    TapHandlers(
        scene_of(steps()[0], moves=(), pending=Roll(), on_move=played.append), lambda what: None
    ).play(Roll())
    assert played == []


def test_a_pit_choice_on_anothers_turn_is_put_to_the_racer_at_the_pit():
    view = first(lambda step: step.view.racers[step.view.active_racer].seat != step.view.seat).view
    assert offers.open_tray(view) is Tray.TILES
    assert own_racer(view) is view.racers[view.deciding_racer]
    assert offers.open_tray(replace(view, seat=view.racers[view.active_racer].seat)) is None


def test_with_two_racers_the_dashboard_shows_the_one_that_acts_next():
    view = first(lambda step: len(step.names) == 2).view
    seat = view.racers[0].seat
    shown = [own_racer(replace(view, seat=seat, active_racer=n, deciding_racer=n)) for n in range(4)]
    assert shown == [view.racers[n] for n in (0, 2, 2, 0)]


def test_the_buttons_stay_while_ones_own_die_lands_unless_it_is_a_double():
    step = steps()[0]
    die = ev.Rolled(step.view.seat, deciding_racer(step.view).racer, 3, double=False)
    assert has_buttons(scene_of(step, moves=(), event=die))
    assert not has_buttons(scene_of(step, moves=(), event=replace(die, double=True)))


def test_spectators_and_replays_get_a_story_and_no_buttons():
    step = first(lambda step: len(step.names) == 8)
    watching = scene_of(step, view=replace(step.view, seat=None), moves=())
    assert not has_buttons(watching)
    assert not has_buttons(scene_of(step, replay=True))
    assert narration(t, watching)[1] == f"{step.names[step.view.seat]} is about to roll"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_longest_narration_fits_the_smallest_phone(language):
    step = first(lambda step: len(step.names) == 2 and step.view.phase is Phase.ROLLING)
    scene = scene_of(step, view=replace(step.view, last_round=True), names=["Maximilien-Emma…"] * 2)
    _, words = narration(board(language).t, scene)
    size, lines = narration_size(words, 275, 53)
    assert lines_needed(words, BODY, 275) > 2
    assert lines_needed(words, size, 275) <= lines


def test_a_stand_ins_move_is_narrated_with_the_stand_ins_name():
    step = steps()[0]
    die = ev.Rolled(step.view.seat, deciding_racer(step.view).racer, 3, double=False)
    assert narration(t, scene_of(step, event=die, event_names=["Zoé’s bot"] * 2))[1].startswith("Zoé’s bot")


def test_a_replay_with_all_hands_shows_a_card_that_its_own_view_hides():
    step = first(lambda step: step.view.hand)
    holder = step.view.racers[step.view.hand_owners[0]]
    public = replace(step.view, seat=None, hand=None, hand_owners=[])
    scene = scene_of(step, view=public, replay=True)
    assert hand_of(holder, with_hands_shown(scene).view) == []
    assert step.view.hand[0] in hand_of(holder, with_hands_shown(replace(scene, all_views=[step.view])).view)
