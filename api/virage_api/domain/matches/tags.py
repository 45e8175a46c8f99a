"""The tags under which the live store lists a match."""

from virage_api.domain.matches.stored import Status, StoredMatch, Visibility

PUBLIC_TAG = "public"
MOST_LISTED = 10_000
"""The most matches that are read under one tag."""


def player_tag(player_id: str) -> str:
    return f"player:{player_id}"


def offer_tag(player_id: str) -> str:
    return f"offer:{player_id}"


def muted_tag(player_id: str) -> str:
    return f"muted:{player_id}"


def invite_tag(code: str) -> str:
    return f"invite:{code}"


def pairing_tag(game: str, seats: int, turn_seconds: int | None) -> str:
    return f"pairing:{game}:{seats}:{turn_seconds or 0}"


def is_open_to_all(match: StoredMatch) -> bool:
    """Whether anyone may join with no code. A rematch keeps its seats for those who played before."""
    return match.visibility is Visibility.PUBLIC and (
        match.rematch_of is None or match.started_at is not None
    )


def tags_of(match: StoredMatch) -> set[str]:
    tags = {
        invite_tag(match.invite_code),
        *map(player_tag, match.player_ids),
        *map(offer_tag, match.offered_to),
        *map(muted_tag, match.muted),
    }
    if is_open_to_all(match) and not match.ended:
        tags.add(PUBLIC_TAG)
        if match.status is Status.WAITING:
            tags.add(pairing_tag(match.game, len(match.seats), match.turn_seconds))
    return tags
