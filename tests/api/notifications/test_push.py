"""What is sent, to whom and when. `quiet` shows that nothing was sent without waiting for a set time."""

from operator import itemgetter

import httpx
import pytest

from tests.engine.mille_bornes.position import position
from tests.support.api import ok, play_out, problem, seat_players, step
from tests.support.hosted import Hosted
from tests.support.push_service import PushService
from tests.support.servers import eventually
from virage_api.domain.notifications import collector, sender, subscriptions

HOUR = 3600
GUEST_FIRST = {"first_seat": 1}


@pytest.fixture(scope="module")
def hosted(tmp_path_factory, stores, service):
    with pytest.MonkeyPatch.context() as patch:
        for module in (collector, sender):
            patch.setattr(module, "_SWEEP_SECONDS", 0.05)
        with Hosted(tmp_path_factory.mktemp("hosted"), push_hosts=(service.host,), **stores) as running:
            yield running


@pytest.fixture
def phone(service, sam):
    return service.subscribe(sam)


@pytest.fixture
def sams_turn(hosted, zoe, sam):
    def start(**settings):
        match = sam.join(zoe.create(options=GUEST_FIRST, **settings))
        hosted.advance(3)
        return match

    return start


@pytest.fixture
def quiet(hosted, service):
    """Lets time pass, and waits until news that fell due after all of it has gone the whole way."""

    def wait(seconds=5):
        witness = hosted.api.new_player()
        device = service.subscribe(witness)
        hosted.advance(seconds)
        hosted.api.new_player().create(invite=[witness.id])
        hosted.advance(1)
        device.next()
        hosted.until_sent()

    return wait


def discard(player, match):
    match = player.read(match)
    return ok(player.send(match, next(move for move in match["legal_moves"] if move["type"] == "discard")))


def subscription_ids(player):
    return [each["id"] for each in ok(player.get("/players/me/subscriptions"))["items"]]


def test_your_turn_is_told_once_with_the_count_of_turns_and_nothing_of_the_game(phone, sams_turn, zoe, quiet):
    match = sams_turn()
    assert phone.next() == {
        "type": "your_turn",
        "match_id": match["id"],
        "title": "Your turn",
        "body": "Mille Bornes with Zoé",
        "language": "en",
        "path": f"/match/{match['id']}",
        "turns": 1,
    }
    assert match["id"] not in str(phone.posts[0])
    zoe.act(match, "reactions", reaction="hurry")
    quiet()
    assert len(phone.posts) == 1
    sams_turn()
    assert phone.next()["turns"] == 2


def test_each_later_turn_is_told_to_each_device_in_its_language(hosted, service, phone, sams_turn, zoe, sam):
    tablet = service.subscribe(sam.with_token(), language="fr")
    match = sams_turn()
    for _ in range(2):
        assert (phone.next()["title"], tablet.next()["title"]) == ("Your turn", "À toi de jouer")
        discard(sam, match)
        discard(zoe, match)
        hosted.advance(1)


def test_an_invitation_a_result_and_a_rematch(hosted, service, sam):
    phone, zoe = service.subscribe(sam, language="fr"), hosted.api.new_player("{name} <b>")
    hosts_phone = service.subscribe(zoe)
    match = zoe.create(invite=[sam.id], options={"first_seat": 0})
    hosted.advance(1)
    assert phone.next()["title"] == "{name} <b> t’invite à jouer"
    sam.act(match, "join")
    zoe.act(match, "resign")
    assert phone.next()["title"] == "Tu as gagné\u00a0!"
    again = zoe.act(match, "rematch")
    hosted.advance(1)
    assert [(told := phone.next())["title"], told["match_id"]] == [
        "{name} <b> propose une revanche",
        again["id"],
    ]
    assert hosts_phone.messages == []


def test_the_loser_is_told_who_won(service, zoe, sam):
    players = {"Zoé": zoe, "Sam": sam}
    phones = {name: service.subscribe(player) for name, player in players.items()}
    (winner,) = play_out([zoe, sam], sam.join(zoe.create()))["result"]["winners"]
    name = list(players)[winner]
    results = {
        whose: eventually(
            lambda phone=phone: [each["title"] for each in phone.messages if each["type"] == "ended"]
        )
        for whose, phone in phones.items()
    }
    assert results == {whose: ["You won!" if whose == name else f"{name} won"] for whose in players}


