"""Every stop of the walk: a screen, and the taps that lead from it to a sheet or a state."""

from tests.client.legibility import (
    account_stops,
    classic_stops,
    competition_stops,
    ladder_stops,
    points_history_stops,
    record_stops,
    seat_stops,
)
from tests.client.legibility.stop import Saved, Stop, sheet
from tests.support.api import MILLE_BORNES, SCRAP_RACER
from virage_engine.mille_bornes.cards import Card
from virage_engine.mille_bornes.moves import COUP_FOURRE, Attack, Discard, Play
from virage_engine.scrap_racer.moves import PlayBonus, UseBoost
from virage_engine.scrap_racer.view import Phase


def cards(suits=None, seats=4, bots=0):
    return Saved(MILLE_BORNES, seats, suits, bots)


def dice(suits=None, seats=8, bots=0):
    return Saved(SCRAP_RACER, seats, suits, bots)


def can_start(view, moves):
    return Play(Card.GREEN_LIGHT) in moves and not view.players[view.seat].started


def late(view, moves):
    return view.shoe < 30 and not view.pending_attack


def stopped(view, moves):
    return late(view, moves) and view.players[view.seat].hazard is Card.OUT_OF_GAS


def can_limit(rivals):
    return lambda view, moves: (
        sum(isinstance(move, Attack) and move.card is Card.SPEED_LIMIT for move in moves) == rivals
    )


def rivals_stopped(view, moves):
    """The reason why an attack is refused then names both of them."""
    rivals = [player for seat, player in enumerate(view.players) if seat != view.seat]
    may_attack = view.players[view.seat].started and Discard(Card.ACCIDENT) in moves
    return may_attack and all(rival.hazard and not rival.safeties for rival in rivals)


def crowd_by_the_piles(view, moves):
    """Pawns that share the starting space stand side by side, and so reach furthest towards the captions."""
    return all(player.distance == 0 for player in view.players) and len(view.discards) > 2


def attacked(view, moves):
    return bool(view.pending_attack) and view.pending_attack.card is Card.OUT_OF_GAS


def can_riposte(view, moves):
    return COUP_FOURRE in moves


def rolling(view, moves):
    return view.phase is Phase.ROLLING and view.round > 2 and len(view.stops) > 1


def can_boost(view, moves):
    return view.phase is Phase.ROLLING and sum(isinstance(move, UseBoost) for move in moves) > 2


def holds_cards(view, moves):
    return sum(isinstance(move, PlayBonus) for move in moves) > 1


def double(view, moves):
    return view.phase is Phase.DOUBLE


def double_with_roll_cage(view, moves):
    return double(view, moves) and bool(view.stops) and any(isinstance(move, UseBoost) for move in moves)


def can_mend(view, moves):
    return double(view, moves) and not view.stops and sum(isinstance(move, UseBoost) for move in moves) > 2


def can_soften(view, moves):
    return any(move.type == "crash" and move.soften for move in moves)


def at_the_pit(view, moves):
    return view.phase is Phase.PIT


def dropping_scrap(view, moves):
    return view.phase is Phase.SCRAP


READY = "hand_over.ready"
PLAYED = ("past_cards", "past_dice", "rematch_offered")
UNDER_WAY = ("waiting", "on_the_clock", "their_turn", "rematch_offered")

