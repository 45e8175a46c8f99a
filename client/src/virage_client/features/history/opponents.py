"""The opponents that history can be filtered by: people, and levels of bot."""

from collections import Counter
from collections.abc import Sequence

from virage_client.api.history_models import HeadToHead, PlayerStats
from virage_client.i18n.texts import Texts
from virage_client.i18n.wording import seat_names


def opponent_id(rival: HeadToHead) -> str:
    """The value of the `opponent` filter: a player's id, or a level of bot."""
    return rival.player_id or rival.bot or ""


def opponent_names(rivals: Sequence[HeadToHead], t: Texts) -> dict[str, str]:
    """Each rival's name, by `opponent_id`."""
    return {
        opponent_id(rival): t.get(f"level.{rival.bot}", rival.bot.capitalize()) if rival.bot else name
        for rival, name in zip(rivals, seat_names(rivals, t), strict=True)
    }


def opponents_in(stats: PlayerStats | None, t: Texts) -> dict[str, str]:
    """The names of a player's opponents in any game, the most frequent first."""
    rivals = [rival for game in (stats.games if stats else ()) for rival in game.head_to_head]
    by_id = {opponent_id(rival): rival for rival in rivals}
    meetings: Counter[str] = Counter()
    for rival in rivals:
        meetings[opponent_id(rival)] += rival.ahead + rival.level + rival.behind
    return opponent_names([by_id[opponent] for opponent, _ in meetings.most_common()], t)


def opponent_name(opponent: str, stats: PlayerStats | None, t: Texts) -> str:
    """The name for an `opponent` filter. An address may give one whom the player never met."""
    return opponents_in(stats, t).get(opponent) or t.get(f"level.{opponent}", t("browse.player"))
