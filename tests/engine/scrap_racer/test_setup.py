import pytest

from virage_engine.game import Setup, SetupError
from virage_engine.rng import seed_from
from virage_engine.scrap_racer.components import Section, TrackId
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.options import Options


def started(seed, seats=4, picks=(), **options):
    return GAME.view(GAME.start(Setup(seats, Options(**options), seed_from(seed), picks))[0], None)


@pytest.mark.parametrize("seats", range(2, 9))
def test_different_racers_start_on_the_grid_in_seat_order_from_a_random_seat(seats):
    views = [started(seed, seats) for seed in range(40)]
    for view in views:
        first = view.racers[0].seat
        assert len({racer.racer for racer in view.racers}) == len(view.racers) == (4 if seats == 2 else seats)
        assert [racer.seat for racer in view.racers] == [(first + n) % seats for n in range(len(view.racers))]
        assert {racer.lane for racer in view.racers} == {"grid"}
    assert {view.racers[0].seat for view in views} == set(range(seats))


def test_a_seat_cant_pick_more_racers_than_it_drives():
    with pytest.raises(SetupError, match="racers: each of the 3 seats drives 1"):
        started(0, 3, picks=[["drifter", "brawler"]])


def test_the_oval_is_the_rim_of_a_4_by_5_grid_with_a_boost_on_each_of_four_spaces():
    view = started(0, sections=())
    track = view.track
    assert "".join(space.shape[0] for space in track.spaces[::3]) == "sscsscssscsscs"
    assert [number for number, space in enumerate(track.spaces, 1) if space.boost] == [8, 10, 23, 35]
    assert (track.columns, track.rows, track.pit.fork, track.pit.rejoin, view.supply) == (4, 5, 18, 25, 20)


def test_the_other_layouts_have_more_curves_and_fit_the_same_grid():
    tracks = [started(0, track=name).track for name in TrackId]
    assert [sum(space.shape == "curve" for space in track.spaces) // 3 for track in tracks] == [4, 6, 8]
    assert {(track.columns, track.rows, track.pit.side) for track in tracks} == {(4, 5, "west")}


@pytest.mark.parametrize("name", TrackId)
def test_a_section_replaces_any_segment_of_its_shape_but_the_first_and_those_by_the_pit(name):
    shapes = [space.shape for space in started(0, track=name).track.spaces[::3]]
    laid = {section: set() for section in Section}
    for seed in range(80):
        track = started(seed, track=name).track
        sites = {segment.section: index for index, segment in enumerate(track.segments)}
        for section in Section:
            laid[section].add(sites[section])
            assert not any(space.boost for space in track.spaces[3 * sites[section] :][:3])
    curves = {index for index, shape in enumerate(shapes) if shape == "curve"}
    assert laid == {"construction": curves, "scrapyard": curves, "mud": set(range(14)) - curves - {0, 6, 7}}


def test_only_the_sections_asked_for_are_laid_and_each_once():
    track = started(0, sections=(Section.MUD, Section.MUD)).track
    assert [space.kind for space in track.spaces if space.kind != "plain"] == ["mud1", "mud2", "mud3"]
    assert track.piles == []