STOPS = {
    **account_stops.STOPS,
    **classic_stops.STOPS,
    **competition_stops.STOPS,
    **seat_stops.STOPS,
    **record_stops.STOPS,
    **points_history_stops.STOPS,
    **ladder_stops.STOPS,
    "home": Stop("/", "home.mine", needs=UNDER_WAY),
    "home-invited": Stop("/", "invited.accept", needs=("invited", "contacts")),
    "friends": Stop("/friends", "friends.blocked", needs=("contacts",)),
    "pair": Stop("/pair", "pair.how"),
    "pair-looking": Stop("/match/{paired}", "pair.looking"),
    "pair-quiet": Stop("/match/{paired}", "pair.quiet"),
    "not-found": Stop("/nowhere", "not_found.note"),
    "new-cards": Stop(f"/new/{MILLE_BORNES}", "new.players"),
    "new-dice": Stop(f"/new/{SCRAP_RACER}", "place.device.note", ("place.device",)),
    "join": Stop("/join", "code.malformed", ("join.find",)),
    "invitation": Stop("/join/{invitation}", "join.at_table"),
    "invitation-over": Stop("/join/{late_invitation}", "join.result"),
    "invitation-rules": sheet("/join/{invitation}", "rules.of", "rules"),
    "waiting": Stop("/match/{waiting}", "waiting.invite"),
    "waiting-guest": Stop("/match/{not_invited}", "waiting.by_invitation"),
    "waiting-start": sheet("/match/{waiting}", "waiting.start.title", "waiting.start"),
    "waiting-leave": sheet("/match/{waiting}", "waiting.leave.title", "waiting.leave"),
    "waiting-free": sheet("/match/{waiting}", "free.title", "free.name"),
    "waiting-freed": Stop("/match/{freed}", "freed"),
    "waiting-invited": Stop("/match/{invited}", "join.invites"),
    "waiting-inviting": Stop("/match/{inviting}", "friends.invite.name"),
    "waiting-score": Stop("/match/{series_waiting}", "series.title"),
    "waiting-other-scripts": Stop("/match/{other_scripts}", "waiting.invite"),
    "tables": Stop("/tables", "tables.playing", needs=("invitation", "on_the_clock")),
    "rules-cards": Stop(f"/rules/{MILLE_BORNES}", "=Le coup fourré"),
    "table-clock": Stop("/match/{on_the_clock}", "#seat-0"),
    "table-watched": Stop("/match/{watched}", "#seat-0"),
    "table-resigned": Stop("/match/{resigned}", "alert.resigned"),
    "table-menu": Stop("/match/{their_turn}", "menu.share", ("menu",), "_menu"),
    "table-log": Stop("/match/{their_turn}", "log.order", ("#status",), "log.title"),
    "table-reactions": Stop("/match/{their_turn}", "reaction.oops", ("reaction.title",), "reaction.title"),
    "table-nudge": Stop("/match/{their_turn}", "cancel", ("nudge",), "nudge.title"),
    "table-resign": Stop("/match/{their_turn}", "cancel", ("menu", "resign"), "resign.title"),
    "table-hand-over": sheet(cards(late), "hand_over.title"),
    "cards-start": Stop(cards(crowd_by_the_piles), "#card-", (READY,)),
    "cards-lookalikes": Stop("/match/{lookalike_cards}", "#seat-0"),
    "cards-two": Stop(cards(stopped, seats=2), "#card-", (READY,)),
    "cards-one-target": Stop(cards(can_limit(1), seats=3), "=Défausser", (READY, "#card-speed_limit")),
    "cards-three-targets": Stop(cards(can_limit(3)), "=Défausser", (READY, "#card-speed_limit")),
    "cards-refused": Stop(cards(rivals_stopped, seats=3), "=déjà à l’arrêt", (READY, "#card-accident")),
    "cards-attacked": Stop(cards(attacked), "=Encaisser", (READY,), fleeting=True),
    "cards-memo": Stop(cards(late, bots=3), "=Parade", ("#memo",), "use_selection"),
    "cards-discards": Stop(cards(late, bots=3), "close", ("#discards",)),
    "cards-shoe": Stop(cards(late, bots=3), "close", ("#shoe",)),
    "cards-tip-start": Stop(cards(can_start, seats=2, bots=1), "#tip", tip="start"),
    "cards-tip-stopped": Stop(cards(stopped, bots=3), "#tip", tip="stopped"),
    "cards-tip-coup-fourre": Stop(cards(can_riposte), "#tip", (READY,), tip="coup_fourre", fleeting=True),
    "cards-result-two": Stop(cards(seats=2), "result.rematch", sheet="ResultSheet"),
    "cards-result-full": Stop("/match/{past_cards}", "result.rematch", sheet="ResultSheet"),
    "cards-result-asked": Stop("/match/{rematch_asked}", "result.rematch.asked", sheet="ResultSheet"),
    "cards-result-rematch": Stop("/match/{rematch_offered}", "rematch.decline", sheet="ResultSheet"),
    "cards-result-score": Stop("/match/{series}", "series.title", sheet="ResultSheet"),
    "dice-lookalikes": Stop("/match/{lookalike_dice}", "#racer-"),
    "dice-rolling": Stop(dice(rolling), "#stop-", (READY,)),
    "dice-racer": Stop(dice(rolling, seats=2, bots=1), "close", ("#racer-",)),
    "dice-boosts": Stop(dice(can_boost, seats=4, bots=3), "close", ("#boosts",), "BoardView"),
    "dice-cards": Stop(dice(holds_cards, seats=4, bots=3), "#card-", ("#hand",)),
    "dice-double": Stop(dice(can_soften, seats=4, bots=3), "#soften"),
    "dice-roll-cage": Stop(dice(double_with_roll_cage, seats=3), "#stop-", (READY,)),
    "dice-pit": Stop(dice(at_the_pit, seats=4, bots=3), "#tile-"),
    "dice-scrap": Stop(dice(dropping_scrap, seats=3), "#drop-", (READY,)),
    "dice-tip-stop": Stop(dice(rolling, bots=7), "#tip", tip="stop"),
    "dice-tip-double": Stop(dice(can_mend, seats=4, bots=3), "#tip", tip="double"),
    "dice-result-two": Stop(dice(seats=2), "result.rematch", sheet="ResultSheet"),
    "dice-result-full": Stop("/match/{past_dice}", "result.rematch", sheet="ResultSheet"),
    "history": Stop("/history", "#past-", needs=PLAYED),
    "history-filters": Stop("/history", "filters.opponent", ("filters.title",), "filters.title", PLAYED),
    "history-export": Stop("/history", "export.csv", ("export.title",), "ExportSheet", PLAYED),
    "replay-start": Stop("/history/{past_cards}", "#timeline"),
    "replay-cards": Stop("/history/{past_cards}", "#timeline", ("replay.last", "replay.previous")),
    "replay-all-hands": Stop("/history/{past_cards}", "=tient", ("viewpoint.button", "viewpoint.all")),
    "replay-dice": Stop("/history/{past_dice}", "#timeline", ("replay.last", "replay.previous")),
    "replay-viewpoints": sheet("/history/{past_dice}", "viewpoint.title", "viewpoint.button"),
    "replay-details": Stop("/history/{past_dice}", "proof.title", ("details.button",), "DetailsSheet"),
    "replay-analysis": Stop(
        "/history/{analysed}", "analysis.mistakes", ("analysis.title",), "analysis.title"
    ),
    "player": Stop("/players/{me}", "rivals.title", needs=PLAYED),
    "player-asking": Stop("/players/{asker}", "friends.is.received"),
    "player-remove": sheet("/players/{friend}", "friends.remove.title", "friends.remove"),
    "player-block": sheet("/players/{friend}", "friends.block.title", "friends.block"),
    "rankings": Stop(f"/leaderboards/{MILLE_BORNES}", "=classée", needs=PLAYED),
}
