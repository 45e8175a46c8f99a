"""The two ladders of ratings: people's, and programs', on which the game's own bots are marks."""

from collections.abc import Sequence
from urllib.parse import parse_qsl, urlsplit

from virage_client.api.history_models import GameStats, Ladder, Leader, Mark, Rating
from virage_client.app.context import use_app
from virage_client.app.kept import use_kept_load
from virage_client.i18n.texts import Texts
from virage_client.ui.hooks import Load


def rankings_route(game: str, ladder: Ladder) -> str:
    return f"/leaderboards/{game}" + ("?ladder=programs" if ladder == "programs" else "")


def ladder_in(route: str) -> Ladder:
    return "programs" if ("ladder", "programs") in parse_qsl(urlsplit(route).query) else "people"


def rating_on(ladder: Ladder, stats: GameStats) -> Rating | None:
    return stats.program_rating if ladder == "programs" else stats.rating


def ladder_to_show(stats: GameStats, *, automated: bool) -> Ladder:
    """That of what the player is today, unless they are rated on the other alone."""
    own: Ladder = "programs" if automated else "people"
    other: Ladder = "people" if automated else "programs"
    return other if rating_on(other, stats) and not rating_on(own, stats) else own


def use_marks(game: str, ladder: Ladder) -> Load[list[Mark]]:
    history = use_app().api.history

    async def fetch() -> list[Mark]:
        return await history.marks(game) if ladder == "programs" else []

    return use_kept_load("marks", fetch, [game, ladder])


def with_marks(leaders: Sequence[Leader], marks: Sequence[Mark], *, is_whole: bool) -> list[Leader | Mark]:
    """The best first. A mark below the last leader waits for the page on which it belongs."""
    reached = [mark for mark in marks if is_whole or mark.rating >= leaders[-1].rating]
    lines: list[Leader | Mark] = [*reached, *leaders]
    return sorted(lines, key=lambda line: -line.rating)


def mark_name(mark: Mark, t: Texts) -> str:
    return t.get(f"level.{mark.bot}", mark.bot.capitalize())
