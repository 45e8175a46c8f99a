from virage_engine.mille_bornes_common.locales import fr as common

TEXTS = {
    **common.TEXTS,
    "title": "Mille Bornes",
    "why.needs_green_light": "Il te faut un Feu vert pour démarrer.",
    "table.accept": "Encaisser",
    "event.dealt": "Cartes distribuées. {seat} commence.",
    "event.hazard_landed": "{seat} encaisse : {card}.",
    "event.safety_laid": "{seat} pose {card} et rejoue.",
    "event.reshuffled": "La défausse est mélangée pour refaire le sabot.",
    "event.race_ended": "Fin de la course : victoire pour {winners}.",
    "ending.reached_1000": "1000 km tout juste.",
    "ending.shoe_exhausted": "Plus de Bornes dans le sabot : le plus avancé gagne.",
}
