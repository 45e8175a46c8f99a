"""The stops in the history of a game with partners, hands and points."""

from tests.api.played import CLASSIC
from tests.client.legibility.stop import Stop

REPLAY = "/history/{past_hands}"
PLAYED = ("past_hands",)

STOPS = {
    "history-points": Stop(f"/history?game={CLASSIC}", "#past-", needs=PLAYED),
    "player-points": Stop(f"/players/{{me}}?game={CLASSIC}", "rivals.title", needs=PLAYED),
    "replay-hands": Stop(REPLAY + "?step=60", "#rounds"),
    "replay-hands-list": Stop(REPLAY, "#round-2", ("#rounds",), "rounds.title"),
    "replay-hands-details": Stop(REPLAY, "proof.title", ("details.button",), "DetailsSheet"),
}
