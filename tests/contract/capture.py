"""Capture the contract's examples from the real application: python -m tests.contract.capture"""

import asyncio
import json
import re
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from unittest.mock import patch

import httpx
import msgspec
from cryptography.hazmat.primitives.asymmetric.ec import derive_private_key

from tests.support.api import MILLE_BORNES, SCRAP_RACER
from tests.support.authenticator import Authenticator
from virage_api.app import create_app
from virage_api.server.openapi import examples
from virage_api.server.openapi.contract import contract
from virage_api.settings import Settings

EXAMPLES = Path(examples.__file__).with_name("examples.json")
START_SECONDS = 1_780_000_000
FIREFOX = "Mozilla/5.0 (Android 15; Mobile; rv:140.0) Gecko/140.0 Firefox/140.0"
SUBSCRIPTION = {
    "endpoint": "https://push.example/send/4f1c",
    "keys": {
        "p256dh": "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU",
        "auth": "AAECAwQFBgcICQoLDA0ODw",
    },
    "language": "fr",
}


class Recorder:
    def __init__(self):
        self.http = None
        self.routes = {}
        self.exchanges = []
        self.seconds = START_SECONDS
        self.random = Random(START_SECONDS)

    def time_ns(self):
        return self.seconds * 10**9

    async def ask(self, summary, operation, player=None, body=None, query=None, **path):
        """The answer. With a summary, the exchange becomes an example."""
        method, template = self.routes[operation]
        headers = {"Authorization": f"Bearer {player['token']}"} if player else {}
        if method != "GET":
            self.seconds += 1
            # Afresh each time, because background work draws ids too, and how many depends on its speed.
            self.random.seed(self.seconds)
        response = await self.http.request(
            method, template.format(**path), headers=headers, json=body, params=query
        )
        media_type = response.headers.get("content-type", "").partition(";")[0]
        answer = _read(media_type, response.text)
        if summary:
            name = answer["code"] if response.is_error else re.sub(r"\W+", "_", summary.lower())
            request = None if response.is_error else body
            self.exchanges.append(
                examples.Exchange(operation, name, summary, response.status_code, media_type, answer, request)
            )
        return answer


def _read(media_type, text):
    if media_type == "text/event-stream":
        first = next(message for message in text.split("\n\n") if "data: " in message)
        fields = dict(line.split(": ", 1) for line in first.splitlines())
        return {name: int(value) if name == "retry" else value for name, value in fields.items()}
    if media_type.endswith(("/json", "+json")):
        # The last digits of a rating depend on the machine's mathematics library.
        return json.loads(text, parse_float=lambda digits: round(float(digits), 4))
    return text


async def _players(ask):
    zoe = await ask("A person", "create_player", body={"name": "Zoé"})
    sam = await ask(None, "create_player", body={"name": "Sam"})
    await ask("A program", "create_player", body={"name": "Speedy", "automated": True})
    await ask("A name that is too long", "create_player", body={"name": "Z" * 33})
    await ask("Yourself", "get_me", zoe)
    await ask("No token", "get_me")
    await ask("A new name", "update_me", sam, {"name": "Samuel"})
    await ask("Another player", "get_player", player_id=sam["id"])
    await ask("A token for a program", "create_token", zoe, {"label": "My bot", "scope": "play"})
    await ask("Two tokens", "list_tokens", zoe)
    await ask("A ticket", "create_ticket", zoe)
    transfer = await ask("A code", "create_transfer", zoe)
    await ask("On the other device", "redeem_transfer", body={"code": transfer["code"]})
    return zoe, sam


async def _ways_in(ask, zoe):
    await ask("A code to write down", "create_recovery_code", zoe)
    await ask("You have one", "get_recovery", zoe)
    phone = Authenticator("http://localhost", b"example")
    offer = await ask("For a first passkey", "create_passkey_options", zoe)
    await ask("From a phone", "add_passkey", zoe, {"credential": phone.create(offer["options"])})
    offer = await ask("For any passkey", "create_sign_in_options")
    answer = {"credential": phone.get(offer["options"])}
    await ask("On another device", "sign_in_with_passkey", body=answer)
    await ask("The same answer again", "sign_in_with_passkey", body=answer)
    await ask("One passkey", "list_passkeys", zoe)


