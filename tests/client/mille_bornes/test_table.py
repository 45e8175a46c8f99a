import flet as ft
import pytest

from tests.client.mille_bornes.races import NAMES, Drawn, Table, board, race
from tests.engine.mille_bornes.position import attack, car, discard, make, play, position
from virage_client.boards.mille_bornes_common.art.cards import small_face
from virage_client.boards.mille_bornes_common.card_controls import SIDEWAYS
from virage_client.i18n.texts import LANGUAGES
from virage_engine.mille_bornes.cards import Card
from virage_engine.mille_bornes.game import GAME
from virage_engine.mille_bornes.moves import ACCEPT, COUP_FOURRE
from virage_engine.mille_bornes.options import Options


def attacked(hand):
    state = position(hand, "flat_tire km25", turn=1)
    make(state, attack("flat_tire", 0))
    return state


def test_a_move_takes_a_tap_on_the_card_and_a_tap_on_play():
    table = Table(position("km100 km25", "km50", cars=[car(300)])).tap("card-km100-0")
    assert table.moved == []
    assert "Takes you to 400 km." in table.words
    assert table.tap("Play").moved == [play("km100")]
    assert "Play" not in table.labels, "a second tap finds no button"


def test_a_second_tap_on_a_card_puts_it_back():
    table = Table(position("km100 km25", "km50")).tap("card-km100-0").tap("card-km100-0")
    assert (table.moved, "Play" in table.labels) == ([], False)


@pytest.mark.parametrize("target", ["Attack Léa", "seat-2"])
def test_an_attack_is_aimed_by_a_button_or_at_the_player(target):
    table = Table(position("accident", "km25", "km25")).tap("card-accident-0")
    assert table.tap(target).moved == [attack("accident", 2)]


@pytest.mark.parametrize(
    ("rivals", "size", "worded"), [(1, (360, 584), 1), (2, (360, 584), 0), (2, (1200, 744), 2)]
)
def test_attack_buttons_are_worded_where_there_is_room_and_always_named(rivals, size, worded):
    table = Table(position("accident", *["km25"] * rivals), size=size).tap("card-accident-0")
    assert table.words.split(" | ").count("Attack") == worded
    assert ("Target: Max" if rivals == 1 else "Pick your target.") in table.words
    assert table.tap("Attack Max").moved == [attack("accident", 1)]


def test_a_recap_names_every_card_drawn_by_the_seats_whose_views_it_has():
    state = attacked("puncture_proof km25")
    state.shoe += [Card.GASOLINE, Card.REPAIRS]
    events = GAME.apply(state, COUP_FOURRE)
    answer = "Coup fourré! Zoé answers with Puncture proof."
    assert board().recap(events, [GAME.view(state, 1)], NAMES) == [answer]
    assert board().recap(events, [GAME.view(state, 0)], NAMES) == [answer, "Zoé draws Repairs and Gasoline."]


def test_a_player_who_cannot_be_attacked_is_described_instead():
    state = position("accident", "km25", "km25", cars=[car(), car(75, safeties="driving_ace")])
    table = Table(state).tap("card-accident-0").tap("seat-1")
    assert (table.moved, table.said) == ([], ["Max, 75 km, rolling, Driving ace, 1 card in hand"])
    assert "Attack Max" not in table.labels


@pytest.mark.parametrize(
    ("card", "cars", "why"),
    [
        ("km25", [car(started=False)], "You need a Green light to start."),
        ("driving_ace", [car(started=False)], "You need a Green light to start."),
        ("km25", [car(hazards="flat_tire")], "Flat tire: you need Spare tire first."),
        ("km75", [car(hazards="speed_limit")], "Speed limit: 50 km a card at most."),
        ("km200", [car(400, two_hundreds=2)], "You have played your two 200s."),
        ("km100", [car(925)], "Too far: exactly 75 km to go."),
        ("repairs", [car(hazards="flat_tire")], "Not needed now. It cancels: Accident."),
        ("accident", [car(), car(safeties="driving_ace")], "Max has the safety."),
        ("accident", [car(), car(started=False)], "Max hasn’t started."),
        ("accident", [car(), car(hazards="red_light")], "Max is already stopped."),
        ("speed_limit", [car(), car(hazards="speed_limit")], "Max is already limited."),
    ],
)
def test_a_card_that_cannot_be_played_says_why_and_can_be_discarded(card, cars, why):
    table = Table(position(card, "km25", cars=cars)).tap(f"card-{card}-0")
    assert why in table.words
    assert "Play" not in table.labels
    assert table.tap("Discard").moved == [discard(card)]


@pytest.mark.parametrize(
    ("own", "cause"),
    [
        (car(started=False), "You need a Green light to start."),
        (car(hazards="flat_tire"), "Flat tire: you need Spare tire first."),
        (car(), "None of your cards can be played."),
    ],
)
def test_a_player_who_can_only_discard_is_told_why_before_any_tap(own, cause):
    assert f"{cause}\nTap a card to discard it." in Table(position("repairs", "km25", cars=[own])).words


def test_a_strict_table_says_why_a_dead_card_cannot_be_discarded():
    table = Table(position("repairs km25", "km25", strict_discard=True)).tap("card-repairs-0")
    assert "Discard" not in table.labels
    assert "No discard while you can play." in table.words


