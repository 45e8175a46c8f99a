"""The words of classic Mille Bornes, arranged for any client."""

from functools import cache

from virage_engine.mille_bornes_classic.tables import SEAT_COUNTS, count_sides
from virage_engine.mille_bornes_common.texts import card_texts
from virage_engine.texts import GameTexts, Referent, Variant, merged, table_texts, words_in

_SIDE_COUNTS = sorted(set(map(count_sides, SEAT_COUNTS)))


@cache
def texts(language: str) -> GameTexts:
    words = words_in("virage_engine.mille_bornes_classic", language)
    sides = [f"sides.{side}" for side in range(max(_SIDE_COUNTS))]
    scores = [words["side_scored"].format(names=f"{{{side}}}", count=f"{{{side}.points}}") for side in sides]
    hand_scored = [
        Variant({"sides.length": count}, " ".join([words["event.hand_scored"], *scores[:count]]))
        for count in _SIDE_COUNTS
    ]
    own = GameTexts(
        names={"mille-bornes-classic": words["title"]},
        people=dict.fromkeys(sides, Referent.TEAM),
        variants={"hand_scored": hand_scored},
    )
    return merged(table_texts(language), card_texts(words, language), own)
