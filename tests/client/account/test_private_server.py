"""The app on a private server, with no screen."""

import pytest

from tests.support.devices import bare_device
from tests.support.hosted import Hosted
from tests.support.servers import free_port
from virage_client.api import ApiError, NewMatch
from virage_client.app.context import App
from virage_client.app.members_gate import current_destination
from virage_client.connection import is_offline
from virage_client.features.home.home_screen import quick_game
from virage_client.features.lobby.starting import start_on_device

CODE = "été & 26"
IN_LINK = "#members=%C3%A9t%C3%A9%20%26%2026"


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    with Hosted(
        tmp_path_factory.mktemp("club"), members_code=CODE, public_url="https://club.example"
    ) as hosted:
        yield hosted


@pytest.fixture
async def open_app(club):
    opened = []

    def opener(link="/", disk=None, origin=club.url):
        device = bare_device(origin, disk)
        opened.append(App(device, device.server.take_members_code(link), lambda route: None))
        return opened[-1]

    yield opener
    for app in opened:
        await app.api.close()


def screen(app):
    return current_destination(app).component


async def test_a_link_leads_through_the_name_form_to_its_own_screen(open_app):
    app = open_app(f"/history/abc?step=3{IN_LINK}")
    assert (app.navigation.current, screen(app)) == ("/history/abc?step=3", "SignUpScreen")
    await app.sign_up("Zoé")
    assert screen(app) == "ReplayScreen"


async def test_a_links_code_is_kept_for_a_later_visit(open_app):
    open_app(f"/rules/mille-bornes{IN_LINK}", disk := {})
    app = open_app("/", disk)
    await app.set_name("Zoé")
    assert (app.player.name, screen(app)) == ("Zoé", "HomeScreen")


async def test_a_visitor_with_no_code_gets_the_form_once_a_read_is_refused(open_app):
    app = open_app("/match/abc")
    with pytest.raises(ApiError):
        await app.api.match("abc")
    assert (screen(app), app.notice) == ("SignUpScreen", None)


async def test_a_name_with_no_code_leads_to_the_question_and_can_still_play_on_the_device(open_app):
    app = open_app("/#members=old")
    await app.set_name("Zoé")
    assert (screen(app), app.player, app.device.server.members_code) == ("MembersScreen", None, None)
    app.back()
    with pytest.raises(ApiError):
        await quick_game(app, "mille-bornes")
    assert screen(app) == "MembersScreen"
    await start_on_device(app, NewMatch("mille-bornes", 2, bots=["standard"]), ["Zoé"])
    assert screen(app) == "MatchScreen"


async def test_with_no_network_a_newcomer_with_a_link_plays_on_the_device(open_app):
    app = open_app(f"/{IN_LINK}", origin=f"http://127.0.0.1:{free_port()}")
    await app.set_name("Zoé")
    await quick_game(app, "mille-bornes")
    assert (screen(app), is_offline(app.navigation.current.removeprefix("/match/"))) == ("MatchScreen", True)


async def test_a_members_links_carry_the_servers_present_code_and_address(open_app):
    await open_app("/", disk := {}).sign_up("Zoé", "ETE26")
    app = open_app("/#members=old", disk)
    await app.refresh_player()
    assert app.device.link_to("/enter/ABCD") == f"https://club.example/enter/ABCD{IN_LINK}"


async def test_a_server_that_is_open_again_takes_the_code_out_of_links(open_app, tmp_path):
    with Hosted(tmp_path) as public:
        app = open_app(f"/{IN_LINK}", origin=public.url)
        await app.set_name("Zoé")
        await app.refresh_player()
    assert app.device.link_to("/join/ABCD") == f"{public.url}/join/ABCD"


async def test_a_native_app_takes_the_code_from_a_pasted_link_and_gives_it_to_no_other_server(
    open_app, club, tmp_path
):
    device = open_app(origin=None).device
    await device.choose_server(f"{club.url}/join/ABCD{IN_LINK}")
    assert device.server.members_code == CODE
    with Hosted(tmp_path) as other:
        await device.choose_server(other.url)
    assert (device.server.members_code, device.server.private) == (None, False)