async def _people(ask, zoe, sam):
    await ask("After one match", "list_recent_opponents", zoe)
    await ask("A request", "add_friend", zoe, player_id=sam["id"])
    await ask("A request that waits for you", "list_friends", sam)
    table = await ask("The first to ask", "pair", zoe, {"game": MILLE_BORNES, "seats": 3, "turn_seconds": 60})
    this = {"match_id": table["id"]}
    await ask("A friend", "invite_players", zoe, {"players": [sam["id"]]}, **this)
    await ask(None, "join_match", sam, **this)
    await ask("The second seat", "free_seat", zoe, seat=1, **this)
    await ask(None, "block_player", sam, player_id=zoe["id"])
    await ask("One player", "list_blocks", sam)


async def _notifications(ask, app, zoe):
    """These come last: the subscription ends before anything is posted to it, and the stream ends with the server."""
    await ask("This server's", "get_push_key")
    nobody = await ask(None, "create_player", body={"name": "Lou"})
    made = await ask("In French", "subscribe", nobody, SUBSCRIPTION)
    await ask("One device", "list_subscriptions", nobody)
    await ask(None, "unsubscribe", nobody, subscription_id=made["id"])
    app.state.waiters.close()
    await ask("A turn that waits", "stream_news", zoe)


async def _short_race(ask, zoe, sam):
    """Returns its id, once it has ended."""
    settings = {"game": MILLE_BORNES, "seats": 2, "options": {"first_seat": 0}, "turn_seconds": 60}
    match = await ask("Mille Bornes with a friend", "create_match", zoe, settings)
    this, code = {"match_id": match["id"]}, match["invite_code"]
    await ask("An open table", "get_invite", code=code)
    await ask("No such code", "get_invite", code="AAAAAAAA")
    await ask("A wrong code", "join_match", sam, {"code": "AAAAAAAA"}, **this)
    await ask("The last seat", "join_match", sam, {"code": code}, **this)
    await ask("Your matches", "list_matches", zoe)
    await ask("One match waits", "get_turns", zoe)
    match = await ask("Your turn in Mille Bornes", "get_match", zoe, **this)

    move = {"version": match["version"], "move": match["legal_moves"][0]}
    impossible = move | {"move": {"type": "coup_fourre"}}
    await ask("Out of turn", "make_move", sam, move, **this)
    await ask("Against the rules", "make_move", zoe, impossible, **this)
    await ask("A move in Mille Bornes", "make_move", zoe, move, **this)
    await ask("Too late", "make_move", zoe, impossible, **this)
    await ask("A cheer", "send_reaction", sam, {"reaction": "well_played"}, **this)
    match = await ask(None, "get_match", sam, **this)
    await ask(None, "make_move", sam, {"version": match["version"], "move": match["legal_moves"][0]}, **this)
    await ask("A match with a clock", "nudge_match", sam, **this)
    await ask("The end by resignation", "resign_match", sam, **this)
    await ask("A first message", "stream_match", zoe, **this)
    again = await ask("The first to ask", "rematch", zoe, **this)
    await ask("The host calls it off", "leave_match", zoe, match_id=again["id"])
    again = await ask(None, "rematch", zoe, **this)
    await ask("The only other player says no", "decline_match", sam, match_id=again["id"])
    return match["id"]


async def _friendly(ask, zoe, sam):
    settings = {"game": MILLE_BORNES, "seats": 2, "options": {"first_seat": 0}, "rated": False}
    match = await ask(None, "create_match", zoe, settings)
    await ask(None, "join_match", sam, {"code": match["invite_code"]}, match_id=match["id"])
    await ask("Two minutes to move", "nudge_match", sam, match_id=match["id"])


async def _history(ask, zoe, match_id):
    await ask("One match", "list_history", zoe)
    await ask("A race of two moves", "get_record", match_id=match_id)
    await ask("A race of two moves", "get_frames", match_id=match_id)
    while "items" not in await ask(None, "get_analysis", query={"wait": 30}, match_id=match_id):
        pass
    await ask("A race of two moves", "get_analysis", match_id=match_id)
    await ask("A row a seat", "export_history", zoe, query={"format": "csv"})
    await ask("After one win", "get_statistics", player_id=zoe["id"])
    await ask("Against one opponent", "get_my_statistics", zoe, opponent="expert")
    await ask("After one win", "get_my_rating_chart", zoe, game=MILLE_BORNES)
    await ask("After one win", "get_rating_chart", zoe, player_id=zoe["id"], game=MILLE_BORNES)
    await ask("After one match", "get_leaderboard", game=MILLE_BORNES)


