"""Competitions for the app's screens to show, run on a real server."""

from tests.support.api import MILLE_BORNES, ok
from tests.support.servers import eventually


class League:
    def __init__(self, organiser, entrants=(), *, existing=None, **more):
        """A new one, or the one whose id is `existing`, which `entrants` then join."""
        usual = {"name": "Winter league", "game": MILLE_BORNES, "format": "swiss", "table_size": 2}
        body = usual | {"turn_seconds": 86_400} | more
        self.organiser, self.entrants = organiser, {}
        self.id = existing or ok(organiser.post("/competitions", **body), 201)["id"]
        self.code = self.read()["invite_code"]
        for entrant in entrants:
            self.enter(entrant)

    def enter(self, player):
        ok(player.post(f"/competitions/{self.id}/join", code=self.code))
        self.entrants[player.id] = player

    def start(self):
        ok(self.organiser.post(f"/competitions/{self.id}/start"))
        return self

    def read(self, viewer=None):
        return ok((viewer or self.organiser).get(f"/competitions/{self.id}", round="latest"))

    def match_of(self, player):
        return self.read(player)["your_match"]

    def wait_for(self, check):
        eventually(lambda: check(self.read()))

    def finish_table(self, table, winner=None):
        """Everyone resigns but the `winner`, who by default has the first seat."""
        for seat in table["seats"]:
            if seat["player_id"] != (winner.id if winner else table["seats"][0]["player_id"]):
                self.entrants[seat["player_id"]].act({"id": table["match_id"]}, "resign")

    def finish_round(self):
        """It returns once the next round is open, or the competition is over."""
        before = self.read()
        for table in before["rounds"][-1]["tables"]:
            if table["status"] == "playing":
                self.finish_table(table)
        self.wait_for(lambda now: now["round"] > before["round"] or now["status"] == "finished")
