"""What the texts of both games have alike."""

from collections.abc import Mapping

from virage_engine.mille_bornes_common.cards import KM, Card
from virage_engine.mille_bornes_common.refusals import DETAILS
from virage_engine.texts import GameTexts, Referent, refusals_in, under


def card_texts(words: Mapping[str, str], language: str) -> GameTexts:
    cards = {
        card.value: words["card.km"].format(km=KM[card]) if card in KM else words[f"card.{card}"]
        for card in Card
    }
    moves = under(words, "table")
    moves["attack"] = moves.pop("attack_button")
    return GameTexts(
        names=cards | moves,
        events=under(words, "event"),
        reasons=refusals_in("virage_engine.mille_bornes_common", language, DETAILS)
        | under(words, "why", "ending"),
        people={"target": Referent.TEAM},
        minor=["drew"],
    )
