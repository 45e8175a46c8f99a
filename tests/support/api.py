"""A small driver of the HTTP API, written from the contract alone."""

import json
from contextlib import contextmanager

import httpx

from tests.support.sockets import MatchSocket, connect_to

MILLE_BORNES = "mille-bornes"
SCRAP_RACER = "scrap-racer"


def ok(response, status=200):
    assert response.status_code == status, f"{response.status_code}: {response.text}"
    return response.json() if response.content else None


def problem(response, status, code):
    """The document, once it is seen to be this problem."""
    assert response.headers["content-type"] == "application/problem+json", response.text
    document = ok(response, status)
    assert (document["status"], document["code"]) == (status, code), document
    return document


class Api:
    """The API as one player, or with no token as a stranger."""

    def __init__(self, http, token=None, player_id=None):
        self.http = http
        self.token = token
        self.id = player_id
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    @classmethod
    def at(cls, url):
        return cls(httpx.Client(base_url=f"{url}/api/v1", timeout=60, trust_env=False, verify=False))

    def via(self, other):
        """The same player, at the server that `other` talks to."""
        return Api(other.http, self.token, self.id)

    def request(self, method, path, headers=None, **options):
        return self.http.request(method, path, headers=self.headers | (headers or {}), **options)

    def get(self, path, **query):
        return self.request("GET", path, params=query)

    def post(self, path, **body):
        return self.request("POST", path, json=body or None)

    def put(self, path):
        return self.request("PUT", path)

    def delete(self, path):
        return self.request("DELETE", path)

    def with_token(self, **body):
        """The same player, with another token."""
        return Api(self.http, ok(self.post("/players/me/tokens", **body), 201)["token"], self.id)

    def new_player(self, name="Zoé", **more):
        player = ok(self.post("/players", name=name, **more), 201)
        return Api(self.http, player["token"], player["id"])

    def create(self, game=MILLE_BORNES, seats=2, **more):
        return ok(self.post("/matches", game=game, seats=seats, **more), 201)

    def join(self, match, **more):
        return ok(self.post(f"/matches/{match['id']}/join", code=match["invite_code"], **more))

    def act(self, match, action, **body):
        return ok(self.post(f"/matches/{match['id']}/{action}", **body))

    def read(self, match, **query):
        return ok(self.get(f"/matches/{match['id']}", **query))

    def send(self, match, move=None):
        """The response to a move: by default the first legal one."""
        move = move or match["legal_moves"][0]
        return self.post(f"/matches/{match['id']}/moves", version=match["version"], move=move)

    def my_turn(self, match):
        """The match once it waits for this player, or is over."""
        match = self.read(match)
        while match["status"] == "playing" and not match["legal_moves"]:
            match = self.read(match, after=match["version"], wait=20)
        return match

    def match_offering(self, move_types, game, bots):
        """A new match against `bots`, in which this player's first decision offers one of those moves."""
        while True:
            match = self.my_turn(self.create(game, len(bots) + 1, bots=bots, bot_delay_ms=0))
            if move_types & {move["type"] for move in match["legal_moves"]}:
                return match

    @contextmanager
    def stream(self, match, headers=None, **query):
        """Its messages, each as a dict of fields. A comment's field is the empty name."""
        with self.events(f"/matches/{match['id']}/stream", headers, **query) as messages:
            yield messages

    @contextmanager
    def news(self, **query):
        """The player's news, each piece as its type and its match's id."""
        with self.events("/players/me/stream", **query) as messages:
            assert next(messages) == {"": "open", "retry": "1000"}
            yield (tuple(message["data"].values()) for message in messages if "data" in message)

    @contextmanager
    def events(self, path, headers=None, **query):
        with self.http.stream("GET", path, params=query, headers=self.headers | (headers or {})) as response:
            assert response.status_code == 200, response.read()
            yield _messages(response.iter_lines())

    def raw_socket(self, match, **options):
        return connect_to(f"{self.http.base_url}matches/{match['id']}/socket", self.headers, **options)

    @contextmanager
    def socket(self, match, **options):
        """A `MatchSocket` that has read its first frame."""
        with self.raw_socket(match, **options) as connection:
            socket = MatchSocket(connection)
            first = socket.next()
            assert first["type"] == "match", first
            yield socket

    def socket_refusal(self, match, **options):
        """The code of the problem with which a socket is refused."""
        with self.raw_socket(match, **options) as connection:
            socket = MatchSocket(connection)
            frame = socket.next()
            assert (frame["type"], frame["id"]) == ("problem", None), frame
            assert socket.until_closed() == 4000 + frame["problem"]["status"]
            return frame["problem"]["code"]


def _messages(lines):
    fields = {}
    for line in lines:
        if line:
            name, _, value = line.partition(": ")
            fields[name] = json.loads(value) if name == "data" else value
        else:
            yield fields
            fields = {}


def seat_players(api, seats=2, game=MILLE_BORNES, **more):
    """New players by seat, and the started match as the first of them sees it."""
    players = [api.new_player(f"Player {seat}") for seat in range(seats - len(more.get("bots", ())))]
    match = players[0].create(game, seats, **more)
    for player in players[1:]:
        player.join(match)
    return players, players[0].read(match)


def step(players, match, choose=lambda moves: moves[0]):
    """Have the player on turn move. Returns the match as they then see it."""
    player = players[match["to_act"]]
    seen = player.read(match)
    return ok(player.send(seen, choose(seen["legal_moves"])))


def everyone_moves(players, match):
    """Play until each seat has moved, which makes the match a rated one."""
    yet_to_move = set(range(len(players)))
    while yet_to_move:
        yet_to_move.discard(match["to_act"])
        match = step(players, match)
    return match


def play_out(players, match, choose=lambda moves: moves[0]):
    """Play to the end, waiting for any bots, which have the last seats."""
    while match["status"] == "playing":
        if match["to_act"] < len(players):
            match = step(players, match, choose)
        else:
            match = players[0].read(match, after=match["version"], wait=20)
    return match
