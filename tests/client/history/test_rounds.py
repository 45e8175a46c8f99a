"""What a replay makes of a match of several hands, played by partners for points."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.api.played import CLASSIC
from tests.client.history.played import several_hands
from tests.client.history.test_replay import EN, fetch, model_of
from tests.support.api import Api, everyone_moves, ok, seat_players
from virage_client.api import wire
from virage_client.api.history_models import FinishedMatch, Replay
from virage_client.features.history.chart_key import key_entries, spoken_key
from virage_client.features.history.details import check
from virage_client.features.history.rounds import Round, round_after, round_at, round_before, rounds_of
from virage_client.features.history.wording import finishing_order


@pytest.fixture(scope="module")
def model(server):
    return model_of(*fetch(server, several_hands(Api.at(server.url).new_player())))


def rounds(*numbers):
    return rounds_of([SimpleNamespace(round=number) for number in numbers])


def scored(model):
    """Each `hand_scored` event, by its frame."""
    frames = range(len(model.replay.items))
    return {at: event for at in frames for event in model.replay.events(at) if event.type == "hand_scored"}


def test_the_move_that_deals_a_round_belongs_to_the_one_that_it_ends():
    assert rounds(1, 1, 2, 2, 2, 3, 3) == [Round(1, 0, 2), Round(2, 3, 5), Round(3, 6, 6)]


def test_a_round_in_which_nobody_moved_is_left_out_unless_it_is_the_first():
    assert rounds(1, 1, 2) == [Round(1, 0, 2)]
    assert rounds(1) == [Round(1, 0, 0)]
    assert rounds(None, None) == []


@pytest.mark.parametrize(
    ("index", "before", "within", "after"),
    [(0, None, 1, 2), (2, 1, 1, 2), (3, 1, 2, 3), (4, 2, 2, 3), (7, 3, 3, None)],
)
def test_skipping_goes_to_the_nearest_start_of_a_round(index, before, within, after):
    three = rounds(1, 1, 2, 2, 2, 3, 3, 3)
    found = [find(three, index) for find in (round_before, round_at, round_after)]
    assert [each and each.number for each in found] == [before, within, after]


def test_each_hand_ends_on_the_frame_that_scores_it_and_has_those_points(model):
    assert len(model.rounds) > 1
    assert [(each.last, each.number, model.points_in(each)) for each in model.rounds] == [
        (at, event.hand_number, [side.points for side in event.sides]) for at, event in scored(model).items()
    ]
    end_of_first = model.rounds[0].last
    assert [model.round_name(end_of_first), model.round_name(end_of_first + 1)] == ["Hand 1", "Hand 2"]


def test_the_chart_has_a_line_of_points_for_each_side_named_by_its_partners(model):
    chart_data, names = model.race(), model.names
    assert (chart_data.name, chart_data.rounds) == ("The score", model.rounds)
    for at, event in scored(model).items():
        ours, theirs = (side.total for side in event.sides)
        assert [line.values[at] for line in chart_data.lines] == [ours, theirs]
        assert spoken_key(model, key_entries(chart_data, at)) == (
            f"{names[0]} and {names[2]} {ours}, {names[1]} and {names[3]} {theirs}"
        )
    assert "attack" not in model.marked_kinds(chart_data) or len(chart_data.marks) <= 16


def test_the_device_says_how_many_deals_it_checked(model):
    holds, words = check(model.record, EN)
    assert (holds, f"all {len(model.rounds)} deals and {model.rounds[-1].last} moves" in words) == (
        True,
        True,
    )


def test_frames_from_a_server_that_has_neither_rounds_nor_scores_still_make_a_chart(server, model):
    answer = ok(Api.at(server.url).get(f"/history/{model.record.id}/frames"))
    for frame in answer["items"]:
        del frame["round"], frame["scores"]
    older = replace(model, replay=wire.read(Replay, answer))
    assert (older.rounds, older.round_name(5), older.race().name, older.race().high) == (
        [],
        "",
        "The race",
        1,
    )


def test_a_row_gives_each_side_a_line_and_no_points_to_those_who_resigned(server):
    players, match = seat_players(Api.at(server.url), 4, CLASSIC)
    everyone_moves(players, match)
    for seat in (0, 1, 3):
        players[seat].act(match, "resign")
    (row,) = wire.read_page(FinishedMatch, ok(players[0].get("/history", player="me"))).items
    assert finishing_order(row, EN, short=True).replace("\u00a0", " ").splitlines() == [
        "1st Player 2 (0 points)",
        "2nd Player 1 and Player 3 (Resigned)",
        "2nd Player 0 (Resigned)",
    ]
