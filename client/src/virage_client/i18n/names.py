"""What players and bots are called on a screen.

A name that resembles another gets its player's tag, as in "Ana #K7QF". With no tag, as on a device, it gets a number.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Protocol

from virage_client.api import Seat
from virage_client.i18n.texts import Texts

SHORT_NAME = 16
BOT_NAMES = ("Dynbot", "Zigbot", "Klaxbot", "Vifbot", "Pitbot", "Fluxbot", "Cricbot", "Rivbot")
"""By seat, so that a bot has the same name for every viewer, in its replay too."""

_BEFORE_TAG = "\u00a0"
"""A line never breaks there, and no name can hold one."""
_LIKE_A_TAG = re.compile(r"[#＃﹟♯⌗⋕]\s*\w{4}\b")
_AS_LATIN = str.maketrans("авекмнорстухѕіјԁɡьαβεζηικμνορτυχıi1|0", "abekmhopctyxsljdgbabezhlkmnoptyxllllo")


class Named(Protocol):
    """A player, wherever the API names one."""

    @property
    def name(self) -> str | None: ...
    @property
    def tag(self) -> str | None: ...
    @property
    def lookalike(self) -> str | None: ...


def split_tag(label: str) -> tuple[str, str]:
    """The name and the tag of "Ana #K7QF". The tag is empty if there is none."""
    name, _, tag = label.partition(_BEFORE_TAG)
    return name, tag


def shortened(label: str, most: int = SHORT_NAME) -> str:
    """Cut a long name, between words if possible, so that a one-line sentence that holds it fits. A tag is kept."""
    if len(label) <= most:
        return label
    name, tag = split_tag(label)
    room = most - len(tag) - 1 if tag else most
    gap = name.rfind(" ", room // 2, room)
    start = name[: gap if gap > 0 else room - 1].rstrip(" \u200d")
    return f"{start}…{_BEFORE_TAG}{tag}".rstrip()


def for_two_lines(label: str) -> str:
    """For a narrow button, where the end of a long name is cut off, and a tag would go with it."""
    return shortened(label) if split_tag(label)[1] else label


def seated(seats: Iterable[Seat]) -> dict[str, Named]:
    """The people in these seats, by id."""
    return {seat.player_id: seat for seat in seats if seat.player_id}


def lookalikes(people: Mapping[str, Named], *, short: bool = False) -> frozenset[str]:
    """The ids of those whose name resembles another's. With `short`, so do names that are shortened alike."""

    def likenesses(person: Named) -> set[str]:
        name = person.name or ""
        return {_outline(name), _outline(shortened(name) if short else name), person.lookalike or ""} - {""}

    by_id = {player_id: likenesses(person) for player_id, person in people.items() if person.name}
    counts = Counter(likeness for own in by_id.values() for likeness in own)
    return frozenset(player_id for player_id, own in by_id.items() if any(counts[each] > 1 for each in own))


def player_names(people: Mapping[str, Named], t: Texts, *, short: bool = False) -> dict[str, str]:
    """A distinct name for each of the people on a screen, by id."""
    seats = [
        Seat(index, person.name, player_id, tag=person.tag, lookalike=person.lookalike)
        for index, (player_id, person) in enumerate(people.items())
    ]
    return dict(zip(people, seat_names(seats, t, short=short), strict=True))


def seat_names(
    seats: Sequence[Seat], t: Texts, *, short: bool = False, tagged: Collection[str] = ()
) -> list[str]:
    """A distinct name for each taken seat. `tagged` has the `lookalikes` of a screen that names other people too."""
    people = [seat for seat in seats if seat.player_id]
    alike, deleted = lookalikes(seated(people), short=short), sum(seat.name is None for seat in people)

    def needs_tag(seat: Seat) -> bool:
        if seat.name is None:
            return deleted > 1
        return seat.player_id in alike or seat.player_id in tagged or _poses(seat.name, t)

    tags = {seat.seat: seat.tag or str(seat.seat + 1) for seat in people}
    if len(set(tags.values())) < len(tags):  # Four characters can be two players'.
        counts = Counter(tags.values())
        tags = {number: f"{tag}{number + 1}" if counts[tag] > 1 else tag for number, tag in tags.items()}
    shown = {seat.seat for seat in people if needs_tag(seat)}
    # "Ana 2" resembles the second of two Anas only once they are told apart.
    with_tags = {_outline(f"{seat.name}{tags[seat.seat]}") for seat in people if seat.seat in shown}
    shown |= {seat.seat for seat in people if seat.name and _outline(seat.name) in with_tags}

    def label(seat: Seat) -> str:
        if seat.bot is not None:
            return _bot_name(seat.seat, seat.bot, t, short=short)
        name = seat.name or t("seat.deleted" if seat.player_id else "seat.empty")
        whole = f"{name}{_BEFORE_TAG}#{tags[seat.seat]}" if seat.seat in shown else name
        return shortened(whole) if short and seat.name else whole

    return [label(seat) for seat in seats]


def _bot_name(seat: int, level: str, t: Texts, *, short: bool) -> str:
    """With its level, which the short name of a standard bot leaves out."""
    name, key = BOT_NAMES[seat % len(BOT_NAMES)], f"bot.{level}"
    if short and level == "standard":
        return name
    return t(key, name=name) if key in t else f"{name} {level.capitalize()}"


@lru_cache(maxsize=1024)
def _poses(name: str, t: Texts) -> bool:
    """Whether a name seems to have a tag, or to be a bot's, a free seat's or a deleted player's."""
    reserved = ("seat.deleted", "seat.empty", "level.rookie", "level.standard", "level.expert")
    outline = _outline(name)
    return (
        _LIKE_A_TAG.search(name) is not None
        or outline.startswith(tuple(map(_outline, BOT_NAMES)))
        or any(outline == _outline(t(key)) for key in reserved)
    )


@lru_cache(maxsize=1024)
def _outline(name: str) -> str:
    """A name without its case, accents, spaces and punctuation. The server's `lookalike` knows more alphabets."""
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_AS_LATIN)
    kept = (c for c in letters if not "\u0300" <= c <= "\u036f" and unicodedata.category(c)[0] not in "PZ")
    return "".join(kept) or name
