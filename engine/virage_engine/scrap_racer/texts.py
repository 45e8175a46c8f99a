"""The words of Scrap Racer, arranged for any client."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import product

from virage_engine.codec import Json
from virage_engine.scrap_racer.components import Who
from virage_engine.scrap_racer.events import Cause
from virage_engine.scrap_racer.places import Halt
from virage_engine.scrap_racer.refusals import DETAILS
from virage_engine.texts import (
    GameTexts,
    Referent,
    Variant,
    merged,
    refusals_in,
    table_texts,
    under,
    words_in,
)

_PACKAGE = "virage_engine.scrap_racer"
_FACES = range(1, 7)
_WAYS: dict[str, dict[str, Json]] = {
    "nowhere": {"path.length": 0},
    "forward": {"steps.sign": 1},
    "back": {"steps.sign": -1},
}


@cache
def texts(language: str) -> GameTexts:
    words = words_in(_PACKAGE, language)
    names = under(words, "racer", "boost", "bonus", "deck", "track", "section", "button", "name")
    by_field = {f"halt.{halt}": words[f"halt.{halt}"] for halt in Halt}
    by_field["lane.finished"] = words["name.lane.finished"]
    own = GameTexts(
        names={"scrap-racer": words["title"]} | names | by_field,
        events=under(words, "event"),
        reasons=refusals_in(_PACKAGE, language, DETAILS) | under(words, "why", "ending"),
        people={"winner.seat": Referent.SEAT, "loser.seat": Referent.SEAT},
        variants=_variants(words),
        minor=["turn_started"],
    )
    return merged(table_texts(language), own)


def _variants(words: Mapping[str, str]) -> dict[str, list[Variant]]:
    def variant(key: str, **when: Json) -> Variant:
        return Variant(when, words[f"event.{key}"])

    return {
        "rolled": [variant("rolled.double", double=True)],
        "boost_used": [variant("boost_used.same", before=face, die=face) for face in _FACES],
        "crashed": [variant("crashed.softened", softened=True), variant("crashed.marker")],
        "scrap_cleared": [variant("scrap_cleared.paid", paid=True), variant("scrap_cleared.free")],
        "pit_visited": [variant("pit_visited.no_tile", ability=None), variant("pit_visited.tile")],
        "moved": [*_movements(words)],
        "card_drawn": [*_cards(words)],
        "duelled": [*_duels(words)],
    }


def _movements(words: Mapping[str, str]) -> Iterator[Variant]:
    for cause, (way, when) in product(Cause, _WAYS.items()):
        goes = words[f"goes.{way}"].format(count="{path.length}")
        line = words[f"moved.{cause}"].format(who="{seat}", goes=goes)
        yield Variant({"cause": cause.value, **when, "halt": None}, line)
        yield Variant({"cause": cause.value, **when}, words["halted"].format(line=line, why="{halt}"))


def _cards(words: Mapping[str, str]) -> Iterator[Variant]:
    def variant(when: dict[str, Json], key: str, count: str) -> Variant:
        return Variant(when, words["event.card_drawn.card"].replace("{card}", words[key].format(count=count)))

    yield variant({"card.steps": 0, "card.boosts": 1}, "card.boosts.one", "1")
    yield variant({"card.steps": 0}, "card.boosts", "{card.boosts}")
    for who, (way, sign) in product(Who, (("forward", 1), ("back", -1))):
        yield variant(
            {"card.who": who.value, "card.steps.sign": sign}, f"card.{who}.{way}", "{card.steps.abs}"
        )


def _duels(words: Mapping[str, str]) -> Iterator[Variant]:
    """A side's score shows its bonus only if it has one."""

    def score(side: str, bonus: int) -> str:
        return f"{{{side}.rolls.last}}" + (f"+{{{side}.bonus}}" if bonus else "")

    for winner, loser in product((0, 1), repeat=2):
        line = words["event.duelled.scores"]
        yield Variant(
            {"winner.bonus.sign": winner, "loser.bonus.sign": loser},
            line.replace("{high}", score("winner", winner)).replace("{low}", score("loser", loser)),
        )
