from virage_engine.mille_bornes_common.locales import en as common

TEXTS = {
    **common.TEXTS,
    "title": "Mille Bornes",
    "why.needs_green_light": "You need a Green light to start.",
    "table.accept": "Take the hit",
    "event.dealt": "Cards dealt. {seat} goes first.",
    "event.hazard_landed": "{seat} takes the hit: {card}.",
    "event.safety_laid": "{seat} lays {card} and moves again.",
    "event.reshuffled": "The discards are shuffled into a new shoe.",
    "event.race_ended": "The race is over: a win for {winners}.",
    "ending.reached_1000": "1000 km, on the dot.",
    "ending.shoe_exhausted": "The shoe ran out of milestones: the furthest wins.",
}