async def _against_bots(ask, zoe):
    settings = {"game": MILLE_BORNES, "seats": 2, "options": {"first_seat": 0}}
    match = await ask(None, "create_match", zoe, settings)
    await ask("A bot takes the empty seat", "start_match", zoe, match_id=match["id"])
    await ask("A hint", "get_hint", zoe, match_id=match["id"])
    settings = {"game": SCRAP_RACER, "seats": 3, "bots": ["rookie", "standard"], "bot_delay_ms": 5000}
    await ask("Scrap Racer against two bots", "create_match", zoe, settings)


async def _competition(ask):
    zoe, sam, ada = [await ask(None, "create_player", body={"name": name}) for name in ("Zoé", "Sam", "Ada")]
    settings = {"game": MILLE_BORNES, "format": "swiss", "table_size": 2, "turn_seconds": 86400, "rounds": 3}
    league = await ask("A day for each move", "create_competition", zoe, {"name": "Winter league"} | settings)
    this, code = {"competition_id": league["id"]}, {"code": league["invite_code"]}
    await ask("Before anyone has entered", "get_competition_invite", **code)
    await ask("The first to enter", "join_competition", sam, code, **this)
    await ask("A change of mind", "withdraw_from_competition", sam, **this)
    for player in (zoe, sam):
        await ask(None, "join_competition", player, code, **this)
    (match_id,) = (await ask("The first round", "start_competition", zoe, **this))["rounds"][0]["matches"]
    await ask("One in play", "list_competitions", sam)
    await ask("As a spectator", "get_competition", **this)
    await ask("The next round opens", "void_competition_match", zoe, match_id=match_id, **this)
    await ask(None, "join_competition", ada, code, **this)
    await ask("Before she has played", "remove_entrant", zoe, player_id=ada["id"], **this)
    await ask("Ended early", "end_competition", zoe, **this)
    await ask("Two void matches", "export_competition", **this)


async def capture():
    """The text of examples.json."""
    recorder = Recorder()
    random = recorder.random
    with (
        TemporaryDirectory() as folder,
        patch("virage_api.lib.clock.time", SimpleNamespace(time_ns=recorder.time_ns)),
        patch("secrets.token_bytes", random.randbytes),
        patch("secrets.token_hex", lambda size: random.randbytes(size).hex()),
        patch("secrets.choice", random.choice),
        patch(
            "py_vapid.ec.generate_private_key",
            lambda curve, *_, **__: derive_private_key(START_SECONDS, curve),
        ),
    ):
        app = create_app(Settings(Path(folder), serve_app=False, push_hosts=("push.example",)))
        for template, methods in contract(app)["paths"].items():
            recorder.routes |= {
                each["operationId"]: (name.upper(), template) for name, each in methods.items()
            }
        client = httpx.AsyncClient(
            transport=httpx.ASGITransport(app), base_url="http://localhost", headers={"User-Agent": FIREFOX}
        )
        async with app.lifespan(), client as recorder.http:
            await recorder.ask("Up", "get_health")
            await recorder.ask("Open to all", "get_server")
            await recorder.ask("Ready", "get_readiness")
            await recorder.ask("The games", "list_games")
            await recorder.ask("In French", "get_game_texts", game="mille-bornes", query={"lang": "fr"})
            zoe, sam = await _players(recorder.ask)
            await _history(recorder.ask, zoe, await _short_race(recorder.ask, zoe, sam))
            await _against_bots(recorder.ask, zoe)
            await _friendly(recorder.ask, zoe, sam)
            await _people(recorder.ask, zoe, sam)
            await _ways_in(recorder.ask, zoe)
            await _notifications(recorder.ask, app, zoe)
            await _competition(recorder.ask)
    # An exchange a line keeps the file short, and openapi.json shows any change in full.
    return "[\n" + ",\n".join(msgspec.json.encode(each).decode() for each in recorder.exchanges) + "\n]\n"


if __name__ == "__main__":
    EXAMPLES.write_text(asyncio.run(capture()), encoding="utf-8")
