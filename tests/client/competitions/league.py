"""Competitions for the app's screens to show, run on a real server."""

from tests.support.api import MILLE_BORNES, ok
from tests.support.servers import eventually


class League:
    """A new one, which `entrants` have joined."""

    def __init__(self, organiser, entrants=(), **more):
        usual = {"name": "Winter league", "game": MILLE_BORNES, "format": "swiss", "table_size": 2}
        made = ok(organiser.post("/competitions", **usual | {"turn_seconds": 86_400} | more), 201)
        self.organiser, self.id, self.code = organiser, made["id"], made["invite_code"]
        self.entrants = {}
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

    def finish_table(self, table):
        """Everyone but the first seat's side resigns."""
        for seat in table["seats"]:
            if seat["team"] != table["seats"][0]["team"]:
                self.entrants[seat["player_id"]].act({"id": table["match_id"]}, "resign")

    def finish_round(self):
        """It returns once the next round is open, or the competition is over."""
        before = self.read()
        for table in before["rounds"][-1]["tables"]:
            if table["status"] == "playing":
                self.finish_table(table)
        eventually(lambda: (now := self.read())["round"] > before["round"] or now["status"] == "finished")
