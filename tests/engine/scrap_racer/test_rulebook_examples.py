"""The eleven worked examples of the expansion's rulebook, in its order."""

from tests.engine.scrap_racer.position import SOFTEN, STEP, STOP, TURN_IN, Driver, Position, take
from virage_engine.scrap_racer.events import BoostTaken, CardDrawn, Duelled, Moved
from virage_engine.scrap_racer.moves import DropScrap


def test_1_the_collector_lands_between_two_boosts_and_takes_both():
    race = Position(Driver(5, "collector"), boosts=[8, 10]).drive(4)
    assert race.at[0] == 9
    assert [event.space for event in race.seen(BoostTaken)] == [10, 8]
    assert len(race[0].boosts) == 2


def test_2_the_opportunist_rolls_a_double_5_draws_from_the_3_4_deck_and_takes_no_marker():
    race = Position(Driver(30, "opportunist")).next_card("crash_3_4", -1).roll(5, 5).play(SOFTEN)
    assert [event.deck for event in race.seen(CardDrawn)] == ["crash_3_4"]
    assert (race.at[0], race[0].markers) == (29, 0)


def test_3_a_drive_of_7_with_stop_5_ahead_moves_5():
    race = Position(3, construction=3).drive(3, 4)
    assert race.at[0] == 8
    assert race.seen(Moved)[0].halt == "stop"


def test_4_a_racer_joins_another_on_stop_and_the_one_already_there_wins_and_goes_to_the_worksite():
    race = Position(4, 0, Driver(8, held=True), construction=3).drive(6, then=[2, 5])
    assert race.at == [8, 0, 9]


def test_5_a_goal_card_leaves_a_racer_in_the_scrapyard_and_it_takes_that_spaces_token():
    race = Position(41, 35, 25, scrapyard=10).next_card("goal", 5, "last").drive(3)
    assert (race.at[2], race[2].scrap) == (30, (4,))


def test_6_next_turn_it_drops_a_4_where_it_stands_and_that_space_costs_everyone_4():
    race = Position(41, 25, 31, scrapyard=10).next_card("goal", 5, "last").drive(3)
    race.drive(3).play(DropScrap(4))
    assert race.tokens == {33: 4}
    race.drive(6)
    assert race.at == [44, 33, 34]


def test_7_a_racer_pays_for_one_token_removing_it_and_stops_before_a_second_with_one_step_lost():
    race = Position(1, tokens={2: 3, 4: 2}).drive(5)
    assert race.at[0] == 3
    assert race.tokens == {4: 2}


def test_8_a_duels_winner_steps_onto_a_token_and_removes_it():
    race = Position(1, 4, tokens={5: 4}).drive(3, then=[6, 1])
    assert race.at[:2] == [5, 4]
    assert race.tokens == {}


def test_9_the_sprinter_cant_take_its_extra_step_onto_a_token_worth_2():
    race = Position(Driver(1, "sprinter"), tokens={5: 2}).roll(3)
    assert race.refusal(STEP) == "no_ability_step"
    assert race.play(STOP).at[0] == 4
    assert race.tokens == {5: 2}


def test_10_a_racer_stops_on_the_pits_centre_beside_another_with_no_duel_and_picks_an_ability():
    race = Position(Driver(16, "collector"), "pit 3").drive(6, stop=TURN_IN).play(take("brawler"))
    assert race.at[:2] == ["pit 3", "pit 3"]
    assert race.seen(Duelled) == []
    assert race[0].abilities == ("collector", "brawler")


def test_11_a_racer_visits_the_pit_on_two_laps_and_has_three_abilities():
    race = Position(Driver(16, "opportunist")).next_card("goal", 1, "leader")

    def let_the_others_crawl():
        race.crash_into(-1).crash_into(-1)

    race.drive(5, stop=TURN_IN).play(take("brawler"))
    let_the_others_crawl()
    race.drive(6, 5, 4, 3, 2, 1)
    let_the_others_crawl()
    race.drive(6, 5, 4, 3, 2, stop=TURN_IN).play(take("tinkerer"))
    assert (race.view.racers[0].laps, race.at[0]) == (1, "pit 3")
    assert race[0].abilities == ("opportunist", "brawler", "tinkerer")
