"""The words of Mille Bornes, arranged for any client."""

from functools import cache

from virage_engine.mille_bornes.cards import Pawn
from virage_engine.mille_bornes_common.texts import card_texts
from virage_engine.texts import GameTexts, Referent, merged, table_texts, words_in


@cache
def texts(language: str) -> GameTexts:
    words = words_in("virage_engine.mille_bornes", language)
    pawns = {pawn.value: pawn.capitalize() for pawn in Pawn}
    own = GameTexts(
        names={"mille-bornes": words["title"], **pawns},
        people={"winners": Referent.SEAT},
        minor=["race_ended"],
    )
    return merged(table_texts(language), card_texts(words, language), own)
