from itertools import combinations, pairwise
from math import dist

import pytest

from virage_client.api.history_models import RatingPoint
from virage_client.features.history.chart_data import ChartData, Mark, rarest_marks
from virage_client.features.history.chart_key import KEY_HEIGHT
from virage_client.features.history.player_screen import rating_line, rating_plot
from virage_client.features.history.plot import Line, Plot, corners, spread_labels
from virage_client.features.history.replay_controls import AROUND_CHART, LINE, caption_font
from virage_client.features.history.replay_screen import split_screen
from virage_client.features.history.timeline import end_places, mark_sizes, plot_of, snap_frames
from virage_client.ui.theme import BAR_HEIGHT, TOUCH_SIZE

PLOT = Plot(370, 80, count=200)


def test_a_tap_lands_on_the_move_under_it_and_never_outside_the_match():
    assert [PLOT.index_at(PLOT.x(index)) for index in range(200)] == list(range(200))
    assert (PLOT.index_at(-50), PLOT.index_at(999)) == (0, 199)


def test_a_tap_near_a_mark_lands_on_the_mark():
    assert [PLOT.index_at(PLOT.x(index), [50, 57]) for index in (47, 55, 70)] == [50, 57, 70]


def test_a_match_with_no_move_has_one_point():
    assert Plot(370, 80, count=1).index_at(200) == 0


@pytest.mark.parametrize("wanted", [[8, 8, 8], [72, 72, 72, 72], [40, 8, 72], [40] * 8])
def test_the_ends_of_lines_are_labelled_in_order_apart_and_inside(wanted):
    heights = spread_labels(wanted, 16, 80)
    by_rank = [height for _, height in sorted(zip(wanted, heights, strict=True))]
    assert all(below - above >= min(16, 64 / (len(wanted) - 1)) - 1e-9 for above, below in pairwise(by_rank))
    assert 8 - 1e-9 <= min(heights) <= max(heights) <= 72 + 1e-9


@pytest.mark.parametrize("height", [58, 79, 130])
@pytest.mark.parametrize("seats", range(2, 9))
def test_the_pieces_at_the_end_of_a_dead_heat_all_show_their_faces(seats, height):
    chart_data = ChartData("", [Line([0, 1], "")] * seats, [], [""] * seats)
    plot = plot_of(chart_data, 340, height)
    places = end_places(chart_data, plot)
    assert all(dist(a, b) >= 12 for a, b in combinations(places, 2))
    assert all(plot.x(1) < x <= plot.width - 9 for x, _ in places)


def test_lines_that_end_level_are_labelled_in_the_order_of_the_result():
    chart_data = ChartData("", [Line([0, 1], "")] * 3, [], [""] * 3, places=[3, 1, 2])
    third, first, second = (y for _, y in end_places(chart_data, plot_of(chart_data, 340, 80)))
    assert first < second < third


def test_a_long_caption_is_set_smaller_on_one_more_line_of_the_same_room():
    assert caption_font("Zoé rolls a 4.", 340, 2) == (13.5, 2)
    size, lines = caption_font("Zoé beats Max in a duel. " * 6, 340, 2)
    assert (lines, lines * size * 1.2 <= TOUCH_SIZE) == (3, True)


def test_on_a_crowded_chart_the_watched_seats_marks_stand_out_and_draw_the_taps():
    marks = [Mark(frame, 0, "", frame % 8) for frame in range(80)]
    assert snap_frames(marks, 3) == list(range(3, 80, 8))
    assert max(mark_sizes(marks, 3)) >= 2 * min(mark_sizes(marks, 3))
    assert snap_frames(marks, "all") == list(range(80))
    assert snap_frames(marks[:10], 3) == list(range(10))


@pytest.mark.parametrize(
    ("highest", "top"),
    [(0, 1), (0.7, 0.7), (7, 8), (1600, 1600), (2200, 3000), (5175, 6000), (10_450, 11_000)],
)
def test_a_scale_of_points_has_a_round_top_and_middle(highest, top):
    assert ChartData("", [Line([0, highest], "")], [], [""]).high == top


def test_a_line_is_drawn_through_its_corners_only():
    assert corners([0, 0, 0, 5, 5, 5, 5, 9]) == [(0, 0), (2, 0), (3, 5), (6, 5), (7, 9)]
    assert corners([3]) == [(0, 3)]


@pytest.mark.parametrize(("common", "rare", "left"), [(10, 4, 14), (60, 4, 4), (60, 30, 0)])
def test_over_many_rounds_the_commonest_marks_give_way(common, rare, left):
    marks = [Mark(0, 0, "common", 0)] * common + [Mark(0, 0, "rare", 0)] * rare
    assert rarest_marks(marks) == marks[len(marks) - left :]


def test_a_rating_chart_starts_before_the_first_match():
    newest_first = [RatingPoint("", 1030, -20, None), RatingPoint("", 1050, 50, None)]
    assert rating_line(newest_first) == [1000, 1050, 1030]


@pytest.mark.parametrize("ratings", [[1000, 1000], [987, 1321], [-15, 40]])
def test_a_rating_chart_holds_every_rating(ratings):
    plot = rating_plot(ratings, 330)
    assert all(0 < plot.y(rating) < plot.height for rating in ratings)


@pytest.mark.parametrize("size", [(390, 788), (360, 584), (844, 334), (640, 304), (568, 264), (1600, 900)])
def test_a_replay_leaves_room_for_its_buttons_and_its_chart(size):
    room = split_screen(*size)
    assert room.controls_width >= (6 if room.beside else 7) * TOUCH_SIZE
    assert room.chart_height >= TOUCH_SIZE
    assert room.board_width + room.controls_width * room.beside <= size[0]
    deck_height = (
        AROUND_CHART + LINE * (room.caption_lines - 2) + KEY_HEIGHT * room.beside + room.chart_height
    )
    assert deck_height + room.board_height * (not room.beside) <= size[1]


def test_a_small_phone_on_its_side_gives_the_board_its_whole_height_and_an_upright_phones_width():
    room = split_screen(640, 360 - BAR_HEIGHT)
    assert (room.board_width, room.board_height) == (360, 360)
