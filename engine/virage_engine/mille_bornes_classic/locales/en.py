from virage_engine.mille_bornes_common.locales import en as common

TEXTS = {
    **common.TEXTS,
    "title": "Classic Mille Bornes",
    "why.needs_green_light": "You need a Green light to drive.",
    "table.accept": "Pass",
    "table.finish": "Finish",
    "table.extend": "Extend",
    "event.dealt": "Hand {hand_number} is dealt. {seat} goes first.",
    "event.passed": "{seat} passes.",
    "event.hazard_landed": "No coup fourré: {card} lands.",
    "event.safety_laid": "{seat} lays {card}.",
    "event.extended": "{seat} extends the trip to 1000 km!",
    "event.trip_completed": "{seat} completes the trip of {distance} km!",
    "event.hand_scored": "Hand {hand_number} ends.",
    "side_scored": "{names}: {count}.",
    "ending.target_reached": "The highest total wins.",
    "ending.hand_limit": "After 100 hands, the highest total wins.",
}
