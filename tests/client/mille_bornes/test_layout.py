import math
import re
from itertools import combinations, pairwise, product
from xml.etree import ElementTree

import pytest

from virage_client.boards.mille_bornes_classic.board_view import ROOM
from virage_client.boards.mille_bornes_common.art.cards import BACK, face, small_face
from virage_client.boards.mille_bornes_common.art.circuit import circuit
from virage_client.boards.mille_bornes_common.art.vehicles import Vehicle, pawn
from virage_client.boards.mille_bornes_common.circuit_geometry import SPACES, fit_circuit, pawn_spots
from virage_client.boards.mille_bornes_common.layout import (
    CAPTION,
    PILE_WIDTH,
    Box,
    LayoutNeeds,
    Room,
    fan,
    lay_out,
)
from virage_client.boards.registry import game_ids, get_cover
from virage_client.boards.text_size import text_width
from virage_client.features.history.replay_screen import split_screen
from virage_client.ui.theme import BAR_HEIGHT, TOUCH_SIZE
from virage_engine.mille_bornes.cards import Card

SCREENS = [(390, 844), (360, 640), (430, 932), (844, 390), (768, 1024), (1200, 800)]
SMALL_BOARDS = [(360, 410), (514, 334), (320, 512), (640, 304)]
SLACK = 0.01
every_table = pytest.mark.parametrize(
    ("seats", "room"), [(2, Room()), (3, Room()), (4, Room()), (2, ROOM), (3, ROOM)]
)


def piles_in(table):
    """Relative to the circuit."""
    return [pile._replace(x=pile.x - table.circuit.x, y=pile.y - table.circuit.y) for pile in table.piles]


def overlap(one, other):
    return all(
        min(one[axis] + one[axis + 2], other[axis] + other[axis + 2]) - max(one[axis], other[axis]) > SLACK
        for axis in (0, 1)
    )


def tiles(boxes, width, height):
    """Whether the boxes all fit, and none covers another."""
    fit = all(
        -SLACK <= b.x <= b.x + b.width <= width + SLACK and -SLACK <= b.y <= b.y + b.height <= height + SLACK
        for b in boxes
    )
    return fit and not any(overlap(*pair) for pair in combinations(boxes, 2))


@every_table
@pytest.mark.parametrize(
    "size", [*((width, height - BAR_HEIGHT) for width, height in SCREENS), *SMALL_BOARDS]
)
def test_the_table_fits_with_nothing_covered(size, seats, room):
    for needs in [(1, True, False), (1, False, False), (None, False, False), (None, False, True)]:
        table = lay_out(*size, LayoutNeeds(seats, *needs, room))
        seat_layout, seat = table.seat_layout, table.seats[0]
        assert (table.width * table.zoom, table.height * table.zoom) == pytest.approx(size)
        assert tiles(
            [*table.seats, table.circuit, *filter(None, [table.bar, table.hand])], table.width, table.height
        )
        assert tiles(
            [
                seat_layout.pawn,
                seat_layout.words,
                seat_layout.battle,
                seat_layout.limit,
                seat_layout.piles,
                seat_layout.safeties,
            ],
            seat.width,
            seat.height,
        )
        assert tiles(piles_in(table), table.circuit.width, table.circuit.height)
        assert seat_layout.words.width >= 64, "room for 1000 km"
        assert seat_layout.safeties.width >= seat_layout.safeties.height, "room for a sideways card"


def pawns_on(circuit, distances):
    loop = fit_circuit(circuit.width, circuit.height)
    size = loop.pawn
    return [Box(spot.x - size / 2, spot.y - size / 2, size, size) for spot in pawn_spots(loop, distances)]


@every_table
@pytest.mark.parametrize(
    "size", [*((width, height - BAR_HEIGHT) for width, height in SCREENS), *SMALL_BOARDS]
)
def test_no_crowd_of_pawns_covers_the_name_of_a_pile(size, seats, room):
    table = lay_out(*size, LayoutNeeds(seats, 0, size[1] != 410, False, room))
    circuit = table.circuit
    for pile, name in zip(piles_in(table), ["Sabot", "Défausse", "Memo", "Score"][: room.piles], strict=True):
        width = text_width(name, 12)
        caption = Box(pile.centre[0] - width / 2, pile.y + pile.height + 4, width, 11)
        for distance, crowd in product(range(0, 1000, 25), range(1, seats + 1)):
            assert not any(overlap(caption, box) for box in pawns_on(circuit, [distance] * crowd)), (
                name,
                distance,
            )


