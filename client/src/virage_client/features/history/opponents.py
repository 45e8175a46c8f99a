"""The opponents that history can be filtered by: people, and levels of bot."""

from collections import Counter
from collections.abc import Sequence

from virage_client.api.history_models import HeadToHead, PlayerStats
from virage_client.i18n.names import Named, player_names
from virage_client.i18n.texts import Texts


def opponent_id(rival: HeadToHead) -> str:
    """The value of the `opponent` filter: a player's id, or a level of bot."""
    return rival.player_id or rival.bot or ""


def names_on_page(player: PlayerStats, rivals: Sequence[HeadToHead], t: Texts) -> dict[str, str]:
    """The name of a player by their id, and of each of their rivals by `opponent_id`."""
    people: dict[str, Named] = {rival.player_id: rival for rival in rivals if rival.player_id}
    levels = {rival.bot: t.get(f"level.{rival.bot}", rival.bot.capitalize()) for rival in rivals if rival.bot}
    return player_names({player.player_id: player, **people}, t) | levels


def opponents_in(stats: PlayerStats | None, t: Texts) -> dict[str, str]:
    """The names of a player's opponents in any game, the most frequent first."""
    if stats is None:
        return {}
    rivals = [rival for game in stats.games for rival in game.head_to_head]
    names = names_on_page(stats, rivals, t)
    meetings: Counter[str] = Counter()
    for rival in rivals:
        meetings[opponent_id(rival)] += rival.ahead + rival.level + rival.behind
    return {opponent: names[opponent] for opponent, _ in meetings.most_common()}


def opponent_name(opponent: str, stats: PlayerStats | None, t: Texts) -> str:
    """The name for an `opponent` filter. An address may give one whom the player never met."""
    return opponents_in(stats, t).get(opponent) or t.get(f"level.{opponent}", t("browse.player"))
