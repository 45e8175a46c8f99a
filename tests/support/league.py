"""A competition on a server, with its organiser and its entrants."""

from tests.support.api import MILLE_BORNES, ok
from tests.support.servers import eventually


class League:
    def __init__(self, organiser, entrants=(), *, existing=None, **settings):
        """A new one, or the one whose id is `existing`, which `entrants` then join."""
        usual = {"name": "Winter league", "game": MILLE_BORNES, "format": "swiss", "table_size": 2}
        body = usual | {"turn_seconds": 86_400} | settings
        self.organiser, self.players = organiser, {}
        self.id = existing or ok(organiser.post("/competitions", **body), 201)["id"]
        self.path = f"/competitions/{self.id}"
        self.code = self.read()["invite_code"]
        for entrant in entrants:
            self.enter(entrant)

    def join(self, player):
        return player.post(f"{self.path}/join", code=self.code)

    def enter(self, player):
        ok(self.join(player))
        self.players[player.id] = player
        return player

    def do(self, action):
        return ok(self.organiser.post(f"{self.path}/{action}"))

    def start(self):
        self.do("start")
        return self

    def read(self, viewer=None, **query):
        return ok((viewer or self.organiser).get(self.path, **query))

    def until(self, check):
        return eventually(lambda: (shown := self.read()) and check(shown) and shown)

    def match_of(self, player):
        return self.read(player)["your_match"]

    def seated_at(self, table):
        return [self.players[seat["player_id"]] for seat in table["seats"]]

    def finish_table(self, table, winner=None):
        """All resign but those on the side of the `winner`, who by default is whoever entered first."""
        teams = {seat["player_id"]: seat["team"] for seat in table["seats"]}
        seated = [player for player in self.players.values() if player.id in teams]
        for player in reversed(seated):
            if teams[player.id] != teams[(winner or seated[0]).id]:
                player.act({"id": table["match_id"]}, "resign")

    def finish_round(self):
        """It returns once the next round is open, or the competition is over."""
        shown = self.read()
        for table in shown["rounds"][-1]["tables"]:
            if table["status"] == "playing":
                self.finish_table(table)
        return self.until(lambda later: later["round"] > shown["round"] or later["status"] == "finished")

    def finish(self):
        while (shown := self.finish_round())["status"] != "finished":
            pass
        return shown


def new_league(api, entrants=4, names=(), **settings):
    """Its organiser and its entrants are new players. It is a round robin at an hour a move, unless told otherwise."""
    names = names or [f"Player {number}" for number in range(entrants)]
    usual = {"format": "round_robin", "turn_seconds": 3600}
    return League(api.new_player("Organiser"), map(api.new_player, names), **usual | settings)


def column(shown, field):
    return [standing[field] for standing in shown["standings"]]
