"""The stops at which six players choose their seats."""

from tests.client.legibility.stop import Stop

STOPS = {
    "teams-invitation": Stop("/join/{team_invitation}", "partner.choose"),
    "teams-waiting": Stop("/match/{team_waiting}", "#sit-"),
    "teams-hosting": Stop("/match/{team_hosting}", "#sit-"),
    "teams-result": Stop("/match/{team_result}", "result.rematch", sheet="ResultSheet"),
}
