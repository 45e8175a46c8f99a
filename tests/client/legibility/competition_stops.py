"""The stops of a competition, from its form to its podium."""

from tests.client.legibility.stop import Stop, sheet

WAITING, PLAYING = "/competitions/{league_waiting}", "/competitions/{league}"
MINE = ("league_waiting", "league", "league_over")

STOPS = {
    "league-home": Stop("/", "competitions.mine", needs=MINE),
    "league-list": Stop("/competitions", "competitions.past", needs=MINE),
    "league-new": Stop("/competitions/new", "competition.round_robin.note", ("competition.round_robin",)),
    "league-invitation": Stop("/enter/{league_invitation}", "competition.enter", named=False),
    "league-closed": Stop("/enter/{league_closed}", "competition.closed"),
    "league-waiting": Stop(WAITING, "#entrant-"),
    "league-start": sheet(WAITING, "competition.start.title", "competition.start"),
    "league-standings": Stop(PLAYING, "competition.play"),
    "league-round": Stop(
        PLAYING, "competition.forfeit", ("competition.by_round", "competition.round.previous")
    ),
    "league-entrant": Stop(PLAYING, "#table-", ("#entrant-",), "EntrantSheet"),
    "league-menu": Stop(PLAYING, "competition.end", ("menu",), "competition.title"),
    "league-invite": Stop(PLAYING, "#code", ("menu", "competition.invite"), "competition.invite"),
    "league-scoring": sheet(PLAYING, "competition.scoring", "competition.scoring.how"),
    "league-withdraw": sheet(PLAYING, "competition.withdraw.title", "menu", "competition.withdraw"),
    "league-remove": sheet(PLAYING, "competition.remove.title", "#entrant-", "competition.remove"),
    "league-void": sheet(PLAYING, "competition.void.title", "competition.by_round", "competition.void.name"),
    "league-end": sheet(PLAYING, "competition.end.title", "menu", "competition.end"),
    "league-table-menu": Stop("/match/{league_match}", "competition.its_standings", ("menu",), "_menu"),
    "league-result": Stop("/match/{league_result}", "competition.next_match", sheet="ResultSheet"),
    "league-podium": Stop("/competitions/{league_over}", "#podium-1"),
}
