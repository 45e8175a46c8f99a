"""Competitions for tests: as plain values with made-up results, and through the API."""

from collections import Counter
from itertools import combinations
from random import Random

from msgspec.structs import replace

from tests.support.api import MILLE_BORNES, ok
from tests.support.servers import eventually
from virage_api.domain.competitions import changes
from virage_api.domain.competitions.stored import (
    CompetitionFormat,
    CompetitionStatus,
    EntrantStatus,
    StoredCompetition,
    TableStatus,
)

CLASSIC = "mille-bornes-classic"


def started(entrants, form="swiss", table_size=2, game=MILLE_BORNES, rounds=None, seed=0, options="{}"):
    """Its entrants are p0, p1 and so on."""
    waiting = StoredCompetition(
        id=f"league{seed}",
        name="League",
        organiser_id="organiser",
        invite_code="CODE",
        game=game,
        rules_version=1,
        options=options,
        format=CompetitionFormat(form),
        table_size=table_size,
        turn_seconds=60,
        rated=True,
        chosen_rounds=rounds,
        total_rounds=rounds,
        created_at=0,
        starts_at=None,
        entrants={f"p{number}": EntrantStatus.ACTIVE for number in range(entrants)},
    )
    return changes.start(waiting)


def with_results(competition):
    """The last round is opened and ended, with places by lot."""
    last, random = competition.rounds[-1], Random(len(competition.rounds))
    tables = []
    for table in last.tables:
        luck = {seat.team: random.random() for seat in table.seats}
        seats = [
            replace(seat, place=1 + sum(luck[other.team] > luck[seat.team] for other in table.seats))
            for seat in table.seats
        ]
        tables.append(replace(table, seats=tuple(seats), status=TableStatus.FINISHED))
    return replace(
        competition, rounds=(*competition.rounds[:-1], replace(last, tables=tuple(tables), opened=True))
    )


def played(competition, rounds=None):
    """After that many more rounds, or to its end."""
    until = None if rounds is None else len(competition.rounds) + rounds
    while len(competition.rounds) != until:
        competition = changes.go_on(competition, 0)
        if competition.status is CompetitionStatus.FINISHED:
            break
        competition = with_results(competition)
    return competition


def meetings(rounds):
    return Counter(
        pair for each in rounds for table in each.tables for pair in combinations(sorted(table.player_ids), 2)
    )


class League:
    """A competition on a server, with its organiser and its entrants."""

    def __init__(self, api, entrants=4, names=(), **settings):
        self.api, self.organiser = api, api.new_player("Organiser")
        usual = {"name": "Winter league", "game": MILLE_BORNES, "format": "round_robin", "table_size": 2}
        created = ok(self.organiser.post("/competitions", **usual | {"turn_seconds": 3600} | settings), 201)
        self.id, self.code, self.path = (
            created["id"],
            created["invite_code"],
            f"/competitions/{created['id']}",
        )
        self.players = {}
        for name in names or [f"Player {number}" for number in range(entrants)]:
            self.enter(name)

    def enter(self, name):
        player = self.api.new_player(name)
        ok(self.join(player))
        self.players[player.id] = player
        return player

    def join(self, player):
        return player.post(f"{self.path}/join", code=self.code)

    def do(self, action):
        return ok(self.organiser.post(f"{self.path}/{action}"))

    def read(self, **query):
        return ok(self.organiser.get(self.path, **query))

    def until(self, check):
        return eventually(lambda: (shown := self.read()) and check(shown) and shown)

    def seated_at(self, table):
        return [self.players[seat["player_id"]] for seat in table["seats"]]

    def settle(self, table):
        """All resign but those on the side of whoever entered first."""
        seats = sorted(table["seats"], key=lambda seat: list(self.players).index(seat["player_id"]))
        for seat in reversed(seats):
            if seat["team"] != seats[0]["team"]:
                ok(self.players[seat["player_id"]].post(f"/matches/{table['match_id']}/resign"))

    def finish_round(self):
        shown = self.read()
        for table in shown["rounds"][-1]["tables"]:
            if table["status"] == "playing":
                self.settle(table)
        return self.until(lambda later: later["round"] > shown["round"] or later["status"] == "finished")

    def finish(self):
        while (shown := self.finish_round())["status"] != "finished":
            pass
        return shown


def column(shown, field):
    return [standing[field] for standing in shown["standings"]]
