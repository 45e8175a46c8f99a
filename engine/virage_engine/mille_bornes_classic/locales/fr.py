from virage_engine.mille_bornes_common.locales import fr as common

TEXTS = {
    **common.TEXTS,
    "title": "Mille Bornes classique",
    "why.needs_green_light": "Il te faut un Feu vert pour rouler.",
    "table.accept": "Passer",
    "table.finish": "Finir",
    "table.extend": "Allonger",
    "event.dealt": "La manche {hand_number} est distribuée. {seat} commence.",
    "event.passed": "{seat} ne riposte pas.",
    "event.hazard_landed": "Pas de coup fourré : la carte {card} est posée.",
    "event.safety_laid": "{seat} pose {card}.",
    "event.extended": "{seat} allonge la course à 1000 km !",
    "event.trip_completed": "{seat} termine la course de {distance} km !",
    "event.hand_scored": "Fin de la manche {hand_number}.",
    "side_scored": "{names} : {count}.",
    "ending.target_reached": "Le plus haut total l’emporte.",
    "ending.hand_limit": "Après 100 manches, le plus haut total l’emporte.",
}
