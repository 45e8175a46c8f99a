from tests.engine.scrap_racer.position import Driver, Position, bonus
from virage_engine.game import Result, Setup
from virage_engine.rng import seed_from
from virage_engine.scrap_racer.game import GAME
from virage_engine.scrap_racer.options import Options


def test_each_player_drives_two_racers_turn_about():
    race, _ = GAME.start(Setup(2, Options(), seed_from(1), picks=[["drifter", "brawler"], ["collector"]]))
    assert [racer.seat for racer in race.racers] in ([0, 1, 0, 1], [1, 0, 1, 0])
    assert GAME.picks(race)[0] == ["drifter", "brawler"]
    assert GAME.picks(race)[1][0] == "collector"


def test_a_card_belongs_to_the_racer_and_not_to_its_team_mate():
    race = Position(Driver(hand="turbo"), 0, Driver(hand="nitro"), 0, teams=True)
    assert (race.view.hand, race.view.hand_owners) == (["turbo", "nitro"], [0, 2])
    assert race.refusal(bonus("nitro")) == "not_in_hand"


def test_team_mates_duel():
    assert Position(1, 0, 4, 0, teams=True).drive(3, then=[1, 2]).at == [4, 0, 5, 0]


def test_a_harpoon_spares_a_team_mate():
    race = Position(Driver(1, hand="harpoon"), 10, 30, 20, teams=True).play(bonus("harpoon"))
    assert race.at == [1, 10, 30, 15]


def test_one_who_alone_has_a_racer_home_wins_whatever_the_second_racers():
    race = Position(130, 125, 10, 120, teams=True, turn=3).drive(1)
    assert GAME.result(race.race) == Result([0], [1, 2], "only_one_home")


def test_when_both_have_one_home_the_better_second_racer_decides():
    race = Position(135, 100, 99, 125, teams=True, turn=3).drive(2)
    assert GAME.result(race.race) == Result([1], [2, 1], "second_racer")
