"""What each card in the hand can do, or why it can't be played, with the prompts and tips that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from virage_client.boards.mille_bornes.wording import card_name, effect
from virage_client.boards.protocol import Tip
from virage_client.i18n.texts import Texts
from virage_engine.mille_bornes.cards import CURES, GOAL, KM, REMEDY_FOR, SAFETIES, SAFETY_FOR, Card
from virage_engine.mille_bornes.moves import COUP_FOURRE, Attack, Discard, Move, Play
from virage_engine.mille_bornes.view import PlayerView, Refused, View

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


def card_of(move: Move | None) -> Card | None:
    return move.card if isinstance(move, Play | Attack | Discard) else None


def plays_of(card: Card, moves: Sequence[Move]) -> tuple[Play | Attack, ...]:
    return tuple(move for move in moves if isinstance(move, Play | Attack) and move.card is card)


def saving_safety(view: View, moves: Sequence[Move]) -> Card | None:
    """The safety that can be played as a coup fourré now, if any."""
    return SAFETY_FOR[view.pending_attack.card] if view.pending_attack and COUP_FOURRE in moves else None


def can_play(moves: Sequence[Move]) -> bool:
    return any(isinstance(move, Play | Attack) for move in moves)


def offer(card: Card, view: View, moves: Sequence[Move], names: Sequence[str], t: Texts) -> CardChoices:
    title, plays = card_name(card, t), plays_of(card, moves)
    discard = Discard(card) if Discard(card) in moves else None
    if not moves or view.seat is None:
        waiting = (
            effect(card, t) if view.turn == view.seat else t("why.not_your_turn", effect=effect(card, t))
        )
        return CardChoices(title, waiting, False, (), None)
    me = view.players[view.seat]
    if plays:
        return CardChoices(title, _outcome(plays, me, names, t), False, plays, discard)
    refusals = [refused for refused in view.refused if card_of(refused.move) is card]
    reasons = [
        *dict.fromkeys(
            _reason(refused, me, names, t) for refused in refusals if refused.move != Discard(card)
        )
    ]
    note = t("why.no_target") if len(reasons) > 2 else " ".join(reasons) or t("why.other")
    return CardChoices(title, note if discard else f"{note} {t('why.must_play')}", True, (), discard)


def _outcome(plays: Sequence[Play | Attack], me: PlayerView, names: Sequence[str], t: Texts) -> str:
    move = plays[0]
    if isinstance(move, Attack):
        return t("table.whom") if len(plays) > 1 else t("table.only_target", name=names[move.target])
    if move.card in KM:
        return t("does.km", distance=me.distance + KM[move.card])
    return t("does.start") if move.card is Card.GREEN_LIGHT and not me.started else effect(move.card, t)


def _reason(refused: Refused, me: PlayerView, names: Sequence[str], t: Texts) -> str:
    key, move = f"why.{refused.reason}", refused.move
    if key not in t:
        return t("why.other")
    hazard = CURES.get(move.card, me.hazard) if isinstance(move, Play) else None
    return t(
        key,
        name=names[move.target] if isinstance(move, Attack) else None,
        hazard=hazard and card_name(hazard, t),
        remedy=hazard and card_name(REMEDY_FOR[hazard], t),
        left=GOAL - me.distance,
    )


def prompt(view: View, moves: Sequence[Move], t: Texts) -> str:
    if view.pending_attack:
        return t("prompt.answer")
    if not can_play(moves):
        return t("prompt.discard")
    return t("prompt.start" if _starts(view, moves) else "prompt.play")


def advice(view: View, moves: Sequence[Move], t: Texts) -> str:
    """The action bar's text while no card is selected. If the player can only discard, it says why."""
    if not moves or view.seat is None:
        return t("table.browse")
    if can_play(moves):
        return t("table.pick")
    me = view.players[view.seat]
    if me.hazard:
        cause = t("why.stopped", hazard=card_name(me.hazard, t), remedy=card_name(REMEDY_FOR[me.hazard], t))
    else:
        cause = t("table.nothing" if me.started else "why.needs_green_light")
    return f"{cause}\n{t('table.pick_discard')}"


def threat(hazard: Card, t: Texts) -> str:
    """What an attack will do to its victim."""
    if hazard is Card.SPEED_LIMIT:
        return t("why.speed_limit")
    return t("table.threat", hazard=card_name(hazard, t), remedy=card_name(REMEDY_FOR[hazard], t))


def _starts(view: View, moves: Sequence[Move]) -> bool:
    return view.seat is not None and not view.players[view.seat].started and Play(Card.GREEN_LIGHT) in moves


def tips(view: View, moves: Sequence[Move], t: Texts) -> list[Tip]:
    if view.seat is None or not moves:
        return []
    if view.pending_attack:
        return [Tip("coup_fourre", t("tip.coup_fourre"))] if COUP_FOURRE in moves else []
    me = view.players[view.seat]
    suits = {
        "start": _starts(view, moves),
        "no_start": not me.started and not _starts(view, moves),
        "stopped": me.hazard is not None,
        "drive": any(plays_of(card, moves) for card in KM),
        "attack": any(isinstance(move, Attack) for move in moves),
        "safety": any(plays_of(card, moves) for card in SAFETIES),
        "shoe": view.shoe <= LOW_SHOE and not view.options.play_out,
    }
    return [Tip(name, t(f"tip.{name}")) for name, suited in suits.items() if suited]
