"""The choices offered to the player, each with the reason if it is unavailable. The controls only draw these."""

from dataclasses import dataclass
from enum import StrEnum

from virage_client.boards.scrap_racer import wording
from virage_client.boards.scrap_racer.art import cards, emblems, groups, pieces, racers
from virage_client.boards.scrap_racer.queries import FACES, deciding_racer, hand_of, spaces_to
from virage_client.i18n.texts import Texts
from virage_engine.scrap_racer import moves as mv
from virage_engine.scrap_racer.components import MAX_DICE, Ability, Bonus, Boost
from virage_engine.scrap_racer.view import Phase, RacerView, StopView, View


class Tray(StrEnum):
    """A set of offers that opens over the board."""

    BOOSTS = "boosts"
    CARDS = "cards"
    TILES = "tiles"


class Tone(StrEnum):
    RISK = "risk"
    SAFE = "safe"
    PLAIN = "plain"


@dataclass(frozen=True, slots=True)
class Offer:
    """One button's content. `does` is the move that it plays or the tray that it opens."""

    id: str
    title: str
    note: str
    picture: str
    does: mv.Move | Tray
    why_not: str = ""
    tone: Tone = Tone.PLAIN


def is_mine(view: View) -> bool:
    return view.phase is not Phase.OVER and deciding_racer(view).seat == view.seat


def stop_move(stop: StopView) -> mv.Stop:
    return mv.Stop(stop.route, stop.ability)


def usual_stop(view: View) -> StopView | None:
    """The stop that the Stop button plays: the furthest that stays on the track. The others are pins on the track."""
    return max(view.stops, key=lambda stop: (stop.route is mv.Route.TRACK, stop.gain), default=None)


def buttons(t: Texts, view: View) -> list[Offer]:
    """The big buttons, from left to right."""
    match view.phase:
        case Phase.START:
            playable = deciding_racer(view).cards and not why_no_card(t, view)
            hand = Offer("hand", t("button.card"), t("button.card.note"), cards.BACK, Tray.CARDS)
            return [hand if playable else _stop(t, view), _roll(t, view)]
        case Phase.DOUBLE:
            if view.bonus is not Bonus.ROLL_CAGE:
                return _crashes(t, view)
            boosts = deciding_racer(view).boosts
            mend = [
                Offer("mend", t("button.mend"), t("button.mend.note"), pieces.boost(boost), Tray.BOOSTS)
                for boost in boosts[:1]
            ]
            return [_stop(t, view), *mend]
        case Phase.PIT:
            tiles = Offer("tiles", t("button.tiles"), "", pieces.PUMP, Tray.TILES)
            return [Offer("pass", t("move.pass.pit"), "", "", mv.Pass()), tiles]
        case Phase.SCRAP:
            drops = [
                Offer(
                    f"drop-{value}",
                    t("button.drop", value=value),
                    "",
                    pieces.scrap(value),
                    mv.DropScrap(value),
                    tone=Tone.SAFE,
                )
                for value in sorted(set(view.droppable))
            ]
            return [Offer("pass", t("button.keep"), "", "", mv.Pass()), *drops]
    return [_stop(t, view), _roll(t, view)]


def _roll(t: Texts, view: View) -> Offer:
    percent = round(view.crash_chance * 100)
    note = t("button.risk", percent=percent) if percent else t("button.no_risk")
    spent = len(view.dice) >= MAX_DICE
    why_not = t("why.no_dice_left") if spent else ""
    note = t("button.no_dice") if spent else note
    return Offer("roll", t("button.roll"), note, pieces.TUMBLING_DIE, mv.Roll(), why_not, Tone.RISK)


def _stop(t: Texts, view: View) -> Offer:
    if stop := usual_stop(view):
        title, note = t("button.stop.gain", count=spaces_to(stop, view)), wording.stop_outcome(t, stop, view)
        return Offer("stop", title, note, emblems.FLAG, stop_move(stop), tone=Tone.SAFE)
    why_not = "" if view.dice else t("why.no_dice")
    note = " " if view.dice else t("button.roll_first")
    return Offer(
        "stop", t("button.stop"), note, emblems.FLAG, mv.Stop(mv.Route.TRACK, False), why_not, Tone.SAFE
    )


