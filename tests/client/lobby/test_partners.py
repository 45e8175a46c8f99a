import pytest

from tests.support.devices import bare_device
from virage_client.api import ApiError, NewMatch, Seat
from virage_client.connection import OfflineMatches
from virage_client.features.lobby.match_form import MatchForm
from virage_client.features.lobby.partners import partner_choices, seats_to_move_to
from virage_client.features.lobby.presence import reserved_seats
from virage_client.i18n.texts import Texts
from virage_client.i18n.wording import error_text

CLASSIC = "mille-bornes-classic"
EN = Texts("en")


def table(names, teams=2):
    """A dash is an empty seat."""
    people = [None if name == "-" else name for name in names.split()]
    return [Seat(seat, name, name, team=seat % teams) for seat, name in enumerate(people)]


@pytest.mark.parametrize(
    ("seats", "choices"),
    [
        (table("Zoé - - -"), {1: "Whoever joins later", 2: "Zoé"}),
        (table("Zoé - - - - -", 3), {1: "Whoever joins later", 3: "Zoé"}),
        (table("Zoé Léo - -"), {2: "Zoé", 3: "Léo"}),
        (table("Zoé - Léo -"), {1: "Whoever joins later"}),
        (table("Zoé Léo Sam -"), {3: "Léo"}),
        (table("Zoé - -", 3), {}),
    ],
)
def test_a_guest_is_offered_each_partner_once(seats, choices):
    assert partner_choices(seats, EN) == choices


def test_a_player_is_offered_the_empty_seats_of_other_teams():
    assert seats_to_move_to(table("Zoé Léo - - - -", 3), you=0) == {2, 4, 5}
    assert seats_to_move_to(table("Zoé - -", 3), you=0) == set()


def test_a_rematch_shows_each_awaited_player_in_their_old_seat_though_another_has_declined():
    earlier = table("Zoé Léo Sam Inès")
    kept = reserved_seats(table("Zoé - - -"), ["Zoé", "Léo", "Sam", "Inès"], {"Léo"}, earlier)
    assert kept == {2: "Sam", 3: "Inès"}


def test_the_form_says_who_plays_with_whom():
    form = MatchForm.of(CLASSIC, online=False)
    assert form.with_seats(3).seat_label(2, EN) == "Player 3"
    assert [form.with_seats(6).seat_label(seat, EN) for seat in (1, 3, 5)] == [
        "Player 2, with player 5",
        "Player 4, your partner",
        "Player 6, with player 3",
    ]


def test_five_seats_are_refused_on_the_device_with_the_reason():
    with pytest.raises(ApiError, match=r"2, 3, 4 or 6\. .* without a partner"):
        OfflineMatches(bare_device().storage).create(NewMatch(CLASSIC, 5, bots=["rookie"] * 4), ["Zoé"])


def test_a_taken_seat_is_not_worded_as_a_taken_piece():
    assert "that seat" in error_text(ApiError(409, "taken", "", "seat"), EN)
    assert "that piece" in error_text(ApiError(409, "taken", ""), EN)
