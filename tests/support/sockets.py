"""A small driver of a match's WebSocket, written from the docs alone."""

import json
from itertools import count

import httpx
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE_SECONDS = 30


def connect_to(http_url, headers, transport=None, **query):
    """`transport` has any further options for `websockets`."""
    url = httpx.URL(http_url.replace("http", "ws", 1), params=query)
    return connect(str(url), additional_headers=headers, proxy=None, max_queue=None, **transport or {})


class MatchSocket:
    """`match` is kept up to date as frames are read, and `events` has all that came with them."""

    def __init__(self, connection):
        self.connection = connection
        self.match = None
        self.events = []
        self.frames = []
        self._ids = count(1)

    def next(self):
        frame = json.loads(self.connection.recv(PATIENCE_SECONDS))
        self.frames.append(frame)
        if frame["type"] in ("match", "update"):
            self.match = frame["match"] if frame["type"] == "match" else self.match | frame["match"]
            self.events += frame["match"]["events"]
        return frame

    def ask(self, data):
        """Send a frame, and give the ack or the problem that answers it."""
        self.connection.send(data if isinstance(data, str | bytes) else json.dumps(data))
        while (frame := self.next())["type"] not in ("ack", "problem"):
            pass
        return frame

    def move(self, seen=None, move=None):
        """By default, the first legal move of the latest match."""
        seen, frame_id = seen or self.match, next(self._ids)
        move = move or seen["legal_moves"][0]
        answer = self.ask({"type": "move", "id": frame_id, "version": seen["version"], "move": move})
        assert answer["id"] == frame_id, answer
        return answer

    def reach(self, version):
        while self.match["version"] < version:
            self.next()
        return self.match

    def until_closed(self):
        """The code with which the server closes it."""
        try:
            while True:
                self.next()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code


def step_over_sockets(sockets, choose=lambda moves: moves[0]):
    """Have the seat to act move, and every socket see it. `sockets` starts with one for each seat."""
    mover = sockets[sockets[0].match["to_act"]]
    ack = mover.move(move=choose(mover.match["legal_moves"]))
    assert ack["type"] == "ack", ack
    for socket in sockets:
        socket.reach(ack["version"])


def play_over_sockets(sockets, choose=lambda moves: moves[0]):
    while sockets[0].match["status"] == "playing":
        step_over_sockets(sockets, choose)
    return sockets[0].match
