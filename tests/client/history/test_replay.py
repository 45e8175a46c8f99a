"""What the replay screen decides, for every game, on matches that a real server stored."""

import asyncio
from copy import deepcopy
from dataclasses import replace

import pytest

from tests.client.history.played import keenest, race_with_bots, walkover
from tests.support.api import SCRAP_RACER, Api, ok, play_out
from virage_client.api import Client, wire
from virage_client.api.history_models import FinishedMatch, Mistake
from virage_client.boards.protocol import AnimationStep
from virage_client.boards.registry import game_ids, get_board
from virage_client.features.history import replay_cursor
from virage_client.features.history.details import check
from virage_client.features.history.replay_cursor import ReplayCursor
from virage_client.features.history.replay_model import ReplayModel
from virage_client.features.history.replay_place import ReplayPlace
from virage_client.features.history.timeline import end_places, plot_of
from virage_client.features.history.wording import finishing_order
from virage_client.i18n.names import seat_names
from virage_client.i18n.texts import LANGUAGES, Texts
from virage_client.ui.look import Look
from virage_engine import codec

EN = Texts("en", "virage_client.features.history.locales")


def fetch(server, match):
    async def both():
        async with Client(server.url) as client:
            return await client.history.record(match["id"]), await client.history.replay(match["id"])

    return asyncio.run(both())


def model_of(record, replay, t=EN):
    return ReplayModel(record, replay, get_board(record.game, Look(t)), seat_names(record.seats, t), t)


@pytest.fixture(scope="module", params=game_ids())
def played(request, server):
    match = race_with_bots(Api.at(server.url).new_player(), request.param)
    return match, *fetch(server, match)


@pytest.fixture
def cursor(played, monkeypatch):
    monkeypatch.setattr(replay_cursor, "PAUSE_SECONDS", 0)
    return ReplayCursor(
        played[2], ReplayPlace(0, 0), lambda view, event: [AnimationStep(view, 0)], lambda: None
    )


async def settle():
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)


def test_the_last_frame_is_the_table_that_the_player_left(played, cursor):
    cursor.go(10**6)
    assert codec.dump(cursor.view) == played[0]["view"]


def test_a_side_shows_that_seats_view_and_all_hands_shows_each(cursor):
    cursor.set_viewpoint(2)
    assert (cursor.view.seat, cursor.all_views) == (2, [])
    cursor.set_viewpoint("all")
    assert (cursor.view.seat, [view.seat for view in cursor.all_views]) == (None, [0, 1, 2])


