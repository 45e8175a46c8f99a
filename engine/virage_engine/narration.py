"""Tells an event from a game's texts. The app's log does, and the API's guide gives other clients the same rule."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from virage_engine.codec import Json, dump
from virage_engine.texts import GameTexts, Referent

_PLACEHOLDER = re.compile(r"\{([\w.]+)\}")
_MEASURES: dict[str, Callable[[Any], Json]] = {
    "length": len,
    "last": lambda items: items[-1],
    "abs": abs,
    "sign": lambda number: (number > 0) - (number < 0),
}


@dataclass(frozen=True, slots=True)
class People:
    """What to call those whom events speak of."""

    seats: Sequence[str]
    teams: Sequence[int] = ()
    """Each seat's team. Without them, each seat is a team of its own."""
    players: Mapping[str, str] = field(default_factory=dict)
    """By id. Whoever is missing is told as a deleted player."""


def say(texts: GameTexts, event: Any, people: People) -> str | None:
    """The sentence for an event, given as JSON or as its dataclass. None for a type that `texts` doesn't know."""
    fields = dump(event)
    fitting = (
        variant.template
        for variant in texts.variants.get(fields["type"], ())
        if all(_value_at(path, fields) == value for path, value in variant.when.items())
    )
    template = next(fitting, texts.events.get(fields["type"]))
    return template and _PLACEHOLDER.sub(lambda found: _fill(found[1], fields, texts, people), template)


def log_sentence(texts: GameTexts, event: Any, people: People) -> str | None:
    """As `say`, for an event's dataclass, but None for a minor one."""
    return None if event.type in texts.minor else say(texts, event, people)


def _value_at(path: str, value: Json) -> Json:
    for step in path.split("."):
        if value is None or isinstance(value, dict):
            value = value and value.get(step)
        else:
            value = value[int(step)] if step.isdigit() else _MEASURES[step](value)
    return value


def _fill(path: str, event: Json, texts: GameTexts, people: People) -> str:
    names, who = texts.names, texts.people.get(path)

    def listed(items: Sequence[str]) -> str:
        if len(items) < 2:
            return items[0] if items else names["none"]
        return f"{', '.join(items[:-1])} {names['and']} {items[-1]}"

    def worded(value: Json) -> str:
        if isinstance(value, list):
            return listed([worded(item) for item in value])
        if who is Referent.SEAT:
            return str(people.seats[value])
        if who is Referent.TEAM:
            team = value if isinstance(value, int) else int(path.rpartition(".")[2])
            teams = people.teams or range(len(people.seats))
            return listed([name for name, own in zip(people.seats, teams, strict=True) if own == team])
        if who is Referent.PLAYER and value:
            return people.players.get(value, names["deleted_player"])
        if who is Referent.PLAYER:
            return (
                names.get(event["bot"], names["bot"])
                if event.get("bot")
                else str(people.seats[event["seat"]])
            )
        if value is None or isinstance(value, bool):
            return names[str(value).lower()]
        if isinstance(value, str):
            return names.get(f"{path}.{value}") or names.get(value, value)
        return str(value)

    return worded(_value_at(path, event))
