"""What each card in the hand can do, or why it can't be played, with the prompts and tips that follow from it."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from virage_client.boards.mille_bornes_common.table import AnyTable
from virage_client.boards.mille_bornes_common.wording import car_name, card_name, effect
from virage_client.boards.protocol import Tip
from virage_client.i18n.texts import Texts
from virage_engine.mille_bornes_common.cards import CURES, KM, REMEDY_FOR, SAFETIES, SAFETY_FOR, Card
from virage_engine.mille_bornes_common.moves import COUP_FOURRE, Attack, Discard, Play, Refused
from virage_engine.mille_bornes_common.piles import Piles

LOW_SHOE = 15
_ORDER = {card: rank for rank, card in enumerate(Card)}


class HeldCard(NamedTuple):
    """One card of a hand. `copy` tells duplicates apart, so that it keeps its identity as the hand changes."""

    card: Card
    copy: int


@dataclass(frozen=True, slots=True)
class CardChoices:
    """What can be done with the selected card."""

    title: str
    note: str
    refused: bool
    """Whether the note says why the card can't be played."""
    plays: tuple[Play | Attack, ...]
    discard: Discard | None


def in_order(hand: Sequence[Card]) -> list[HeldCard]:
    """The hand sorted for display: distances, hazards, remedies, then safeties."""
    cards = sorted(hand, key=_ORDER.__getitem__)
    return [HeldCard(card, cards[:index].count(card)) for index, card in enumerate(cards)]


def card_of(move: object) -> Card | None:
    return move.card if isinstance(move, Play | Attack | Discard) else None


def plays_of(card: Card, moves: Sequence[object]) -> tuple[Play | Attack, ...]:
    return tuple(move for move in moves if isinstance(move, Play | Attack) and move.card is card)


def saving_safety(table: AnyTable, moves: Sequence[object]) -> Card | None:
    """The safety that can be played as a coup fourré now, if any."""
    return SAFETY_FOR[table.pending_attack.card] if table.pending_attack and COUP_FOURRE in moves else None


def can_play(moves: Sequence[object]) -> bool:
    return any(isinstance(move, Play | Attack) for move in moves)


def offer(
    card: Card, table: AnyTable, moves: Sequence[object], names: Sequence[str], t: Texts
) -> CardChoices:
    title, plays = card_name(card, t), plays_of(card, moves)
    discard = Discard(card) if Discard(card) in moves else None
    if not any(map(card_of, moves)) or table.seat is None:
        waiting = (
            effect(card, t) if table.turn == table.seat else t("why.not_your_turn", effect=effect(card, t))
        )
        return CardChoices(title, waiting, False, (), None)
    me, rivals = table.car_of(table.seat), [car_name(table, car, names, t) for car in range(len(table.cars))]
    if plays:
        return CardChoices(title, _outcome(plays, me, rivals, t), False, plays, discard)
    refusals = [refused for refused in table.refused if card_of(refused.move) is card]
    reasons = [
        *dict.fromkeys(
            _reason(refused, me, table.goal, rivals, t)
            for refused in refusals
            if refused.move != Discard(card)
        )
    ]
    note = t("why.no_target") if len(reasons) > 2 else " ".join(reasons) or t("why.other")
    return CardChoices(title, note if discard else f"{note} {t('why.must_play')}", True, (), discard)


def _outcome(plays: Sequence[Play | Attack], me: Piles, names: Sequence[str], t: Texts) -> str:
    move = plays[0]
    if isinstance(move, Attack):
        return t("table.whom") if len(plays) > 1 else t("table.only_target", name=names[move.target])
    if move.card in KM:
        return t("does.km", distance=me.distance + KM[move.card])
    if move.card is Card.GREEN_LIGHT and me.needs_green_light:
        return t("does.start")
    after = copy(me)
    if move.card in CURES:
        after.remedy(move.card)
    else:
        after.protect(move.card)
    waits = after.needs_green_light and not me.needs_green_light
    return t("does.then_green_light", effect=effect(move.card, t)) if waits else effect(move.card, t)


def _reason(refused: Refused, me: Piles, goal: int, names: Sequence[str], t: Texts) -> str:
    key, move = f"why.{refused.reason}", refused.move
    if key not in t:
        return t("why.other")
    hazard = me.hazard if refused.reason == "stopped" or not isinstance(move, Play) else CURES.get(move.card)
    return t(
        key,
        name=names[move.target] if isinstance(move, Attack) else None,
        hazard=hazard and card_name(hazard, t),
        remedy=hazard and card_name(REMEDY_FOR[hazard], t),
        left=goal - me.distance,
    )


def prompt(table: AnyTable, moves: Sequence[object], t: Texts) -> str:
    if table.pending_attack:
        return t("prompt.answer")
    if not can_play(moves):
        return t("prompt.discard")
    return t("prompt.start" if _starts(table, moves) else "prompt.play")


def advice(table: AnyTable, moves: Sequence[object], t: Texts) -> str:
    """The action bar's text while no card is selected. If the player can only discard, it says why."""
    if not moves or table.seat is None:
        return t("table.browse")
    if can_play(moves):
        return t("table.pick")
    me = table.car_of(table.seat)
    if me.hazard:
        cause = t("why.stopped", hazard=card_name(me.hazard, t), remedy=card_name(REMEDY_FOR[me.hazard], t))
    else:
        cause = t("why.needs_green_light" if me.needs_green_light else "table.nothing")
    return f"{cause}\n{t('table.pick_discard')}"


def threat(hazard: Card, t: Texts) -> str:
    """What an attack will do to its victim."""
    if hazard is Card.SPEED_LIMIT:
        return t("why.speed_limit")
    return t("table.threat", hazard=card_name(hazard, t), remedy=card_name(REMEDY_FOR[hazard], t))


def _starts(table: AnyTable, moves: Sequence[object]) -> bool:
    return (
        table.seat is not None
        and table.car_of(table.seat).needs_green_light
        and Play(Card.GREEN_LIGHT) in moves
    )


def tips(table: AnyTable, moves: Sequence[object], t: Texts) -> list[Tip]:
    if table.seat is None or not moves:
        return []
    if table.pending_attack:
        return [Tip("coup_fourre", t("tip.coup_fourre"))] if COUP_FOURRE in moves else []
    me = table.car_of(table.seat)
    suits = {
        "start": _starts(table, moves),
        "no_start": me.needs_green_light and not _starts(table, moves),
        "stopped": me.hazard is not None,
        "drive": any(plays_of(card, moves) for card in KM),
        "attack": any(isinstance(move, Attack) for move in moves),
        "safety": any(plays_of(card, moves) for card in SAFETIES),
    }
    return tips_among(suits, t)


def tips_among(suits: Mapping[str, bool], t: Texts) -> list[Tip]:
    return [Tip(name, t(f"tip.{name}")) for name, suited in suits.items() if suited]
