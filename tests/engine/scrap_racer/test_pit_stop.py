import json

from tests.engine.scrap_racer.position import (
    PASS,
    ROLL,
    STEP,
    STOP,
    TURN_IN,
    TURN_IN_AND_STEP,
    Driver,
    Position,
    bonus,
    take,
)
from virage_engine.codec import dump, load
from virage_engine.rng import Rng
from virage_engine.scrap_racer.components import Ability
from virage_engine.scrap_racer.events import Duelled, Moved
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.state import Race


def ends(race):
    return [(stop.end.lane, stop.end.space) for stop in race.view.stops]


def test_the_detour_is_offered_only_when_the_dice_pass_the_fork():
    assert Position(14).roll(4).refusal(TURN_IN) == "pit_out_of_reach"
    assert ends(Position(14).roll(5)) == [("track", 19), ("pit", 1)]
    assert ends(Position(18).roll(2)) == [("track", 20), ("pit", 2)]
    assert ends(Position(19).roll(2)) == [("track", 21)]


def test_without_the_pit_stop_there_is_no_detour():
    race = Position(14, pit=False).roll(6)
    assert (race.moves, race.view.track.pit) == ([ROLL, STOP], None)


def test_an_ability_step_a_card_and_a_duel_keep_to_the_main_track():
    assert ends(Position(Driver(14, "drifter")).roll(4)) == [("track", 18), ("track", 20)]
    assert Position(17).crash_into(4).at[0] == 21
    assert Position(Driver(14, hand="nitro")).play(bonus("nitro")).at[0] == 21
    assert Position(16, 18).drive(2, then=[6, 1]).at[0] == 19


def test_the_outer_spaces_are_neither_straight_nor_curve():
    race = Position(Driver(17, "sprinter", also="drifter")).roll(2)
    assert race.moves == [ROLL, STOP, STEP, TURN_IN]


def test_a_daredevils_step_goes_on_along_the_detour_to_the_centre():
    race = Position(Driver(14, "daredevil")).drive(1, 2, 3, stop=TURN_IN_AND_STEP)
    assert (race.at[0], race.view.phase) == ("pit 3", "pit")


def test_the_centre_ends_a_drive_with_no_ability_step():
    race = Position(Driver(17, "daredevil")).roll(4, 5, 6)
    assert race.refusal(TURN_IN_AND_STEP) == "no_ability_step"
    assert race.play(TURN_IN).at[0] == "pit 3"


def test_a_racer_halted_on_the_fork_by_a_token_on_pit_space_1_has_no_ability_step():
    race = Position(Driver(16, "drifter"), tokens={"pit 1": 4}).roll(3)
    assert race.refusal(TURN_IN_AND_STEP) == "no_ability_step"
    assert race.play(TURN_IN).movements == [(0, "dice", 18)]


def test_dice_that_end_on_the_fork_keep_their_ability_step_whatever_lies_in_the_detour():
    assert Position(Driver(16, "drifter"), tokens={"pit 1": 4}).drive(2, stop=STEP).at[0] == 20


def test_any_tile_that_is_left_may_be_taken_but_the_racers_own():
    race = Position(Driver("pit 2", "drifter"), Driver("pit 1", "brawler")).drive(1)
    assert len(race.moves) == 8
    assert (race.refusal(take("drifter")), race.refusal(ROLL)) == ("own_ability", "choosing_ability")
    race.play(take("sprinter")).drive(2)
    assert race.refusal(take("sprinter")) == "tile_gone"
    assert take("drifter") in race.moves


def test_a_visit_gives_one_tile_or_none():
    race = Position("pit 2").drive(1).play(PASS)
    assert (race[0].abilities, race.view.active_racer, len(race.view.track.pit.tiles)) == ((), 1, 8)
    assert race.refusal(take("brawler")) == "not_at_pit"


def test_nobody_is_asked_when_no_tile_is_left_for_them():
    race = Position(Driver("pit 2", "drifter"))
    race.race.board.tiles = (Ability.DRIFTER,)
    assert race.drive(1).view.active_racer == 1


def test_a_tile_works_at_once():
    race = Position(Driver("pit 2", "drifter", markers=2)).drive(1).play(take("tinkerer"))
    assert (race[0].markers, len(race[0].hand)) == (0, 1)


def test_nitro_into_the_centre_gives_a_tile_and_ends_the_rolling():
    race = Position(Driver("pit 1", "drifter", hand="nitro")).play(bonus("nitro"), take("brawler"))
    assert race.view.active_racer == 1


def test_the_way_out_is_two_outer_spaces_and_then_space_25():
    race = Position("pit 3").drive(3)
    assert [(place.lane, place.space) for place in race.seen(Moved)[0].path] == [
        ("pit", 4),
        ("pit", 5),
        ("track", 25),
    ]
    assert race.at[0] == 25


def test_backwards_the_centre_stops_a_racer_and_gives_no_tile():
    race = Position("pit 5").crash_into(-5)
    assert (race.at[0], race[0].distance, race.view.active_racer) == ("pit 3", 21, 1)


def test_backwards_a_racer_leaves_by_the_fork_and_none_enters_by_the_exit():
    assert Position("pit 3").crash_into(-4).at[0] == 17
    assert Position(26).crash_into(-4).at[0] == 22


def test_racers_duel_on_the_outer_spaces_and_not_across_the_lanes():
    assert Position(17, "pit 1").drive(2, stop=TURN_IN, then=[6, 1]).at[:2] == ["pit 2", "pit 1"]
    assert Position(17, "pit 1").drive(2).seen(Duelled) == []


def test_the_detour_counts_as_five_of_the_six_spaces_and_behind_the_main_track():
    race = Position("pit 4", 23, 22, "pit 3", 21, "pit 1")
    assert [racer.place for racer in race.view.racers] == [2, 1, 3, 5, 4, 6]


def test_on_the_centre_the_first_to_arrive_is_ahead():
    race = Position("pit 2", "pit 3").drive(1)
    assert [racer.place for racer in race.view.racers[:2]] == [2, 1]


def test_a_duel_can_hand_the_choice_to_another_player():
    race = Position(17, 0, Driver("pit 2", "drifter")).drive(3, stop=TURN_IN, then=[1, 6])
    assert (GAME.to_act(race.race), race.view.active_racer, race.view.deciding_racer) == (2, 0, 2)
    assert race.play(take("brawler")).view.active_racer == 1


def test_a_card_waits_in_the_stored_state_for_a_choice_on_another_players_turn_and_then_goes_on():
    race = Position(30, 10, Driver("pit 2", "drifter"), 5).crash_into(1, "others")
    assert (GAME.to_act(race.race), race.at) == (2, [30, 10, "pit 3", 5])
    assert [task.racer for task in race.view.waiting] == [1, 3]

    race.race.rng = Rng(race.race.rng.seed)
    stored = load(Race, json.loads(json.dumps(dump(race.race))))
    GAME.apply(stored, take("brawler"))
    assert [racer.distance for racer in stored.racers] == [30, 11, 21, 6]
    assert (stored.turn.racer, stored.agenda) == (1, [])


def test_after_anothers_choice_the_active_racer_still_rolls():
    race = Position(Driver(40, hand="nitro"), 30, Driver("pit 1", "drifter")).next_card("goal", 3, "last")
    race.play(bonus("nitro"), take("brawler"))
    assert (GAME.to_act(race.race), race.moves) == (0, [ROLL])
