"""Cards, moves, events and players in the player's language."""

from collections.abc import Sequence

from virage_client.i18n.texts import Texts
from virage_engine.mille_bornes.cards import COVERS, CURES, HAZARDS, KM, SPACE_KM, Card
from virage_engine.mille_bornes.events import Attacked, Drew, Drove, Event
from virage_engine.mille_bornes.moves import Accept, Attack, CoupFourre, Move
from virage_engine.mille_bornes.view import PlayerView, View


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


def log_line(event: Event, names: Sequence[str], t: Texts) -> str | None:
    key, seat, card = f"tell.{event.type}", getattr(event, "seat", None), getattr(event, "card", None)
    if key not in t or seat is None:
        return None
    return t(
        key,
        name=names[seat],
        card=card and card_name(card, t),
        target=names[event.target] if isinstance(event, Attacked) else None,
        distance=event.distance if isinstance(event, Drove) else None,
    )


def recap(events: Sequence[Event], views: Sequence[View], names: Sequence[str], t: Texts) -> list[str]:
    """The log lines of one move, followed by the cards that were drawn after it, where `views` reveal them."""
    lines = [line for event in events if (line := log_line(event, names, t))]
    for view in views:
        if view.seat is not None and view.hand and (count := events.count(Drew(view.seat))):
            cards = t.join_list([card_name(card, t) for card in view.hand[-count:]])
            lines.append(t("recap.drew", name=names[view.seat], cards=cards))
    return lines


def move_text(move: Move, names: Sequence[str], t: Texts) -> str:
    if isinstance(move, Accept | CoupFourre):
        return t(f"table.{move.type}")
    target = names[move.target] if isinstance(move, Attack) else None
    return t(f"move.{move.type}", card=card_name(move.card, t), name=target)


def conditions(player: PlayerView, t: Texts) -> list[str]:
    """What is holding a player back, the worst first, or that they are rolling."""
    held = [card_name(player.hazard, t)] if player.hazard else []
    if not player.started:
        held.append(t("seat.not_started"))
    if player.speed_limit:
        held.append(card_name(Card.SPEED_LIMIT, t))
    return held or [t("seat.rolling")]


def describe(player: PlayerView, name: str, hand: Sequence[Card] | None, t: Texts) -> str:
    """A player's whole situation in one sentence, for screen readers and for a tap on their seat."""
    safeties = [
        t("seat.sideways", card=card_name(card, t)) if card in player.coups_fourres else card_name(card, t)
        for card in player.safeties
    ]
    cards = t("seat.cards", count=player.hand_size)
    if hand:
        cards = t("seat.holds", cards=t.join_list([card_name(card, t) for card in hand]))
    return ", ".join([name, t("card.km", km=player.distance), *conditions(player, t), *safeties, cards])