def test_the_losers_are_told_which_pair_won(api, service):
    players, match = seat_players(api, 4, "mille-bornes-classic", options={"target_points": 1})
    phone = service.subscribe(players[1], language="fr")
    while match["status"] == "playing":  # The last legal move is a discard, so only seats 0 and 2 score.
        match = step(players, match, itemgetter(-1 if match["to_act"] % 2 else 0))
    titles = eventually(lambda: [each["title"] for each in phone.messages if each["type"] == "ended"])
    assert titles == ["Player 0 et Player 2 ont gagné"]


def attack_sam(hosted, zoe, sam, seconds, holds="km50"):
    match = sam.join(zoe.create(options={"first_seat": 0}))
    hosted.rig(match, position("flat_tire km25", holds, answer_seconds=seconds))
    ok(zoe.send(zoe.read(match), {"type": "attack", "card": "flat_tire", "target": 1}))


@pytest.mark.parametrize("holds", ["km50", "puncture_proof"])
def test_a_long_time_to_answer_is_told_as_a_turn_whatever_the_target_holds(hosted, phone, zoe, sam, holds):
    attack_sam(hosted, zoe, sam, 24 * HOUR, holds)
    hosted.advance(1)
    assert [(told := phone.next())["title"], told["turns"]] == ["Your turn", 1]
    hosted.advance(22 * HOUR)
    assert phone.next()["title"] == "Your turn: about 2 h left"


def test_a_short_time_to_answer_is_not_told(hosted, phone, zoe, sam, quiet):
    attack_sam(hosted, zoe, sam, 29)
    quiet(1)
    assert phone.posts == []


def test_a_deadline_that_is_near(hosted, phone, sams_turn, quiet):
    sams_turn(turn_seconds=72 * HOUR)
    assert phone.next()["type"] == "your_turn"
    assert 71 * HOUR < int(phone.posts[0]["TTL"]) <= 72 * HOUR
    quiet(69 * HOUR)
    assert len(phone.posts) == 1
    hosted.advance(HOUR)
    assert [(told := phone.next())["type"], told["title"]] == ["deadline", "Your turn: about 2 h left"]
    quiet(HOUR)
    assert len(phone.posts) == 2


def test_a_nudge_is_such_a_deadline(hosted, phone, sams_turn, zoe):
    match = sams_turn()
    phone.next()
    zoe.act(match, "nudge")
    hosted.advance(1)
    assert phone.next()["title"] == "Your turn: about 2 min left"


@pytest.mark.parametrize("way", ["socket", "stream"])
def test_a_player_at_the_table_is_told_only_if_they_leave_it_soon(hosted, phone, zoe, sam, quiet, way):
    match = sam.join(zoe.create(seats=3, options=GUEST_FIRST))
    with getattr(sam, way)(match):
        zoe.act(match, "start")
        quiet()
        assert phone.posts == []
    assert phone.next()["type"] == "your_turn"


def test_a_player_who_stays_has_seen_their_turn_and_the_result(phone, zoe, sam, quiet):
    seen, ended = (sam.join(zoe.create(seats=3, options=GUEST_FIRST)) for _ in range(2))
    with sam.socket(seen):
        zoe.act(seen, "start")
        quiet(130)
    with sam.socket(ended):
        zoe.act(ended, "leave")
    with sam.stream(won := sam.join(zoe.create(options={"first_seat": 0}))) as messages:
        zoe.act(won, "resign")
        list(messages)
    ok(sam.get(f"/history/{won['id']}"))
    quiet()
    assert phone.posts == []


def test_being_at_another_table_or_at_home_is_not_being_at_this_one(phone, sams_turn, sam):
    with sam.socket(sam.create()), sam.news():
        assert sams_turn()["id"] == phone.next()["match_id"]


def test_a_blocked_player_s_invitation_is_not_sent(phone, zoe, sam, quiet):
    ok(sam.put(f"/players/me/blocks/{zoe.id}"), 204)
    zoe.create(invite=[sam.id])
    quiet()
    assert phone.posts == []


def test_after_a_429_the_device_gets_nothing_until_the_time_asked(hosted, phone, sams_turn, quiet):
    phone.answers = [(429, {"Retry-After": "600"})]
    first = sams_turn()
    eventually(lambda: phone.posts and not hosted.services.sender.sending)
    second = sams_turn()
    quiet(500)
    assert len(phone.posts) == 1
    hosted.advance(100)
    assert {phone.next()["match_id"], phone.next()["match_id"]} == {first["id"], second["id"]}