def test_off_turn_a_card_tells_its_effect_and_offers_nothing():
    table = Table(position("gasoline", "km25", turn=1), language="fr").tap("card-gasoline-0")
    assert "Ce n’est pas ton tour. Annule\u00a0: Panne d’essence." in table.words
    assert not {"Jouer", "Défausser"} & set(table.labels)


@pytest.mark.parametrize("target", ["Coup fourré!", "card-puncture_proof-0"])
def test_a_coup_fourre_is_called_by_its_button_or_its_card(target):
    assert Table(attacked("puncture_proof km25")).tap(target).moved == [COUP_FOURRE]


def test_a_victim_with_no_choice_still_has_to_tap():
    table = Table(attacked("km25 km50"))
    assert (table.moved, "Coup fourré!" in table.labels) == ([], False)
    assert "Flat tire: you will need Spare tire." in table.words
    assert table.tap("Take the hit").moved == [ACCEPT]


def test_a_safety_lies_sideways_only_after_a_coup_fourre():
    state = attacked("puncture_proof driving_ace")
    make(state, COUP_FOURRE, play("driving_ace"))
    turns = {image.src: image.rotate for image in Table(state, 1).controls if isinstance(image, ft.Image)}
    assert (turns[small_face(Card.PUNCTURE_PROOF)], turns[small_face(Card.DRIVING_ACE)]) == (SIDEWAYS, None)


def test_a_tapped_card_leaves_the_hand_before_the_server_answers():
    table = Table(position("repairs km25", "km50"), moves=(), pending=discard("repairs"))
    assert ("25 km" in table.labels, "Repairs" in table.labels) == (True, False)
    assert "Repairs" in table.words, "it is on show over the circuit"


def test_the_memo_and_the_discards_open_and_close():
    table = Table(position("km25", "km50", discards="repairs km25 repairs"))
    assert "Accident: cancelled by Repairs, prevented by Driving ace" in table.tap("memo").labels
    assert "Repairs: 2 of 6" in table.tap("Close").tap("discards").labels
    assert "Close" not in table.tap("Close").labels


def test_a_tip_takes_the_place_of_the_advice_until_a_card_is_chosen():
    table = Table(position("km25", "km50"), tip=lambda: ft.Text("A tip"))
    advice = "Tap a raised card to play it."
    assert ("A tip" in table.words, advice in table.words, advice in table.labels) == (True, False, True)
    table.tap("card-km25-0")
    assert ("A tip" in table.words, "Play" in table.labels) == (False, True)


def test_the_memo_opens_over_a_tip():
    words = Table(position("km25", "km50"), tip=lambda: ft.Text("A tip")).tap("memo").words
    assert words.index("A tip") < words.index("Hazard")


def test_a_spectator_sees_no_hand_and_a_replay_can_show_them_all():
    state = position("repairs", "gasoline")
    assert not any("Repairs" in label for label in Table(state, None).labels)
    everyone = Table(state, None, replay=True, all_views=[GAME.view(state, seat) for seat in (0, 1)])
    assert [label.split(", ")[-1] for label in everyone.labels[:2]] == ["holds Repairs", "holds Gasoline"]


@pytest.mark.parametrize(("seats", "language"), [(2, "fr"), (4, "en")])
def test_every_legal_move_of_a_race_is_two_taps_away(seats, language):
    offered = 0
    for state, _ in race(seats, seed=3):
        if GAME.to_act(state) != 0 or state.pending or len(state.shoe) % 5:
            continue
        table = Table(state, language=language)
        table.every_move(state.hands[0])
        assert sorted(table.moved, key=repr) == sorted(GAME.legal_moves(state), key=repr)
        offered += len(table.moved)
    assert offered > 20


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_show_every_card_with_its_count(language):
    drawer = board(language)
    counts = [
        label
        for label in Drawn(lambda: list(drawer.rules(358)), drawer.look).labels
        if " dans " in label or " in " in label
    ]
    assert len(counts) == len(Card)
    assert sum(int(label.split(", ")[-1].split()[0]) for label in counts) == 106


def test_the_options_form_changes_one_option_at_a_time():
    drawer, changed = board(), []
    form = Drawn(lambda: drawer.options_form(Options(play_out=True), 3, changed.append), drawer.look)
    form.tap(next(label for label in form.labels if label.startswith("Open start"))).tap("Who starts: Seat 3")
    assert changed == [Options(open_start=True, play_out=True), Options(play_out=True, first_seat=2)]
    assert drawer.options_summary(changed[1]) == ["Play out the hands", "Seat 3 starts"]
    assert "Who starts: Seat 4" not in form.labels


@pytest.mark.parametrize(
    ("seats", "on", "offered"), [(2, False, False), (2, True, True), (3, False, True), (4, False, True)]
)
def test_the_reshuffle_is_offered_at_a_full_table_with_its_reason(seats, on, offered):
    drawer = board()
    form = Drawn(lambda: drawer.options_form(Options(reshuffle=on), seats, print), drawer.look)
    assert ("before anyone reaches 1000 km" in form.words) == offered


def test_the_form_gives_more_time_to_answer_and_guests_are_told():
    drawer, changed = board(), []
    form = Drawn(lambda: drawer.options_form(Options(), 2, changed.append), drawer.look)
    form.tap("Time to answer an attack: 1\u00a0day")
    assert changed == [Options(answer_seconds=86_400)]
    assert drawer.options_summary(changed[0]) == ["1\u00a0day to answer an attack"]
