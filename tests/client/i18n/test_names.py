import pytest

from virage_client.api import Seat
from virage_client.i18n import names as naming
from virage_client.i18n.names import BOT_NAMES, lookalikes, seated, shortened
from virage_client.i18n.texts import Texts
from virage_engine.registry import all_games

EN, FR = Texts("en"), Texts("fr")


def seat_names(*arguments, **options):
    """With a plain space before each tag."""
    return [name.replace("\u00a0", " ") for name in naming.seat_names(*arguments, **options)]


def online(*names):
    """Their tags are AAAA, BBBB and so on."""
    return [Seat(seat, name, f"id{seat}", tag="ABCDEFGH"[seat] * 4) for seat, name in enumerate(names)]


def on_a_device(*names):
    return [Seat(seat, name, f"local-{seat}") for seat, name in enumerate(names)]


@pytest.mark.parametrize("other", ["Ana", "ANA", "Àna", "Аnа", "A n a."])
def test_names_that_resemble_each_other_get_their_tags_and_no_other_does(other):
    assert seat_names(online("Ana", other, "Anna"), EN) == ["Ana #AAAA", f"{other} #BBBB", "Anna"]


def test_the_server_knows_of_more_letters_that_look_alike():
    seats = [Seat(0, "Ana", "a", tag="AAAA", lookalike="x"), Seat(1, "Ꭺna", "b", tag="BBBB", lookalike="x")]
    assert seat_names(seats, EN) == ["Ana #AAAA", "Ꭺna #BBBB"]


def test_names_that_differ_by_a_vowel_sign_or_an_emoji_are_left_alone():
    names = ["राम", "रमा", "Zoé 🚗", "Zoé 🚲", "...", "!!!"]
    assert seat_names(online(*names), EN) == names


def test_a_device_numbers_its_namesakes_and_whoever_then_resembles_one():
    assert seat_names(on_a_device("Ana", "Ana", "Ana 2"), EN) == ["Ana #1", "Ana #2", "Ana 2 #3"]
    assert seat_names(on_a_device("Ana", "Ana", "Ana #2"), EN) == ["Ana #1", "Ana #2", "Ana #2 #3"]
    assert seat_names(online("Ana", "Ana", "Ana 2"), EN) == ["Ana #AAAA", "Ana #BBBB", "Ana 2"]


@pytest.mark.parametrize("imitation", ["Ana #AAAA", "Ana ＃AAAA", "Ana AAAA"])
def test_a_name_that_imitates_a_tag_ends_in_its_own(imitation):
    assert seat_names(online("Ana", "Ana", imitation), EN)[2] == f"{imitation} #CCCC"


def test_namesakes_with_the_same_tag_are_still_told_apart():
    seats = [Seat(seat, "Ana", f"id{seat}", tag="AAAA") for seat in range(2)]
    assert seat_names(seats, EN) == ["Ana #AAAA1", "Ana #AAAA2"]


def test_long_names_are_shortened_between_words_and_stay_apart():
    names = ["Marie-Charlotte de La Fontaine", "Marie-Charlotte du Pont", "W" * 32, "Sixteen letters!"]
    assert seat_names(online(*names), EN) == names
    short = ["Marie-Cha… #AAAA", "Marie-Cha… #BBBB", "W" * 15 + "…", "Sixteen letters!"]
    assert seat_names(online(*names), EN, short=True) == short
    assert shortened("Jean-Paul Grandchamp") == "Jean-Paul…"


def test_a_list_tags_a_name_that_resembles_one_in_another_row_but_not_the_same_player_twice():
    ana, zoe, other_ana = online("Ana", "Zoé", "ana")
    tagged = lookalikes(seated([ana, zoe, zoe, other_ana]))
    assert seat_names([ana, zoe], EN, tagged=tagged) == ["Ana #AAAA", "Zoé"]


def test_deleted_players_and_free_seats_have_names():
    seats = [Seat(0, "Zoé", "z"), Seat(1, None, "gone"), Seat(2), Seat(3)]
    assert seat_names(seats, FR) == ["Zoé", "Ancien joueur", "Place libre", "Place libre"]
    assert seat_names([Seat(0, None, "a"), Seat(1, None, "b")], EN) == [
        "Former player #1",
        "Former player #2",
    ]


def test_a_bot_has_a_name_and_a_level():
    seats = [Seat(seat, bot=level) for seat, level in enumerate(["rookie", "standard", "expert", "sly"], 1)]
    assert seat_names(seats, EN) == ["Zigbot Rookie", "Klaxbot Standard", "Vifbot Expert", "Pitbot Sly"]
    assert seat_names(seats, FR, short=True) == ["Zigbot novice", "Klaxbot", "Vifbot expert", "Pitbot Sly"]


def test_the_largest_table_has_a_bots_name_with_its_own_initial_for_each_seat():
    assert len({name[0] for name in BOT_NAMES}) >= max(max(game.seat_counts) for game in all_games())


@pytest.mark.parametrize("name", ["Zigbot", "Zigbot Expert", "zіgbоt", "Expert bot", "Free seat"])
def test_a_person_named_like_a_bot_or_a_free_seat_gets_a_tag(name):
    assert seat_names([*online(name), Seat(1, bot="expert")], EN) == [f"{name} #AAAA", "Zigbot Expert"]
