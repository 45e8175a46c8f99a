from dataclasses import replace

import pytest

from tests.client.shell.test_playback import START
from virage_client.api import Seat
from virage_client.i18n import Texts
from virage_client.screens.table.commentary import headline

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
    assert headline(match, ["Zoé", "Léo"], Texts("en")) == words
