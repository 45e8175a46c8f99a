"""A game's words, for the app and for any other client: its ids' names, its events' sentences, and its reasons.

The words are in `locales` packages: the engine's own has those of every table, and each game has one. Each has a
module for each language, with a `TEXTS` dictionary. A game's `texts_module` has a function `texts(language)`, which
arranges its words as `GameTexts`.
"""

import dataclasses
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum
from functools import cache
from importlib import import_module
from typing import Any, get_args, get_type_hints

from virage_engine.codec import Json, tag_of
from virage_engine.game import AnyGame


class Language(StrEnum):
    EN = "en"
    FR = "fr"


class Referent(StrEnum):
    """Whom a placeholder stands for."""

    SEAT = "seat"
    TEAM = "team"
    PLAYER = "player"


@dataclass(frozen=True, slots=True)
class Variant:
    """A closer sentence, for an event whose fields have all the values in `when`."""

    when: dict[str, Json]
    template: str


@dataclass(frozen=True, slots=True)
class GameTexts:
    """All the words that it takes to tell a match, in one language.

    `names` has a name for each id, `events` a template for each type of event, and `reasons` a sentence for each
    refusal and ending. `people` lists the placeholders that stand for someone. An event's first variant that fits is
    told in place of its template. `minor` has the types of event that the app's log leaves out.
    """

    names: dict[str, str] = field(default_factory=dict)
    events: dict[str, str] = field(default_factory=dict)
    reasons: dict[str, str] = field(default_factory=dict)
    people: dict[str, Referent] = field(default_factory=dict)
    variants: dict[str, list[Variant]] = field(default_factory=dict)
    minor: list[str] = field(default_factory=list)


def words_in(package: str, language: str) -> Mapping[str, str]:
    words: Mapping[str, str] = import_module(f"{package}.locales.{language}").TEXTS
    return words


def refusals_in(package: str, language: str, english: Mapping[Any, str]) -> dict[str, str]:
    """The rules word their refusals in English. Any other language has its own `REFUSALS`."""
    found = english if language == Language.EN else import_module(f"{package}.locales.{language}").REFUSALS
    return {str(code): sentence for code, sentence in found.items()}


def under(words: Mapping[str, str], *prefixes: str) -> dict[str, str]:
    """The words whose key is a prefix, a dot and an id, by that id."""
    keys = ((key.partition("."), text) for key, text in words.items())
    return {name: text for (prefix, _, name), text in keys if prefix in prefixes and "." not in name}


@cache
def table_texts(language: str) -> GameTexts:
    """What is the same in every game."""
    words = words_in("virage_engine", language)
    return GameTexts(
        names=under(words, "name", "level", "reaction") | {"deleted_player": words["seat.deleted"]},
        events=under(words, "event"),
        reasons=under(words, "error")
        | {"resignation": words["result.resignation"], "abandoned": words["result.abandoned.note"]},
        people={"seat": Referent.SEAT, "by": Referent.SEAT, "player_id": Referent.PLAYER},
        variants={
            "left": [Variant({"freed": True}, words["event.left.freed"])],
            "match_ended": [Variant({"status": "abandoned"}, words["event.match_ended.abandoned"])],
        },
        minor=["joined", "left", "renamed", "declined", "match_started", "match_ended"],
    )


def merged(*parts: GameTexts) -> GameTexts:
    """Where two have the same key, the later wins."""
    whole = GameTexts()
    for part in parts:
        whole.names.update(part.names)
        whole.events.update(part.events)
        whole.reasons.update(part.reasons)
        whole.people.update(part.people)
        whole.variants.update(part.variants)
        whole.minor.extend(part.minor)
    return whole


def game_texts(game: AnyGame, language: str = Language.EN) -> GameTexts:
    if language not in set(Language):
        raise ValueError(f"There are no texts in {language!r}: choose from {', '.join(Language)}.")
    # A game written against release 1's protocol may have no `texts_module`.
    if module := getattr(game, "texts_module", ""):
        texts: GameTexts = import_module(module).texts(language)
        return texts
    return merged(table_texts(language), _made_from_ids(game, language))


def ids_of(game: AnyGame) -> set[str]:
    """Every id that a client may meet in the game's pieces, options, moves, views and events."""
    types = game.types
    kinds = {kind for root in (types.options, types.move, types.view, types.event) for kind in _within(root)}
    values = {str(member.value) for kind in kinds if issubclass(kind, Enum) for member in kind}
    return values | {*map(tag_of, members_of(types.move)), *game.pieces.names, *game.levels}


def members_of(union: Any) -> tuple[Any, ...]:
    return get_args(union) or (union,)


def _within(kind: Any) -> Iterator[type]:
    """The classes that a type is made of."""
    if isinstance(kind, type):
        yield kind
    for part in get_type_hints(kind).values() if dataclasses.is_dataclass(kind) else get_args(kind):
        yield from _within(part)


def _made_from_ids(game: AnyGame, language: str) -> GameTexts:
    """For a game with no words of its own. An event then reads as "Zoé: rolled (die 4)"."""

    def template(event: Any) -> str:
        fields = [each.name for each in dataclasses.fields(event) if each.name != "type"]
        details = ", ".join(f"{_spaced(name)} {{{name}}}" for name in fields if name != "seat")
        what = _spaced(tag_of(event)) + (f" ({details})" if details else "")
        return f"{{seat}}: {what}" if "seat" in fields else what.capitalize()

    unnamed = sorted(ids_of(game) - table_texts(language).names.keys())
    return GameTexts(
        names={game.id: game.name} | {name: _spaced(name).capitalize() for name in unnamed},
        events={tag_of(event): template(event) for event in members_of(game.types.event)},
    )


def _spaced(name: str) -> str:
    return name.replace("_", " ")
