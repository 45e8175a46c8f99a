from virage_client.boards.mille_bornes_common.locales import en as common
from virage_engine.mille_bornes.locales import en as engine

TEXTS = {
    **common.TEXTS,
    **engine.TEXTS,
    "tagline": "Race to 1000 km, and stop your rivals on the way.",
    "does.start": "Starts your race.",
    "does.safety": "Protects from: {hazards}. Play again.",
    "why.target_not_started": "{name} hasn’t started.",
    "table.shoe_ends": "The race ends when the shoe has no milestone left. It has {count} at most.",
    "table.shoe_plays_out": "When the shoe is empty, everyone plays out their hand.",
    "seat.needs_green_light": "not started",
    "tip.start": "Everyone needs a Green light to start. Tap it, then Play.",
    "tip.no_start": "You need a Green light to start. Until you draw one, tap a card and discard it.",
    "tip.drive": "Milestones, the numbered cards, move your pawn. First to exactly 1000 km wins.",
    "tip.stopped": "You are stopped until you play the matching green card. The memo lists them.",
    "tip.safety": "Keep a blue safety in hand to answer its attack with a coup fourré.",
    "tip.shoe": "The shoe is running out. When its last milestone is drawn, the furthest player wins.",
    "figure.reached_1000": "Finishes at 1000 km",
    "figure.attacks_taken": "Attacks taken",
    "option.open_start": "Open start",
    "option.open_start.note": "Attack and lay safeties before your Green light. Right of way starts you.",
    "option.strict_discard": "Strict discard",
    "option.strict_discard.note": "Discard only when you can play nothing. A safety is never forced.",
    "option.play_out": "Play out the hands",
    "option.play_out.note": "The race goes on after the shoe, until every hand is empty.",
    "option.reshuffle": "Reshuffle the discards",
    "option.reshuffle.note": "With three or four cars, the shoe usually runs out before anyone reaches "
    "1000 km. This makes a new one.",
    "table.shoe_reshuffles": "When the shoe is empty, the discards and the distance laid, bar the 200s, "
    "make a new one. That can happen {count} more times.",
    "table.shoe_reshuffles.one": "When the shoe is empty, the discards and the distance laid, bar the 200s, "
    "make a new one. That can happen once more.",
    # The rules
    "rules.goal": "The race",
    "rules.goal.text": "Be the first to drive exactly 1000 km: one lap of 40 spaces, 25 km each.\n"
    "You hold 6 cards. On your turn you draw a seventh, then play one or discard one.",
    "rules.start": "Start with a Green light",
    "rules.start.text": "Until you have laid one, you can do nothing else but discard.",
    "rules.drive.text": "Each milestone, a numbered card, moves your pawn. You may lay two 200s in a race, "
    "and never go past 1000.",
    "rules.attack.text": "A hazard stops an opponent who has started and isn’t stopped already. "
    "A Speed limit holds them to 50 km a card; it can come on top of another hazard, or before they start.\n"
    "You may attack while you are stopped yourself.",
    "rules.remedy.text": "Each hazard has its remedy. Play it, and you can drive on your next turn, "
    "with no new Green light.",
    "rules.safety.text": "There is one of each. It cancels its hazard, "
    "protects you from it for the whole race, "
    "and you draw and move again.",
    "rules.coup_fourre.text": "Attacked while the matching safety is in your hand? "
    "You have 5 seconds, or more if the host allows, to call "
    "it. The attack fails, the safety is laid sideways, you draw back to 6 and take a turn at once. "
    "The players in between lose theirs.\n"
    "Every victim is asked, so the wait gives nothing away. "
    "If time runs out, your coup fourré is played for you.",
    "rules.end": "The finish",
    "rules.end.text": "Exactly 1000 km wins at once. "
    "The race also ends when the shoe holds no more milestones: "
    "the furthest player wins, and equal distances share the place.\n"
    "With four players that is the usual ending, so watch the shoe, or turn on Reshuffle the discards.",
    "rules.rulings": "Our rulings",
    "rules.rulings.text": "You may always discard, and discards lie face up. The printed rules mention "
    "discarding only for a player who can’t play: Strict discard brings that back.\n"
    "A coup fourré is allowed before you have started, but doesn’t start you.\n"
    "The shoe is checked each time someone is about to draw for a move, extra moves included.\n"
    "The first player is drawn at random, unless the host picks one.",
}