def _crashes(t: Texts, view: View) -> list[Offer]:
    top = view.dice[-1] + view.dice[-1] % 2
    full = t("button.crash.note", low=top - 1, high=top)
    offers = [Offer("crash", t("button.crash"), full, emblems.BURST, mv.Crash(False))]
    if Ability.OPPORTUNIST in deciding_racer(view).abilities and top > 2:
        mild = t("button.soften.note", low=top - 3, high=top - 2)
        clover = emblems.EMBLEMS[Ability.OPPORTUNIST]
        offers.append(Offer("soften", t("button.soften"), mild, clover, mv.Crash(True)))
    return offers


def open_tray(view: View) -> Tray | None:
    """The tray that opens by itself for the current decision, if any. None does where it could hide a stop's pin."""
    if not is_mine(view) or view.stops:
        return None
    if view.phase is Phase.DOUBLE and deciding_racer(view).boosts:
        return Tray.BOOSTS
    return Tray.TILES if view.phase is Phase.PIT else None


def tray_of(move: mv.Move | None) -> Tray | None:
    """The tray that offers a move, if one does."""
    match move:
        case mv.UseBoost():
            return Tray.BOOSTS
        case mv.PlayBonus():
            return Tray.CARDS
        case mv.TakeAbility():
            return Tray.TILES
    return None


def can_open(t: Texts, tray: Tray, view: View, racer: RacerView) -> bool:
    """It turns false if the turn ends while the tray is open, as when the clock runs out."""
    if tray is Tray.BOOSTS:
        return bool(racer.boosts) and not why_no_boost(t, view)
    return racer.cards > 0 if tray is Tray.CARDS else open_tray(view) is Tray.TILES


def tray_offers(t: Texts, tray: Tray, view: View, racer: RacerView) -> list[Offer]:
    if tray is Tray.BOOSTS:
        return [offer for boost in Boost if boost in racer.boosts for offer in _boosts(t, view, boost)]
    if tray is Tray.CARDS:
        return [_card(t, view, racer, card) for card in Bonus if card in hand_of(racer, view)]
    return [_tile(t, view, racer, ability) for ability in (view.track.pit.tiles if view.track.pit else ())]


def why_no_boost(t: Texts, view: View) -> str:
    if not is_mine(view):
        return t("why.not_your_turn")
    return "" if view.phase in (Phase.ROLLING, Phase.DOUBLE) else t("why.boost_needs_die")


def why_no_card(t: Texts, view: View) -> str:
    if not is_mine(view) or view.deciding_racer != view.active_racer:
        return t("why.not_your_turn")
    if view.bonus:
        return t("why.one_bonus_a_turn")
    return "" if view.phase is Phase.START else t("why.already_rolled")


def _boosts(t: Texts, view: View, boost: Boost) -> list[Offer]:
    offers = []
    for delta in (-1, 1) if boost is Boost.NUDGE else (0,):
        move = mv.UseBoost(boost, delta)
        face = wording.boosted_face(move, view.dice[-1])
        if face is None:
            note, picture = t("boosted.chance"), pieces.TUMBLING_DIE
        elif 1 <= face <= FACES:
            double = face in view.dice[:-1]
            note, picture = t("boosted.double" if double else "boosted.safe"), pieces.die(face, double=double)
        else:
            continue
        sign = f"{delta:+d}" if delta else ""
        title = t(f"boosted.{boost}", face=face)
        offers.append(Offer(f"{boost}{sign}", title, note, groups.badged(picture, pieces.boost(boost)), move))
    return offers


def _card(t: Texts, view: View, racer: RacerView, card: Bonus) -> Offer:
    copies = hand_of(racer, view).count(card)
    title = t(f"bonus.{card}") + (f" ×{copies}" if copies > 1 else "")
    why_not = why_no_card(t, view)
    note = wording.bonus_note(t, card, view.numbers) if why_not else wording.bonus_effect(t, card, view)
    return Offer(f"card-{card}", title, note, cards.bonus_card(card), mv.PlayBonus(card), why_not)


def _tile(t: Texts, view: View, racer: RacerView, ability: Ability) -> Offer:
    why_not = t("why.own_ability") if ability in racer.abilities else ""
    note = wording.ability_note(t, ability, view.numbers)
    return Offer(
        f"tile-{ability}", t(f"racer.{ability}"), note, racers.tile(ability), mv.TakeAbility(ability), why_not
    )
