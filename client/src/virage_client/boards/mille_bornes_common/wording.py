"""Cards, moves, events and cars in the player's language."""

from collections.abc import Sequence

from virage_client.boards.mille_bornes_common.circuit_geometry import SPACE_KM
from virage_client.boards.mille_bornes_common.table import AnyTable
from virage_client.i18n.texts import Texts
from virage_engine.mille_bornes_common.cards import COVERS, CURES, HAZARDS, KM, Card
from virage_engine.mille_bornes_common.moves import Attack, CardMove, Discard, Play
from virage_engine.mille_bornes_common.piles import Piles


def card_name(card: Card, t: Texts) -> str:
    return t("card.km", km=KM[card]) if card in KM else t(f"card.{card}")


def effect(card: Card, t: Texts) -> str:
    """What a card does, whatever the state of the race."""
    if card in KM:
        return t("does.km_later", count=KM[card] // SPACE_KM)
    if card in HAZARDS:
        return t("does.limit" if card is Card.SPEED_LIMIT else "does.stop")
    if card in CURES:
        return t("does.remedy", hazard=card_name(CURES[card], t))
    return t("does.safety", hazards=", ".join(card_name(hazard, t) for hazard in COVERS[card]))


def crew_names(table: AnyTable, car: int, names: Sequence[str], t: Texts) -> str:
    return t.join_list([names[seat] for seat in table.crew(car)])


def car_name(table: AnyTable, car: int, names: Sequence[str], t: Texts) -> str:
    """For where there is little room: its one driver's name, or else what its token shows."""
    return names[car] if len(table.crew(car)) == 1 else t(f"vehicle.{table.vehicles[car]}")


def move_text(move: CardMove, table: AnyTable, names: Sequence[str], t: Texts) -> str:
    if not isinstance(move, Play | Attack | Discard):
        return t(f"table.{move.type}")
    target = crew_names(table, move.target, names, t) if isinstance(move, Attack) else None
    return t(f"move.{move.type}", card=card_name(move.card, t), name=target)


def conditions(car: Piles, t: Texts) -> list[str]:
    """What is holding a car back, the worst first, or that it is rolling."""
    held = [card_name(car.hazard, t)] if car.hazard else []
    if car.needs_green_light:
        held.append(t("seat.needs_green_light"))
    if car.speed_limit:
        held.append(card_name(Card.SPEED_LIMIT, t))
    return held or [t("seat.rolling")]


def describe_car(car: Piles, t: Texts) -> list[str]:
    safeties = [
        t("seat.sideways", card=card_name(card, t)) if card in car.coups_fourres else card_name(card, t)
        for card in car.safeties
    ]
    return [t("card.km", km=car.distance), *conditions(car, t), *safeties]


def describe_hand(size: int, cards: Sequence[Card] | None, t: Texts) -> str:
    if cards:
        return t("seat.holds", cards=t.join_list([card_name(card, t) for card in cards]))
    return t("seat.cards", count=size)
