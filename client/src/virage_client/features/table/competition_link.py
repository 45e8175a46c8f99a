"""What leads from a competition's match back to the competition, and on to the player's next match."""

from dataclasses import dataclass

from virage_client.api import Match
from virage_client.app.context import App
from virage_client.app.navigation import competition_route, match_route
from virage_client.features.competitions.live import use_competition
from virage_client.features.competitions.wording import situation_text


@dataclass(frozen=True, slots=True)
class CompetitionLink:
    route: str
    next_match_route: str | None = None
    news: str = ""
    """What the player is waiting for, or how they finished."""


def use_competition_link(app: App, match: Match) -> CompetitionLink | None:
    """The competition is followed only once the player is free for another match."""
    racing = match.you is not None and not match.ended and not match.seats[match.you].resigned
    competition = use_competition(app, None if racing else match.competition_id).value
    if match.competition_id is None:
        return None
    route = competition_route(match.competition_id)
    # The competition may hear of this match's end a moment after the player does.
    if competition is None or competition.your_match == match.id:
        return CompetitionLink(route)
    return CompetitionLink(
        route,
        match_route(competition.your_match) if competition.your_match else None,
        situation_text(competition, app.player.id if app.player else None, app.t),
    )