@pytest.mark.parametrize("size", [(1200, 744), (768, 968), (390, 788), *SMALL_BOARDS])
def test_four_pawns_abreast_stay_on_the_circuit_all_the_way_round(size):
    circuit = lay_out(*size, LayoutNeeds(4, None, False, False)).circuit
    for distance in range(0, 1001, 25):
        assert all(tiles([box], circuit.width, circuit.height) for box in pawns_on(circuit, [distance] * 4))


@every_table
@pytest.mark.parametrize("viewer", [0, None])
def test_a_replay_on_a_small_phone_keeps_its_targets_a_finger_wide(seats, room, viewer):
    split = split_screen(360, 640 - BAR_HEIGHT)
    table = lay_out(
        split.board_width, split.board_height, LayoutNeeds(seats, viewer, False, viewer is None, room)
    )
    sizes = [PILE_WIDTH, table.seats[0].height, table.piles[0].height + CAPTION]
    if table.hand:
        sizes += [after.x - before.x for before, after in pairwise(fan(table.hand, 7, None))]
    assert min(sizes) * table.zoom >= TOUCH_SIZE - SLACK


@every_table
@pytest.mark.parametrize(("width", "height"), SCREENS)
def test_every_card_and_player_is_a_finger_wide(width, height, seats, room):
    table = lay_out(width, height - BAR_HEIGHT, LayoutNeeds(seats, 0, True, False, room))
    sizes = [seat.height for seat in table.seats] + [pile.height for pile in table.piles]
    for chosen in [None, *range(7)]:
        cards = fan(table.hand, 7, chosen)
        sizes += [after.x - before.x for before, after in pairwise(cards)]
        assert -SLACK <= cards[0].x <= cards[-1].x + cards[-1].width <= table.hand.width + SLACK
    assert min(sizes) * table.zoom >= TOUCH_SIZE - SLACK


def test_the_chosen_card_is_shown_whole():
    cards = fan(Box(0, 0, 378, 115), 7, 2)
    assert (overlap(cards[2], cards[3]), overlap(cards[3], cards[4])) == (False, True)


def test_opponents_sit_in_the_order_of_play_with_the_viewer_by_the_hand():
    seats = lay_out(390, 788, LayoutNeeds(4, 2, True, False)).seats
    assert sorted(range(4), key=lambda seat: seats[seat].y) == [3, 0, 1, 2]


@pytest.mark.parametrize("size", [(378, 310), (348, 180), (700, 450)])
def test_the_circuit_is_a_lap_of_forty_even_spaces(size):
    loop = fit_circuit(*size)
    steps = [math.dist(loop.at(space)[:2], loop.at(space + 1)[:2]) for space in range(SPACES)]
    assert (len(steps), loop.at(SPACES)) == (40, loop.at(0))
    assert min(steps) > 0.95 * max(steps)


def test_pawns_on_one_space_do_not_hide_each_other():
    loop = fit_circuit(378, 310)
    spots = pawn_spots(loop, [0, 0, 1000, 0])
    assert min(math.dist(one[:2], other[:2]) for one, other in combinations(spots, 2)) > 0.7 * loop.road


def test_cards_and_pawns_differ_with_their_colours_taken_out():
    pictures = [*map(face, Card), *map(small_face, Card), BACK, *map(pawn, Vehicle)]
    assert len({re.sub(r"#\w+", "", picture) for picture in pictures}) == len(pictures) == 43


def test_every_picture_is_well_formed():
    for picture in [
        *map(face, Card),
        BACK,
        *map(pawn, Vehicle),
        *(get_cover(game).picture for game in game_ids()),
        circuit(378, 310, True, 700),
    ]:
        assert ElementTree.fromstring(picture).tag.endswith("svg")
