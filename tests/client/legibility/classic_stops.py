"""The stops at the table of classic Mille Bornes."""

from tests.client.legibility.stop import Saved, Stop
from virage_engine.mille_bornes_classic.game import GAME
from virage_engine.mille_bornes_classic.moves import EXTEND
from virage_engine.mille_bornes_common.cards import Card
from virage_engine.mille_bornes_common.moves import Attack, Discard, Play

READY = "hand_over.ready"


def classic(suits=None, seats=6, bots=0):
    return Saved(GAME.id, seats, suits, bots)


def late(view, moves):
    return view.hand_number > 2 and view.shoe < 25 and len(moves) > 2


def waits_for_green(view, moves):
    own = view.sides[view.seat % len(view.sides)]
    return late(view, moves) and own.needs_green_light and own.distance > 0


def can_mend(view, moves):
    own = view.sides[view.seat % len(view.sides)]
    return Play(Card.GASOLINE) in moves and Card.RIGHT_OF_WAY not in own.safeties


def can_limit_both(view, moves):
    limits = sum(isinstance(move, Attack) and move.card is Card.SPEED_LIMIT for move in moves)
    return limits == 2 and view.hand_number == 1


def rivals_wait(view, moves):
    holds_it = Discard(Card.ACCIDENT) in moves and view.hand_number == 1
    return holds_it and all(side.needs_green_light and not side.safeties for side in view.sides)


def attacked(view, moves):
    return bool(view.pending_attack) and view.hand_number == 1


def at_700(view, moves):
    return EXTEND in moves and view.shoe < 40


def new_hand(view, moves):
    return (
        view.hand_number == 4 and view.seat == view.first_seat and any(side.trip for side in view.last_score)
    )


STOPS = {
    "new-classic": Stop(f"/new/{GAME.id}", "=Points pour gagner"),
    "rules-classic": Stop(f"/rules/{GAME.id}", "=Les camps"),
    "classic-six": Stop(classic(waits_for_green), "#card-", (READY,)),
    "classic-four": Stop(classic(late, seats=4, bots=3), "#card-"),
    "classic-three": Stop(classic(can_mend, seats=3), "=Il faudra", (READY, "#card-gasoline")),
    "classic-targets": Stop(classic(can_limit_both), "=Défausser", (READY, "#card-speed_limit")),
    "classic-refused": Stop(classic(rivals_wait), "=ne roule pas", (READY, "#card-accident")),
    "classic-attacked": Stop(classic(attacked), "=Passer", (READY,), fleeting=True),
    "classic-extension": Stop(classic(at_700), "=Allonger", (READY,)),
    "classic-end-of-hand": Stop(classic(new_hand), "=Manche suivante", (READY,), "use_score_sheet"),
    "classic-score": Stop(classic(late, seats=2, bots=1), "=en cours", ("#score",)),
    "classic-tip": Stop(classic(waits_for_green, bots=5), "#tip", tip="partner"),
    "classic-result": Stop(classic(), "result.rematch", sheet="ResultSheet"),
}
