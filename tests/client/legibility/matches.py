"""The players and matches that the walk looks at. Each is made when a route first names it."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import count
from random import Random

from tests.client.history.played import keenest, walkover
from tests.support.api import MILLE_BORNES, SCRAP_RACER, Api, everyone_moves, ok, play_out, step
from tests.support.league import League
from tests.support.servers import eventually
from virage_client.api import NewMatch
from virage_client.connection.saves import OfflineMatches, Step
from virage_client.device import Storage
from virage_engine import codec
from virage_engine.registry import get_game

NAMES = [
    "Marie-Charlotte de Montmorency",
    "Maximilien-Emmanuel Wawrzyniak",
    "Gwendoline Beaumarchais-Dumont",
    "Mohammed Abdelrahmane Benhamou",
    "Anne-Dominique Châteauneuf",
    "Jean-Barthélemy Grandchamp",
    "Wilhelmina Vandenbroucke",
    "Éléonore-Augustine Quennehen",
]
CLASSIC = "mille-bornes-classic"
COMPETITION = "Championnat d’hiver des anciens de Châteauneuf-sur-Charente"
OTHER_SCRIPTS = ["李雷", "민수", "Zoé 🚗"]


def saved_match(game_id, seats, suits, write, bots=0):
    """The id of a match on the device, stopped at the first decision of a person that `suits(view, moves)`.

    With no `suits` it is played to its end. `write` is given the save's key and text.
    """
    game = get_game(game_id)
    matches = OfflineMatches(Storage({}, write))
    new = NewMatch(game=game_id, seats=seats, bots=["expert"] * bots)
    save = matches.load(matches.create(new, NAMES[: seats - bots]))
    for seed in count():
        save.seed, save.steps, chance = f"{seed:064x}", [], Random(seed)
        state, _ = game.start(save.setup())
        while (seat := game.to_act(state)) is not None:
            view, moves = game.view(state, seat), game.legal_moves(state)
            if suits and seat in save.people and suits(view, moves):
                break
            careless = chance.random() < 0.3
            move = (
                chance.choice(moves)
                if careless
                else game.levels["rookie"].bot.choose(view, moves, (), chance)
            )
            game.apply(state, move)
            save.steps.append(Step(codec.dump(move)))
        if (seat is None) == (suits is None):
            break
    save.to_act = seat
    save.seats = [
        replace(each, picks=picks) for each, picks in zip(save.seats, game.picks(state), strict=True)
    ]
    matches.store(save)
    return save.id


class OnServer:
    """Its attributes fill the blanks of a route, as in `/match/{waiting}`."""

    def __init__(self, url, player):
        self._api = Api.at(url)
        self._me = Api(self._api.http, player["token"], player["id"])
        self._friends = [self._api.new_player(name) for name in NAMES[1:]]

    def __getitem__(self, name):
        return getattr(self, name)

    def _table(self, game=MILLE_BORNES, seats=2, people=None, **more):
        """The players by seat, and their match."""
        players = [self._me, *self._friends][: people or seats]
        match = self._me.create(game, seats, **more)
        for player in players[1:]:
            player.join(match)
        return players, self._me.read(match)

    def _after_some_moves(self, to_act, **more):
        players, match = self._table(seats=4, **more)
        for _ in range(13):
            match = step(players, match, keenest)
        while match["to_act"] != to_act or match["view"]["pending_attack"]:
            match = step(players, match, keenest)
        return match["id"]

    @cached_property
    def waiting(self):
        return self._table(SCRAP_RACER, 8, people=4, visibility="public", turn_seconds=86400)[1]["id"]

    @cached_property
    def invitation(self):
        match = self._friends[0].create(SCRAP_RACER, 8, visibility="public")
        self._friends[1].join(match)
        return match["invite_code"]

    @cached_property
    def late_invitation(self):
        match = self._friends[0].create()
        self._friends[1].join(match)
        self._friends[1].act(match, "resign")
        return match["invite_code"]

    @cached_property
    def not_invited(self):
        return self._friends[0].create(SCRAP_RACER, 4)["id"]

    @cached_property
    def other_scripts(self):
        match = self._me.create(SCRAP_RACER, 8)
        for name in OTHER_SCRIPTS:
            self._api.new_player(name).join(match)
        return match["id"]

    @cached_property
    def on_the_clock(self):
        return self._after_some_moves(0, turn_seconds=3600, visibility="public")

    @cached_property
    def their_turn(self):
        return self._after_some_moves(1, turn_seconds=None)

    @cached_property
    def resigned(self):
        match = {"id": self._after_some_moves(1, turn_seconds=3600)}
        self._me.act(match, "resign")
        return match["id"]

    @cached_property
    def watched(self):
        match = self._friends[0].create(turn_seconds=3600)
        everyone_moves(self._friends[:2], self._friends[1].join(match))
        return match["id"]

    @cached_property
    def rematch_offered(self):
        match = walkover(self._friends[0], self._me, rated=True)
        self._friends[0].post(f"/matches/{match['id']}/rematch").raise_for_status()
        return match["id"]

    @cached_property
    def rematch_asked(self):
        match = walkover(self._friends[1], self._me)
        self._me.post(f"/matches/{match['id']}/rematch").raise_for_status()
        return match["id"]

    @cached_property
    def past_cards(self):
        return play_out(*self._table(seats=4), keenest)["id"]

    @cached_property
    def past_dice(self):
        return play_out(*self._table(SCRAP_RACER, 8, options={"laps": 1}), keenest)["id"]

    @cached_property
    def past_hands(self):
        return play_out(*self._table(CLASSIC, 6, options={"target_points": 3500}), keenest)["id"]

    @cached_property
    def program(self):
        programs = [self._api.new_player(name, automated=True) for name in NAMES[1:3]]
        match = programs[1].join(programs[0].create(visibility="public"))
        programs[1].act(everyone_moves(programs, match), "resign")
        programs[0].get("/players/me/stats").raise_for_status()  # which has the match counted
        return programs[0].id

    @cached_property
    def analysed(self):
        players, match = self._table()
        for _ in range(14):
            match = step(players, match, keenest)
        self._friends[0].act(match, "resign")
        eventually(lambda: self._me.get(f"/history/{match['id']}/analysis", wait=30).status_code == 200, 300)
        return match["id"]

    @cached_property
    def contacts(self):
        """Two friends, a request each way, a blocked player and a recent opponent. Two look alike."""
        namesake = self._api.new_player(NAMES[1])
        for friend in (self._friends[0], namesake):
            ok(self._me.request("PUT", f"/players/me/friends/{friend.id}"))
        for asker in (self._friends[0], namesake, self._friends[3]):
            ok(asker.request("PUT", f"/players/me/friends/{self.me}"))
        ok(self._me.request("PUT", f"/players/me/friends/{self._friends[4].id}"))
        ok(self._me.request("PUT", f"/players/me/blocks/{self._api.new_player(NAMES[6]).id}"), 204)
        walkover(self._me, self._friends[2])
        return [self._friends[0].id, self._friends[3].id]

    @property
    def friend(self):
        return self.contacts[0]

    @property
    def asker(self):
        return self.contacts[1]

    @cached_property
    def invited(self):
        return self._friends[0].create(SCRAP_RACER, 4, invite=[self.me], turn_seconds=259200)["id"]

    @cached_property
    def inviting(self):
        match = self._me.create(seats=4, bots=["standard"], invite=[self.friend, self._friends[1].id])
        self._friends[1].act(match, "decline")
        return match["id"]

    @cached_property
    def freed(self):
        match = self._me.join(self._friends[0].create(seats=3))
        ok(self._friends[0].request("DELETE", f"/matches/{match['id']}/seats/1"))
        return match["id"]

    @cached_property
    def paired(self):
        for player in (self._friends[0], self._me):
            match = ok(player.post("/pairings", game=SCRAP_RACER, seats=4, turn_seconds=86400))
        return match["id"]

    def _three_of_six(self, host, guest):
        match = host.create(CLASSIC, 6)
        guest.join(match, seat=3)
        return self._friends[1].join(match)

    @cached_property
    def team_invitation(self):
        return self._friends[1].join(self._friends[0].create(CLASSIC, 6))["invite_code"]

    @cached_property
    def team_waiting(self):
        return self._three_of_six(self._friends[0], self._me)["id"]

    @cached_property
    def team_hosting(self):
        return self._three_of_six(self._me, self._friends[0])["id"]

    @cached_property
    def team_result(self):
        players, match = self._table(CLASSIC, 6, options={"target_points": 1})
        return play_out(players, match)["id"]

    def _among_lookalikes(self, game, seats, **more):
        match = self._me.create(game, seats, bots=["expert"] * (seats - 3), **more)
        for _ in range(2):
            self._api.new_player(NAMES[1]).join(match)
        return match["id"]

    @cached_property
    def lookalike_cards(self):
        return self._among_lookalikes(MILLE_BORNES, 4, options={"first_seat": 0})

    @cached_property
    def lookalike_dice(self):
        return self._among_lookalikes(SCRAP_RACER, 8, bot_delay_ms=0)

    def _second_match(self):
        match = walkover(self._me, self._friends[1])
        self._friends[1].act(match, "rematch")
        return self._me.act(self._me.act(match, "rematch"), "resign")

    @cached_property
    def series(self):
        return self._second_match()["id"]

    @cached_property
    def series_waiting(self):
        return self._me.act(self._second_match(), "rematch")["id"]

    def _competition(self, organiser, entrants, **more):
        more = {
            "name": COMPETITION,
            "game": SCRAP_RACER,
            "table_size": 3,
            "rounds": 3,
            "round_seconds": 432_000,
        } | more
        return League(organiser, entrants, **more)

    @cached_property
    def league_waiting(self):
        starts_at = (datetime.now(UTC) + timedelta(days=20)).isoformat()
        return self._competition(self._me, self._friends[:3], starts_at=starts_at).id

    @cached_property
    def league_invitation(self):
        return self._competition(self._friends[0], self._friends[:2]).code

    @cached_property
    def league_closed(self):
        return self._competition(self._friends[0], self._friends[:2], format="round_robin").start().code

    @cached_property
    def _second_round(self):
        league = self._competition(self._me, [self._me, *self._friends[:5]]).start()
        first = league.match_of(self._me)
        league.finish_round()
        return league, first

    @property
    def league(self):
        return self._second_round[0].id

    @property
    def league_result(self):
        return self._second_round[1]

    @property
    def league_match(self):
        return self._second_round[0].match_of(self._me)

    @cached_property
    def league_over(self):
        league = self._competition(self._friends[0], [self._me, *self._friends[:5]], rounds=2).start()
        league.finish_round()
        league.finish_round()
        return league.id

    @property
    def me(self):
        return self._me.id
