"""The app's dealings with a real server, with no screen."""

import pytest

from tests.support.devices import bare_device
from tests.support.servers import free_port
from virage_client.api import ApiError
from virage_client.app.context import App
from virage_client.app.preferences import KEY, Preferences
from virage_client.boards.protocol import Cue
from virage_client.connection import OfflineMatches, is_offline
from virage_client.features.account.server_form import choose_server
from virage_client.features.home.home_screen import quick_game
from virage_client.ui.theme import DARK, LIGHT
from virage_engine.registry import GAME_IDS


@pytest.fixture
async def open_app():
    opened = []

    def opener(origin, disk=None):
        opened.append(App(bare_device(origin, disk), "/", lambda route: None))
        return opened[-1]

    yield opener
    for app in opened:
        await app.api.close()


@pytest.fixture
def nobody_home():
    return f"http://127.0.0.1:{free_port()}"


def match_id(app):
    return app.navigation.current.removeprefix("/match/")


@pytest.mark.parametrize("game", GAME_IDS)
async def test_a_quick_game_starts_at_once_on_the_server(open_app, server, game):
    app = open_app(server.url)
    await app.set_name("Zoé")
    await quick_game(app, game)
    match = await app.api.match(match_id(app))
    assert (match.status, match.you, {seat.bot for seat in match.seats[1:]}) == ("playing", 0, {"standard"})


async def test_with_no_server_a_newcomer_plays_on_the_device_and_is_told_so(open_app, nobody_home):
    app = open_app(nobody_home)
    await app.set_name("Zoé")
    await quick_game(app, GAME_IDS[0])
    assert is_offline(match_id(app))
    assert OfflineMatches(app.device.storage).load(match_id(app)).seats[0].name == "Zoé"
    assert app.notice.words == app.t("home.fell_back")


async def test_a_name_taken_with_no_server_is_signed_up_when_first_needed(open_app, server, nobody_home):
    disk = {}
    await open_app(nobody_home, disk).set_name("Zoé")
    app = open_app(server.url, disk)
    assert (await app.request_as_player(lambda api: api.player())).name == "Zoé"


@pytest.mark.parametrize(
    "ask",
    [
        lambda app: quick_game(app, GAME_IDS[0]),
        lambda app: app.set_name("Léa"),
        lambda app: app.api.create_transfer(),
        lambda app: app.api.matches(),
    ],
    ids=["quick game", "rename", "transfer", "my matches"],
)
async def test_a_deleted_player_is_forgotten_with_their_name_and_never_signed_up_again(open_app, server, ask):
    app = open_app(server.url)
    await app.set_name("Zoé")
    await app.api.delete_player()
    for request in (ask, lambda app: app.request_as_player(lambda api: api.player())):
        with pytest.raises(ApiError, match="unauthenticated"):
            await request(app)
    assert (app.player, app.name, app.notice.words) == (None, None, app.t("error.unauthenticated"))
    assert "Zo" not in str(app.device.host.disk)


async def test_a_rename_on_another_device_is_taken_up(open_app, server):
    app = open_app(server.url)
    await app.set_name("Zoé")
    await open_app(server.url, dict(app.device.host.disk)).set_name("Léa")
    await app.refresh_player()
    assert (app.player.name, app.preferences.name) == ("Léa", "Léa")


async def test_preferences_from_before_automatic_moves_open_with_them_on(open_app):
    stored = '{"name":"Zoé","language":"fr","dark":null,"reduced_motion":null,"sound":true,"haptics":true}'
    expected = Preferences("Zoé", "fr", sound=True, automatic_moves=True)
    assert open_app(None, {KEY: stored}).preferences == expected


async def test_renaming_keeps_the_player(open_app, server):
    app = open_app(server.url)
    await app.set_name("Zoé")
    before = app.player.id
    await app.set_name("Zoé 🚗")
    assert ((await app.api.player(before)).name, app.name) == ("Zoé 🚗", "Zoé 🚗")


async def test_a_rename_that_cannot_reach_the_server_changes_nothing(open_app, server, nobody_home):
    disk = {}
    await open_app(server.url, disk).set_name("Zoé")
    app = open_app(nobody_home, disk)
    with pytest.raises(ApiError):
        await app.set_name("Léa")
    assert app.name == "Zoé"


async def test_a_native_app_takes_only_an_address_where_a_server_answers(open_app, server, nobody_home):
    app = open_app(None)
    assert await choose_server(app, "not an address") == app.t("server.malformed")
    assert await choose_server(app, nobody_home) == app.t("server.silent")
    assert await choose_server(app, server.url) is None
    assert app.device.server_url == server.url


async def test_language_and_theme_follow_the_device_until_the_player_chooses(open_app):
    app = open_app(None)
    app.device.host.languages, app.device_is_dark = ["de-DE", "fr-CA"], True
    assert (app.t.language, app.palette) == ("fr", DARK)
    app.update_preferences(language="en", dark=False)
    assert (app.t.language, app.palette) == ("en", LIGHT)


@pytest.mark.parametrize("stored", ["{", "[]", '{"language": "tlh"}', '{"sound": 3}'])
async def test_damaged_preferences_do_not_stop_the_app(open_app, stored):
    assert open_app(None, {KEY: stored}).preferences == Preferences()


async def test_every_cue_obeys_the_sound_and_vibration_settings(open_app):
    app, sounds, vibrations = open_app(None), [], []
    app.device.host.play, app.device.host.vibrate = sounds.append, vibrations.append
    for sound, haptics in [(False, False), (True, False)]:
        app.update_preferences(sound=sound, haptics=haptics)
        for cue in Cue:
            app.play_cue(cue)
    assert (len(sounds), vibrations) == (len(Cue), [])
    app.update_preferences(haptics=True)
    app.play_cue(Cue.TURN)
    assert len(vibrations) == 1
