from dataclasses import replace

import pytest

from tests.support.devices import bare_device
from virage_client.api import ApiError, Client
from virage_client.connection import OfflineMatches, connect
from virage_client.features.lobby.match_form import CLOCKS, MatchForm
from virage_client.features.lobby.seating import toggled
from virage_client.i18n.texts import Texts
from virage_engine.registry import GAME_IDS, get_game

EN = Texts("en")


@pytest.mark.parametrize("game", GAME_IDS)
def test_a_plan_of_any_size_can_be_played(game):
    rules, saves = get_game(game), OfflineMatches(bare_device().storage)
    for seats in rules.seat_counts:
        plan = MatchForm.of(game, online=False).with_seats(seats).with_rival(0, kind="rookie")
        match_id = saves.create(plan.request(), ["Zoé", *plan.guest_names({}, EN)])
        assert [seat.bot for seat in saves.load(match_id).seats] == [None, "rookie", *[None] * (seats - 2)]


def bot_then_friend(*, online):
    plan = MatchForm.of("mille-bornes", online=online).with_seats(3).with_rival(0, "expert")
    return replace(plan, options=replace(plan.options, first_seat=2))


async def test_on_the_device_seats_are_as_the_form_shows_them_and_stay_so_in_a_rematch():
    device, plan = bare_device(), bot_then_friend(online=False)
    saves = OfflineMatches(device.storage)
    first = saves.create(plan.request(), ["Zoé", *plan.guest_names({1: "Léo"}, EN)])
    for save in map(saves.load, (first, await connect(device, first).rematch())):
        assert [seat.name or seat.bot for seat in save.seats] == ["Zoé", "expert", "Léo"]
        assert save.to_act == 2


async def test_online_seats_are_as_the_form_shows_them(server):
    async with Client(server.url) as zoe, Client(server.url) as leo:
        await zoe.sign_up("Zoé")
        await leo.sign_up("Léo")
        table = await zoe.create_match(bot_then_friend(online=True).request())
        match = await leo.join(table.id, table.invite_code)
    assert [seat.name or seat.bot for seat in match.seats] == ["Zoé", "expert", "Léo"]
    assert match.to_act == match.you == 2


@pytest.mark.parametrize("bot_seats", [[], [0], [3], [1, 2]])
def test_on_the_device_a_bot_needs_a_seat_that_is_not_the_hosts(bot_seats):
    new = replace(bot_then_friend(online=False).request(), bot_seats=bot_seats)
    with pytest.raises(ApiError, match="bot_seats"):
        OfflineMatches(bare_device().storage).create(new, ["Zoé", "Léo"])


def test_a_new_seat_is_like_the_last():
    plan = MatchForm.of("mille-bornes", online=True).with_rival(0, kind="expert").with_seats(4)
    assert plan.request().bots == ["expert"] * 3


def test_removing_the_seat_that_starts_resets_that_option_alone():
    plan = MatchForm.of("mille-bornes", online=True).with_seats(4)
    plan = replace(plan, options=replace(plan.options, first_seat=3, play_out=True)).with_seats(3)
    assert (plan.options.first_seat, plan.options.play_out) == (None, True)


def test_a_third_seat_leaves_each_player_one_racer():
    plan = replace(MatchForm.of("scrap-racer", online=True), picks=("brawler", "drifter"))
    assert plan.with_seats(3).picks == ("brawler",)


def test_a_guest_with_no_name_goes_by_the_label_of_their_field():
    plan = MatchForm.of("mille-bornes", online=False).with_seats(4)
    plan = plan.with_rival(0, kind="rookie")
    assert plan.guest_names({0: "Unused", 1: " Léo "}, EN) == ["Léo", "Player 4"]


def test_the_clocks_on_offer_run_from_seconds_to_days():
    assert [EN.duration(seconds).replace("\u00a0", " ") for seconds in (CLOCKS[1], CLOCKS[-1])] == [
        "15 s",
        "3 days",
    ]


def test_one_piece_too_many_replaces_the_earliest_and_a_second_tap_unpicks():
    assert toggled(("a", "b"), "c", most=2) == ("b", "c")
    assert toggled(("a", "b"), "a", most=2) == ("b",)