def test_a_failure_is_tried_again_unless_the_turn_has_passed(hosted, phone, sams_turn, sam, quiet):
    for moves in (False, True):
        phone.answers, phone.posts = [(503, {})], []
        match = sams_turn()
        eventually(lambda: phone.posts and not hosted.services.sender.sending)
        if moves:
            discard(sam, match)
        quiet(6)
        assert len(phone.posts) == (1 if moves else 2)


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_forgotten(phone, sams_turn, sam, status):
    phone.answers = [(status, {})]
    assert subscription_ids(sam) == [phone.id]
    sams_turn()
    eventually(lambda: subscription_ids(sam) == [])


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_neither_followed_nor_tried_again(service, phone, sams_turn, sam, quiet, status):
    elsewhere = service.new_device(phone.server_key)
    phone.answers = [(status, {"Location": elsewhere.subscription["endpoint"]})]
    sams_turn()
    quiet()
    quiet(HOUR)
    assert (len(phone.posts), elsewhere.posts, subscription_ids(sam)) == (1, [], [phone.id])


def test_a_service_that_was_not_listed_is_refused(sam):
    with PushService() as unlisted:
        refused = sam.post("/players/me/subscriptions", **unlisted.new_device("").subscription)
    assert "--push-hosts" in problem(refused, 400, "invalid_request")["detail"]


@pytest.mark.parametrize(
    ("name", "value"), [("auth", "AAAA"), ("auth", "é"), ("p256dh", ""), ("p256dh", "B" + "A" * 86)]
)
def test_a_bad_key_is_named(service, sam, name, value):
    subscription = service.new_device("").subscription
    subscription["keys"][name] = value
    refused = sam.post("/players/me/subscriptions", **subscription)
    assert f"keys.{name}" in problem(refused, 400, "invalid_request")["detail"]


def test_sending_it_again_updates_it_and_keys_may_be_in_plain_base64(phone, sams_turn, sam):
    keys = phone.subscription["keys"]
    plain = {
        name: key.translate(str.maketrans("-_", "+/")) + "=" * (-len(key) % 4) for name, key in keys.items()
    }
    headers = {"Accept-Language": "de-CH, FR-ch;q=0.9, en;q=0.8"}
    again = ok(
        sam.request("POST", "/players/me/subscriptions", headers, json=phone.subscription | {"keys": plain}),
        201,
    )
    assert (again["id"], again["language"]) == (phone.id, "fr")
    sams_turn()
    assert phone.next()["language"] == "fr"


def test_it_ends_with_its_token_or_its_player_s_word_or_a_new_player(service, zoe, sam):
    signed_out, switched_off, passed_on = (
        service.subscribe(sam.with_token()),
        *map(service.subscribe, (sam, sam)),
    )
    listed = ok(sam.get("/players/me/subscriptions"))["items"]
    assert {each["id"] for each in listed if not each["current"]} == {signed_out.id}
    ok(sam.delete(f"/players/me/tokens/{ok(sam.get('/players/me/tokens'))['items'][1]['id']}"), 204)
    problem(zoe.delete(f"/players/me/subscriptions/{switched_off.id}"), 404, "not_found")
    ok(sam.delete(f"/players/me/subscriptions/{switched_off.id}"), 204)
    ok(zoe.post("/players/me/subscriptions", **passed_on.subscription), 201)
    assert subscription_ids(sam) == []


def test_a_player_has_only_so_many(service, phone, sam, monkeypatch):
    monkeypatch.setattr(subscriptions, "MAX_SUBSCRIPTIONS", 1)
    ok(sam.post("/players/me/subscriptions", **phone.subscription), 201)
    problem(
        sam.post("/players/me/subscriptions", **service.new_device("").subscription), 409, "limit_reached"
    )


def test_the_longest_names_fit_in_a_message(hosted, service):
    players = [hosted.api.new_player("🦊" * 32) for _ in range(8)]
    phones = [service.subscribe(player) for player in players]
    match = players[0].create("scrap-racer", 8)
    match = [player.join(match) for player in players[1:]][-1]
    hosted.advance(3)
    assert phones[match["to_act"]].next()["body"].count("🦊") == 7 * 32


def test_a_program_at_the_table_doesn_t_silence_its_owner_s_phone(hosted, phone, zoe, sam):
    match = sam.join(zoe.create(seats=3, options=GUEST_FIRST))
    with sam.with_token(scope="play").stream(match):
        zoe.act(match, "start")
        hosted.advance(3)
        assert phone.next()["type"] == "your_turn"


def test_a_player_who_hangs_up_just_before_the_end_is_told_of_it(hosted, phone, zoe, sam):
    match = sam.join(zoe.create(options={"first_seat": 0}))
    with pytest.raises(httpx.ReadTimeout):
        sam.request("GET", f"/matches/{match['id']}?after={match['version']}&wait=30", timeout=0.5)
    eventually(lambda: not hosted.waiters(match["id"]))
    zoe.act(match, "resign")
    assert phone.next()["type"] == "ended"
