from dataclasses import replace

import pytest

from tests.client.table.test_playback import START
from virage_client.api import Seat
from virage_client.features.lobby.presence import reserved_seats
from virage_client.features.table.commentary import headline
from virage_client.i18n.texts import Texts
from virage_client.ui.widgets.text import sentences

ZOE, LEO, BOT = Seat(0, "Zoé", "z"), Seat(1, "Léo", "l"), Seat(1, bot="rookie")


@pytest.mark.parametrize(
    ("seats", "words"),
    [
        ([ZOE, LEO], "Léo is playing"),
        ([ZOE, replace(LEO, away=True)], "A bot plays for Léo"),
        ([ZOE, replace(LEO, resigned=True)], "A bot plays for Léo"),
        ([replace(ZOE, away=True), LEO], "Léo is playing"),
        ([replace(ZOE, away=True), BOT], "Paused: nobody is here"),
    ],
)
def test_the_bar_says_who_is_really_playing(seats, words):
    match = replace(START, seats=seats, to_act=1, legal_moves=[])
    assert headline(match, 1, ["Zoé", "Léo"], Texts("en")) == words


def test_the_bar_does_not_call_another_players_move_my_turn():
    assert headline(START, 1, ["Zoé", "Léo"], Texts("en")) == "Léo is playing"


@pytest.mark.parametrize(
    ("parts", "spoken"),
    [
        (("Roll again, or stop?", "Zoé rolls a 6", "Open."), "Roll again, or stop? Zoé rolls a 6. Open."),
        (("You are attacked!", "", "Open."), "You are attacked! Open."),
        (("Your turn", "Léo: “Oops!”"), "Your turn. Léo: “Oops!”"),
        (("À toi", "Léo : «\u00a0Oups\u00a0!\u00a0»"), "À toi. Léo : «\u00a0Oups\u00a0!\u00a0»"),
    ],
)
def test_each_sentence_for_a_screen_reader_has_one_stop(parts, spoken):
    assert sentences(*parts) == spoken


@pytest.mark.parametrize(
    ("seats", "names"),
    [
        ([Seat(0), LEO, Seat(2), Seat(3)], {0: "Zoé", 2: "Anaïs"}),
        ([Seat(0, "Anaïs", "a"), LEO, Seat(2), Seat(3)], {2: "Zoé"}),
    ],
)
def test_a_rematch_waits_for_those_who_played_and_can_still_come(seats, names):
    assert reserved_seats(seats, [ZOE, LEO, Seat(2, "Anaïs", "a"), Seat(3, None, "deleted")]) == names
