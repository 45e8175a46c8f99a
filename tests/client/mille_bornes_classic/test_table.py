import flet as ft
import pytest

from tests.client.mille_bornes.races import Drawn
from tests.client.mille_bornes_classic.tables import Table, board, match
from tests.engine.mille_bornes.position import attack, play
from tests.engine.mille_bornes_classic.position import car, make, position
from virage_client.i18n.texts import LANGUAGES
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_classic.moves import EXTEND, FINISH
from virage_engine.mille_bornes_classic.options import Options
from virage_engine.mille_bornes_common.moves import ACCEPT, COUP_FOURRE


def six(hand, **table):
    return position(hand, *["km25"] * 5, **table)


def test_six_seats_have_three_panels_and_only_your_partner_is_marked():
    table = Table(six("km25", cars=[car(), car(150)], totals=[0, 925, 0]), seat=4)
    assert table.words.split(" | ").count("partner") == 1
    assert table.button_of("seat-1").startswith("your partner Max and Eva, 150 km, rolling, 925 points")
    assert [
        each.identifier for each in table.controls if "seat-" in (getattr(each, "identifier", None) or "")
    ] == ["seat-0", "seat-1", "seat-2"]
    assert "partner" not in Table(six("km25"), seat=None).words


def test_your_partners_cards_show_only_in_a_replay_of_all_hands():
    state = position("km25", "km25", "driving_ace", "km25")
    assert "Driving ace" not in str(Table(state).labels)
    everyone = Table(state, None, replay=True, all_views=[GAME.view(state, seat) for seat in range(4)])
    assert everyone.button_of("seat-0").endswith("Zoé holds 25 km, Léa holds Driving ace")


@pytest.mark.parametrize("target", ["Attack Léa and Tom", "seat-2"])
def test_an_attack_is_aimed_at_a_side(target):
    assert Table(six("accident")).tap("card-accident-0").tap(target).moved == [attack("accident", 2)]


@pytest.mark.parametrize(
    ("card", "cars", "note"),
    [
        ("km25", [car(100, rolling=False)], "You need a Green light to drive."),
        ("green_light", [car(hazards="flat_tire")], "Flat tire: you need Spare tire first."),
        ("spare_tire", [car(hazards="flat_tire")], "Cancels: Flat tire. Then you need a Green light."),
        ("spare_tire", [car(hazards="flat_tire", safeties="right_of_way")], "Cancels: Flat tire."),
        (
            "puncture_proof",
            [car(hazards="flat_tire")],
            "Protects from: Flat tire. 100 points. Then you need a Green light.",
        ),
        ("km100", [car(650)], "Too far: exactly 50 km to go."),
        (
            "accident",
            [car(), car(rolling=False), car(safeties="driving_ace")],
            "Blue tractor isn’t rolling. Green van has the safety.",
        ),
    ],
)
def test_a_card_says_what_it_does_or_why_it_cannot_be_played(card, cars, note):
    assert note in Table(six(card, cars=cars)).tap(f"card-{card}-0").words.split(" | ")


def test_both_partners_see_the_attack_and_each_answers_in_turn():
    state = position("km25", "accident", "km25", "km25", turn=1)
    state.race.hands[0] = position("driving_ace", "").race.hands[0]
    make(state, attack("accident", 0))
    waiting = Table(state, 0)
    assert "Max attacks you!" in waiting.words
    assert not {"Pass", "Coup fourré!"} & set(waiting.labels)
    assert Table(state, 2).tap("Pass").moved == [ACCEPT]
    make(state, ACCEPT)
    assert Table(state, 0).tap("Coup fourré!").moved == [COUP_FOURRE]


@pytest.mark.parametrize(("button", "move"), [("Finish", FINISH), ("Extend", EXTEND)])
def test_the_choice_at_700_is_one_tap(button, move):
    state = six("km100 km25", cars=[car(600)])
    make(state, play("km100"))
    assert Table(state).tap(button).moved == [move]
    assert button not in Table(state, 3).labels


@pytest.mark.parametrize(("seats", "language"), [(3, "fr"), (6, "en")])
def test_every_card_move_of_a_hand_is_two_taps_away(seats, language):
    offered = 0
    for state, _ in match(seats, seed=3, target_points=1):
        moves = GAME.legal_moves(state)
        if GAME.to_act(state) != 0 or ACCEPT in moves or EXTEND in moves or offered > 30:
            continue
        assert sorted(Table(state, language=language).every_move(state.race.hands[0]), key=repr) == sorted(
            moves, key=repr
        )
        offered += len(moves)
    assert offered > 30


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_show_the_whole_deck_and_every_row_of_the_score(language):
    drawer = board(language)
    page = Drawn(lambda: list(drawer.rules(358)), drawer.look)
    counts = [
        label.split(", ")[-1].split()[0] for label in page.labels if " dans " in label or " in " in label
    ]
    assert sum(map(int, counts)) == 106
    rows = [each.content.controls[1].value for each in page.controls if isinstance(each, ft.MergeSemantics)]
    assert rows == ["1", "100", "300", "300", "400", "300", "300", "200", "500"]


def test_the_options_form_sets_the_length_and_the_first_of_six_seats():
    drawer, changed = board(), []
    form = Drawn(lambda: drawer.options_form(Options(), 6, changed.append), drawer.look)
    form.tap("Points to win: One hand").tap("Who starts: Seat 6")
    assert changed == [Options(target_points=1), Options(first_seat=5)]
    assert [*map(drawer.options_summary, changed)] == [["A single hand"], ["To 5000 points", "Seat 6 starts"]]


def test_a_card_that_is_selected_when_an_attack_comes_leaves_the_answer_in_sight():
    state = position("flat_tire km25", "km50 km75", "km25", "km25")
    table = Table(state, 1).tap("card-km50-0")
    make(state, attack("flat_tire", 1))
    assert table.show(state, 1).tap("Pass").moved == [ACCEPT]
