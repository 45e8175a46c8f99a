"""What My matches lists, in which order and with which words."""

from dataclasses import replace
from datetime import datetime

import pytest

from tests.support.api import MILLE_BORNES
from tests.support.devices import reading
from virage_client.api import NewMatch
from virage_client.connection import OfflineMatches, connect
from virage_client.device import known_matches
from virage_client.device.known_matches import KnownMatches
from virage_client.features.home.online_matches import read_online_matches, table_freed_from
from virage_client.features.lobby.match_list import (
    by_urgency,
    lookalikes_in,
    match_status,
    match_subtitle,
    most_urgent,
)


@pytest.fixture
async def app(open_app, server):
    return await open_app(server.url, "Zoé")


@pytest.fixture
async def start(open_app, server, app):
    """Starts a match between Zoé, Léo and any bots."""
    leo = await open_app(server.url, "Léo")

    async def starter(first_seat, turn_seconds=None, bots=()):
        new = NewMatch(
            MILLE_BORNES, 2 + len(bots), {"first_seat": first_seat}, bots, turn_seconds=turn_seconds
        )
        match = await app.api.create_match(new)
        return (await leo.api.join(match.id, match.invite_code)).id

    return starter


def words(app, match, now=0):
    return match_status(match, app.t), match_subtitle(match, app.t, now).replace("\u00a0", " ")


async def test_matches_that_wait_on_me_come_first_and_the_nearest_deadline_leads(app, start):
    ids = [await start(*terms) for terms in [(0, 600), (0, 86_400), (0, None), (1, 600)]]
    mine = (await app.api.matches()).items
    listed = by_urgency([*mine, replace(mine[0], game="from-a-later-release")])
    assert [match.id for match in listed] == ids


async def test_a_match_where_a_bot_has_my_seat_needs_me_unless_i_resigned(app, start):
    await start(1)
    [theirs] = (await app.api.matches()).items
    me, leo = theirs.seats
    resigned = replace(theirs, seats=[replace(me, away=True, resigned=True), leo], to_act=0)
    stood_in = replace(theirs, seats=[replace(me, away=True), leo])
    paused = replace(theirs, seats=[replace(me, away=True), replace(leo, away=True)])
    assert [words(app, match) for match in by_urgency([theirs, resigned, stood_in, paused])] == [
        ("Needs you", "A bot plays for you · Léo"),
        ("Needs you", "Paused until you’re back · Léo"),
        ("", "Léo’s turn"),
        ("Resigned", "Léo"),
    ]


async def test_a_row_names_whose_turn_it_is_and_counts_their_time_down(app, start):
    await start(1, 600, ["rookie"])
    [match] = (await app.api.matches()).items
    deadline = datetime.fromisoformat(match.deadline).timestamp()
    assert [words(app, match, deadline - left)[1] for left in (130, 9.5, -1)] == [
        "Léo’s turn · Time left: 2 min · 3 players",
        "Léo’s turn · Time left: 9 s · 3 players",
        "Léo’s turn · Time is up · 3 players",
    ]
    mine = replace(match, to_act=0)
    assert words(app, mine, deadline - 130) == ("Your turn", "Time left: 2 min · Léo and Klaxbot Rookie")


async def test_a_shared_device_names_the_person_to_play(app):
    saves = OfflineMatches(app.device.storage)
    saves.create(NewMatch(MILLE_BORNES, 2, {"first_seat": 1}), ["Zoé", "Léo"])
    assert words(app, *saves.unfinished()) == ("", "Léo’s turn · On this device · with Zoé")


async def test_clocks_go_by_the_servers_time_on_a_device_that_is_an_hour_slow(app, monkeypatch):
    real = known_matches.time.time
    monkeypatch.setattr(known_matches.time, "time", lambda: real() - 3600)
    listing = await read_online_matches(app.device, app.player.id)
    assert listing.clock_offset == pytest.approx(3600, abs=60)


async def test_the_list_is_kept_for_its_player_alone_and_goes_with_them(app, start):
    await start(1)
    storage, listing = app.device.storage, await read_online_matches(app.device, app.player.id)
    assert len(listing.matches) == 1
    assert KnownMatches(storage, app.player.id).read() == listing
    assert KnownMatches(storage, "someone else").read().matches == []
    await app.device.delete_player()
    assert storage.get(known_matches.KEY) is None


async def test_a_table_adds_its_match_to_the_kept_list_and_removes_it_at_the_end(app, start):
    match_id, known = await start(0), KnownMatches(app.device.storage, app.player.id)
    async with reading(connect(app.device, match_id)) as reader:
        await reader.my_turn()
        assert known.read().matches == (await app.api.matches()).items
        await app.api.resign(match_id)
        await reader.until(lambda update: update.match.ended)
        assert known.read().matches == []


async def test_an_invitation_is_listed_first_and_says_who_invites_with_a_tag_beside_a_namesake(
    open_app, server, app, start
):
    await start(1)
    namesake = await open_app(server.url, "LEO")
    table = await namesake.api.create_match(NewMatch(MILLE_BORNES, 2, invite=[app.player.id]))
    invitation, other = by_urgency((await read_online_matches(app.device, app.player.id)).matches)
    assert words(app, invitation) == ("Invitation", "LEO invites you")
    tagged = lookalikes_in([invitation, other])
    assert match_subtitle(invitation, app.t, 0, tagged) == f"LEO\u00a0#{table.seats[0].tag} invites you"


async def test_an_invitation_is_not_hidden_behind_the_players_turns(open_app, server, app, start):
    ids = [await start(0, seconds) for seconds in (600, 3_600)]
    host = await open_app(server.url, "Anaïs")
    table = await host.api.create_match(NewMatch(MILLE_BORNES, 2, invite=[app.player.id]))
    matches = by_urgency((await read_online_matches(app.device, app.player.id)).matches)
    assert [match.id for match in most_urgent(matches, 1)] == [ids[0], table.id]


async def test_a_freed_seat_is_told_apart_from_a_table_that_closed(open_app, server, app):
    host = await open_app(server.url, "Léo")
    closed, freed = [await host.api.create_match(NewMatch(MILLE_BORNES, 3)) for _ in range(2)]
    for table in (closed, freed):
        await app.api.join(table.id, table.invite_code)
    before = (await app.api.matches()).items
    await host.api.leave(closed.id)
    assert await table_freed_from(app.api, app.player.id, before, []) is None
    await host.api.free_seat(freed.id, 1)
    assert (await table_freed_from(app.api, app.player.id, before, [])).id == freed.id
