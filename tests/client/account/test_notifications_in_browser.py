import re

from tests.client.account.phone_parts import Authenticator, Tray, api_of, set_hidden, watch_prompts
from tests.support.api import Api, ok, step

TALL = (390, 1300)
ALLOWED = {"size": TALL, "installs": True, "permissions": ["notifications"], "reduced_motion": "reduce"}
THREE_DAYS = 3 * 86_400


def switch(phone):
    return phone.page.get_by_role("switch", name=re.compile("^(Notify me|Me prévenir)"))


def turn_on(phone):
    phone.go("/settings")
    switch(phone).click()
    phone.see("Notifications are on.")


def languages(player):
    return [each["language"] for each in ok(player.get("/players/me/subscriptions"))["items"]]


def play_until_turn_of(seat, players, match):
    match = players[0].read(match)
    while match["to_act"] != seat:
        match = step(players, match, lambda moves: next(move for move in moves if move["type"] == "discard"))
    return match


def news(match_id, body, turns=1):
    return {
        "match_id": match_id,
        "title": "Mille Bornes",
        "body": body,
        "path": f"/match/{match_id}",
        "turns": turns,
    }


def test_a_friend_is_called_back_to_a_slow_match_and_again_after_changing_phone(named_phones, subscriptions):
    old = named_phones.open("/devices", player="Zoé", **ALLOWED)
    keychain = Authenticator(old)
    old.tap("Save my player")
    old.see("Your player is saved.")
    turn_on(old)
    zoe = api_of(old)
    players = [zoe, zoe.new_player("Léo")]
    match = zoe.create(turn_seconds=THREE_DAYS)
    table = f"/match/{match['id']}"
    sockets = []
    old.page.on("websocket", lambda socket: sockets.append(socket))
    old.go(table)
    old.until(lambda: sockets)
    old.settle()
    players[1].join(match)
    old.until(lambda: old.ids("card-"))
    play_until_turn_of(1, players, match)
    old.see("Léo is playing")
    old.until(lambda: old.page.evaluate("window.badge === 0"))

    set_hidden(old, True)  # The table is still open, in a pocket.
    old.until(lambda: all(socket.is_closed() for socket in sockets))
    play_until_turn_of(0, players, match)
    message = subscriptions[0].next()
    assert (message["type"], message["turns"]) == ("your_turn", 1)
    tray = Tray(old)
    tray.deliver(message)
    assert tray.shown == [[message["title"], message["body"]]]
    set_hidden(old, False)
    old.see("Your turn")
    old.until(lambda: not tray.shown and old.page.evaluate("window.badge === 1"))
    play_until_turn_of(1, players, match)
    passkeys = keychain.passkeys
    old.page.close()

    new = named_phones.open(**ALLOWED)
    Authenticator(new, passkeys)
    new.tap("Sign in with a passkey")
    new.see("My statistics: Zoé")
    new.tap("Turn on notifications")
    new.see("Notifications are on.")
    new.go("/devices")
    new.tap(re.compile(r"Sign out: .*\(Last used today\)"))
    new.tap("Sign out")
    new.see_no(re.compile("Sign out: .*Last used"))
    new.until(lambda: zoe.get("/players/me").status_code == 401)
    players[0] = api_of(new)
    assert languages(players[0]) == ["en"]
    play_until_turn_of(0, players, match)
    tray = Tray(new)
    tray.deliver(subscriptions[1].next())
    assert tray.tap() == ["focus"]
    new.see("Your turn")
    assert (new.route, tray.shown, len(subscriptions[0].messages)) == (table, [], 1)


def test_the_worker_shows_one_notification_a_match_sets_the_badge_and_opens_the_app(named_phones):
    phone = named_phones.open(player="Zoé", **ALLOWED)
    tray = Tray(phone)
    tray.worker.evaluate("() => { navigator.setAppBadge = async count => { self.badge = count } }")
    tray.deliver(news("one", "Your turn"))
    tray.deliver(news("two", "Léo invites you"))
    tray.deliver(news("one", "One hour left", turns=2))
    assert tray.shown == [["Mille Bornes", "Léo invites you"], ["Mille Bornes", "One hour left"]]
    assert tray.worker.evaluate("badge") == 2

    phone.page.goto(f"{phone.url}/api/v1/health")  # A window, but not the app's.
    assert tray.tap() in (["open /match/one"], ["open /match/two"])
    tray.deliver("not JSON")
    assert ["Virage", ""] in tray.shown


def test_the_subscription_follows_the_switch_the_language_and_the_player(named_phones, subscriptions):
    phone = named_phones.open("/settings", player="Zoé", **ALLOWED)
    zoe = api_of(phone)
    elsewhere = Api(zoe.http, ok(zoe.post("/players/me/tokens"), 201)["token"])
    watch_prompts(phone)
    phone.page.evaluate("pushServiceIsDown = true")
    switch(phone).click()
    phone.see("This browser couldn’t reach its notification service.")
    phone.page.evaluate("pushServiceIsDown = false")
    turn_on(phone)
    assert (switch(phone).is_checked(), languages(zoe)) == (True, ["en"])
    assert phone.page.evaluate("prompts") == [["requestPermission", True]] * 2
    phone.tap("Language: Français")
    phone.until(lambda: languages(zoe) == ["fr"])
    phone.tap("Langue: English")
    switch(phone).click()
    phone.until(lambda: not languages(zoe) and not phone.page.evaluate("localStorage.subscription"))
    switch(phone).click()
    phone.until(lambda: languages(zoe))

    phone.page.evaluate("localStorage.removeItem('subscription')")  # As when the browser rotates it.
    phone.reload()
    phone.until(lambda: len(subscriptions) == 3 and phone.page.evaluate("localStorage.subscription"))

    tray, lea = Tray(phone), zoe.new_player("Léa")
    tray.deliver(news("one", "Your turn"))
    phone.go(f"/transfer/{ok(lea.post('/players/me/transfers'), 201)['code']}")
    phone.tap("Play here")
    phone.until(lambda: languages(lea))
    assert (languages(elsewhere), tray.shown, len(subscriptions)) == ([], [], 4)

    phone.go("/settings")
    phone.tap("Delete my player")
    phone.tap("Delete")
    phone.until(lambda: not phone.page.evaluate("localStorage.subscription"))
    assert phone.stored("notifications.v1") is None


def test_a_refusal_is_explained_until_the_permission_is_given_in_the_browsers_settings(named_phones):
    phone = named_phones.open("/settings", player="Zoé", size=TALL, installs=True)
    phone.page.context.grant_permissions([])  # Refuses all the others.
    switch(phone).click()
    phone.see("Notifications are blocked.")
    assert switch(phone).count() == 0
    phone.page.context.grant_permissions(["notifications"])
    phone.until(lambda: phone.page.evaluate("Notification.permission") == "granted")
    set_hidden(phone, False)
    phone.until(switch(phone).count)
    assert not switch(phone).is_checked()


def test_plain_http_has_no_notifications(phones):
    phone = phones.open("/settings", player="Zoé", size=TALL, lan=True)
    phone.see("This browser can’t show notifications, or not from this address.")
