TEXTS = {
    "title": "Mini-course",
    "tagline": "Deux équipes, une piste. Avance ou lance le dé.",
    "rules.text": "Les partenaires jouent le même pion.\nLa première équipe pile sur l’arrivée gagne.",
    "team": "{names} : {distance} sur {goal}",
    "move.play": "Avancer de {steps}",
    "move.roll": "Lancer",
    "move.catch_up": "Rattraper",
    "log.rolled": "{name} fait {die}.",
    "log.moved": "{name} avance jusqu’à {distance}.",
    "ending.reached_goal": "Les vainqueurs ont atteint l’arrivée.",
}