@pytest.mark.parametrize(
    ("query", "place"),
    [
        ("", (0, 1)),
        ("step=7&seat=0", (7, 0)),
        ("seat=all&step=40&fbclid=x", (40, "all")),
        ("step=41&seat=3", (40, 1)),
        ("step=-1&seat=-1", (0, 1)),
        ("step=²&seat=1.0", (0, 1)),
        (f"step={'9' * 5000}&seat=", (0, 1)),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_address_gives_the_place_as_far_as_it_is_valid(query, place):
    found = ReplayPlace.of(f"/history/a?{query}", last_step=40, seats=3, default_seat=1)
    assert found == ReplayPlace(*place)
    assert ReplayPlace.of(found.route("a"), last_step=40, seats=3, default_seat=2) == found


def test_a_row_of_a_crowded_match_names_the_podium_and_counts_the_rest(server):
    player = Api.at(server.url).new_player()
    match = player.create(SCRAP_RACER, 5, bots=["rookie"] * 4, bot_delay_ms=0)
    play_out([player], player.read(match), keenest)
    (row,) = wire.read_page(FinishedMatch, ok(player.get("/history", player="me"))).items
    entries = finishing_order(row, EN).split(" · ")
    assert finishing_order(row, EN, short=True).split(" · ") == [*entries[:3], "2\u00a0others"]


async def test_quick_taps_on_next_each_count(cursor):
    for _ in range(3):
        cursor.step()
    await settle()
    assert (cursor.index, cursor.view, cursor.playing) == (3, cursor.replay.view(3, 0), False)


async def test_autoplay_stops_at_the_end_and_starts_again_from_the_grid(cursor):
    cursor.go(cursor.last - 4)
    cursor.toggle()
    await settle()
    assert (cursor.index, cursor.playing) == (cursor.last, False)
    cursor.toggle()
    assert (cursor.index, cursor.playing) == (1, True)
    cursor.stop()


async def test_a_jump_stops_autoplay_where_it_lands(cursor):
    cursor.toggle()
    await asyncio.sleep(0)
    cursor.go(20)
    await settle()
    assert (cursor.index, cursor.view, cursor.playing) == (20, cursor.replay.view(20, 0), False)


def test_a_costly_decision_is_shown_from_its_seat_just_before_it(played, cursor):
    move, seat = cursor.replay.move(9), cursor.replay.items[9].seat
    cursor.show_mistake(mistake := Mistake(9, seat, move, move, 0.124, 0.03))
    unit = "% to win" if played[1].result.scores else "\u00a0pts"
    assert (cursor.index, cursor.view.seat, cursor.mistake) == (8, seat, mistake)
    assert model_of(*played[1:]).advice(mistake).endswith(f"(+12\u00a0±\u00a03{unit})")
    cursor.go(9)
    assert cursor.mistake is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_frame_has_a_caption_and_the_last_names_the_winner(played, language):
    model = model_of(*played[1:], replace(EN, language=language))
    captions = [model.caption(index) for index in range(len(model.replay.items))]
    assert model.t("replay.start") not in captions[1:]
    assert model.names[model.record.result.winners[0]] in captions[-1].split(".")[0]


def test_a_caption_tells_a_draw_to_its_own_side_and_with_all_hands_shown(played):
    model = model_of(*played[1:])
    draws = [
        (index, event.seat)
        for index in range(len(model.replay.items))
        for event in model.replay.events(index)
        if event.type in ("drew", "bonus_drawn")
    ]
    for index, seat in draws:
        assert " draws " in model.caption(index)
        assert " draws " in model.caption(index, seat)
        assert " draws " not in model.caption(index, (seat + 1) % 3)


def test_the_race_chart_ends_in_the_order_of_the_result(played):
    model = model_of(*played[1:])
    chart_data = model.race()
    heights = [y for _, y in end_places(chart_data, plot_of(chart_data, 340, 80))]
    places = [place for _, place in sorted(zip(heights, model.record.result.places, strict=True))]
    assert places == sorted(places)


def test_the_race_chart_marks_every_highlight_of_the_kinds_it_shows_on_its_seats_line(played):
    model = model_of(*played[1:])
    chart_data = model.race()
    kinds = model.marked_kinds(chart_data)
    highlights = [
        (index, each.seat)
        for index, frame in enumerate(model.replay.items)
        for each in frame.highlights
        if each.kind in kinds or len(model.rounds) < 2
    ]
    assert [mark[:2] for mark in chart_data.marks] == [
        (at, chart_data.lines[seat].values[at]) for at, seat in highlights
    ]
    assert len({line.colour for line in chart_data.lines}) == 3


def test_the_device_confirms_a_true_record_and_refutes_another_seed(played):
    record = played[1]
    assert check(record, EN)[0]
    forged = deepcopy(record.whole) | {"seed": "0" * 64}
    holds, words = check(replace(record, whole=forged), EN)
    assert (holds, words.startswith("This record doesn’t hold.")) == (False, True)


def test_rules_that_the_app_lacks_are_no_proof_of_cheating(played):
    later = replace(played[1], whole=played[1].whole | {"rules_version": 99})
    assert check(later, EN)[1].startswith("This app can’t check the record.")


def test_a_match_resigned_before_any_move_is_told_and_charted(server):
    api = Api.at(server.url)
    model = model_of(*fetch(server, walkover(api.new_player("Zoé"), api.new_player("Max"))))
    assert model.caption(0).startswith("Zoé wins. Max resigns.")
    assert model.race().high == 1
