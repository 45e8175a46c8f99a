from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.client.table.test_playback import START
from virage_client.api import Event, Seat, Status
from virage_client.api.events import SeatEvent
from virage_client.features.lobby.presence import reserved_seats, seat_to_nudge
from virage_client.features.table.commentary import ending_text, headline, latest_lines, rating_note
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


@pytest.mark.parametrize(("actor", "words"), [(0, "A bot plays for you"), (1, "A bot plays for Léo")])
def test_the_bar_says_that_a_bot_made_the_move_after_a_time_out(actor, words):
    assert headline(START, actor, ["Zoé", "Léo"], Texts("en"), stood_in=True) == words


def test_the_log_tells_a_bots_moves_for_a_person_as_the_bots():
    board = SimpleNamespace(log_line=lambda seat, names: f"{names[seat]} moves.")
    versions = [
        [SeatEvent(0, "timed_out"), 0],
        [0],
        [SeatEvent(0, "timed_out"), SeatEvent(0, "went_away"), 0],
        [1],
        [0],
        [SeatEvent(0, "came_back"), 0],
        [SeatEvent(1, "resigned")],
        [1],
    ]
    log = [Event(version, body) for version, bodies in enumerate(versions) for body in bodies]
    assert [words for words, _ in latest_lines(log, board, ["Zoé", "Léo"], Texts("en"))][::-1] == [
        "Zoé ran out of time.",
        "Zoé’s bot moves.",
        "Zoé moves.",
        "Zoé ran out of time.",
        "A bot stands in for Zoé.",
        "Zoé’s bot moves.",
        "Léo moves.",
        "Zoé’s bot moves.",
        "Zoé is back.",
        "Zoé moves.",
        "Léo resigns.",
        "Léo’s bot moves.",
    ]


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
    ("seats", "ids"),
    [
        ([Seat(0), LEO, Seat(2), Seat(3)], {0: "z", 2: "a"}),
        ([Seat(0, "Anaïs", "a"), LEO, Seat(2), Seat(3)], {2: "z"}),
    ],
)
def test_a_rematch_waits_for_those_who_played_and_can_still_come(seats, ids):
    assert reserved_seats(seats, ["z", "l", "declined", "a"], {"declined"}) == ids


@pytest.mark.parametrize(
    ("change", "seat"),
    [
        ({}, 1),
        ({"to_act": 0}, None),
        ({"you": None}, None),
        ({"turn_seconds": 60}, None),
        ({"server_time": "2026-01-01T12:00:00Z", "deadline": "2026-01-01T12:02:00Z"}, None),
        ({"server_time": "2026-01-01T12:00:00Z", "deadline": "2026-01-02T12:00:00Z"}, 1),
        ({"seats": [ZOE, BOT]}, None),
        ({"seats": [ZOE, replace(LEO, away=True)]}, None),
        ({"seats": [replace(ZOE, resigned=True), LEO]}, None),
    ],
)
def test_a_nudge_is_offered_only_where_the_server_would_take_it(change, seat):
    waiting = replace(START, seats=[ZOE, LEO], you=0, to_act=1, turn_seconds=None, deadline=None)
    assert seat_to_nudge(replace(waiting, **change)) == seat


@pytest.mark.parametrize(
    ("rated", "reason", "words"),
    [
        (True, None, "This match counted for ratings. Léo was away at the end, and is rated as last."),
        (False, "nudged_away", "Unrated: a nudged player didn’t come back."),
        (False, "from a later release", "Unrated"),
        (None, None, ""),
    ],
)
def test_the_result_says_whether_the_match_counted(rated, reason, words):
    ended = replace(START, status=Status.FINISHED, seats=[ZOE, replace(LEO, away=True)])
    assert (
        rating_note(replace(ended, rated=rated, unrated_reason=reason), ["Zoé", "Léo"], Texts("en")) == words
    )


def test_the_ending_explains_why_a_resigned_seat_that_went_furthest_lost():
    board = SimpleNamespace(ending_text=lambda _: "The furthest wins.")
    told = [
        ending_text("finish", [ZOE, leo], board, Texts("en")) for leo in (LEO, replace(LEO, resigned=True))
    ]
    assert told == ["The furthest wins.", "The furthest wins. Whoever resigned places last."]
