from virage_client.boards.mille_bornes_common.locales import fr as common
from virage_engine.mille_bornes_classic.locales import fr as engine

TEXTS = {
    **common.TEXTS,
    **engine.TEXTS,
    "tagline": "En équipe et en plusieurs manches, jusqu’à 5000 points.",
    "round": "Manche {number}",
    "seats.note": "À deux ou trois, chacun pour soi. À quatre ou six, on joue par paires : pas de table "
    "de cinq.",
    # The table
    "does.start": "Te fait démarrer.",
    "does.safety": "Protège de : {hazards}. 100 points.",
    "why.target_not_rolling": "{name} ne roule pas.",
    "table.score": "Score",
    "table.shoe_plays_out": "Une fois le sabot vide, chacun finit de jouer ses cartes. Terminer la course "
    "vaut alors 300 points de plus.",
    "seat.needs_green_light": "attend un feu vert",
    "seat.partner": "partenaire",
    "seat.your_partner": "ton partenaire {name}",
    "prompt.extension": "Finir ou allonger ?",
    "extension.title": "700 km !",
    "extension.note": "Prends 400 points, ou file vers 1000 km.",
    # The score sheet
    "score.title": "Feuille de marque",
    "score.after": "Fin de la manche {number}",
    "score.next": "Manche suivante",
    "score.points": "{count} pts",
    "score.distance": "Bornes",
    "score.safeties": "Bottes",
    "score.all_safeties": "Les 4 Bottes",
    "score.coups_fourres": "Coups fourrés",
    "score.trip": "Course finie",
    "score.delayed_action": "Couronnement",
    "score.safe_trip": "Sans 200",
    "score.extension": "Allonge",
    "score.shutout": "Capot",
    "score.total": "Total",
    "score.so_far": "Manche {number} en cours",
    "score.trip_length": "La manche {number} se joue en {km} km.",
    "score.target": "La partie se joue en {count} points.",
    "score.target.one": "La partie se joue en une manche.",
    # First match
    "tip.partner": "Ton partenaire et toi partagez une voiture, sans voir les cartes de l’autre.",
    "tip.start": "Il faut un Feu vert pour rouler. Touche-le, puis touche Jouer.",
    "tip.no_start": "Pas de Feu vert ? Tu peux quand même attaquer, ou défausser.",
    "tip.green_again": "Après chaque panne réparée, il faut un nouveau Feu vert.",
    "tip.drive": "Chaque kilomètre vaut un point. Arriver pile au drapeau en vaut 400 de plus.",
    "tip.stopped": "Te voilà à l’arrêt. Le Mémo montre la carte verte qu’il te faut.",
    "tip.safety": "Une Botte posée vaut 100 points, et 400 si tu la gardes pour un coup fourré.",
    "tip.extension": "À 700 km pile, tu peux finir, ou allonger à 1000 pour marquer davantage.",
    "tip.shoe": "Le sabot est vide. Joue tes cartes : une Botte gardée ne rapporte rien.",
    "tip.score": "Touche la feuille de marque, au centre, pour voir les points.",
    # The log
    "figure.hands": "Manches jouées",
    "figure.points": "Points marqués",
    "figure.trips": "Courses terminées",
    # Setting up
    "option.target_points": "Points pour gagner",
    "option.target_points.note": "La partie classique se joue en 5000 points, soit trois à six manches "
    "en général.",
    "option.target": "{count}",
    "option.target.one": "Une manche",
    "option.played_to": "En {count} points",
    "option.played_to.one": "En une manche",
    # The rules
    "rules.goal": "La partie",
    "rules.goal.text": "Chaque manche est une course qui rapporte des points. La partie s’arrête après la "
    "manche où un camp atteint 5000, et le plus haut total gagne.\n"
    "Tu as 6 cartes en main. À ton tour, tu en pioches une septième, puis tu en joues ou en défausses une.",
    "rules.partners": "Les camps",
    "rules.partners.picture": "À six, les paires sont 1 et 4, 2 et 5, 3 et 6",
    "rules.partners.text": "À quatre ou six, on forme des paires, assises face à face. Les partenaires "
    "partagent une voiture et un score, sans jamais voir les cartes de l’autre.\n"
    "À deux ou trois, chacun joue pour soi, avec une carte de moins de chaque Attaque.\n"
    "La course fait 1000 km pour deux paires, et 700 km aux autres tables.",
    "rules.start": "Un Feu vert, à chaque fois",
    "rules.start.text": "On ne roule qu’après un Feu vert : au départ, puis après chaque panne réparée. "
    "Avec Véhicule prioritaire, il n’en faut jamais.",
    "rules.drive.text": "Tant que ta voiture roule, chacune la fait avancer. Un camp a droit à deux 200 "
    "par manche, sans jamais dépasser l’arrivée.",
    "rules.attack.text": "Une Attaque immobilise la voiture d’un autre camp, si elle roule. La Limitation "
    "de vitesse la bride à 50 km par carte, qu’elle roule ou non.\n"
    "Tu peux attaquer avant ton départ, et même à l’arrêt.",
    "rules.remedy.text": "À chaque Attaque sa Parade, que l’un ou l’autre partenaire peut poser. Essence, "
    "Roue de secours et Réparation doivent être suivies d’un Feu vert.",
    "rules.safety.text": "Chacune est unique. Elle lève son Attaque et protège ton camp pour toute la "
    "manche. Ensuite, tu pioches et tu rejoues.",
    "rules.coup_fourre.text": "Quand ton camp est attaqué, chaque partenaire peut riposter avec la bonne "
    "Botte. L’Attaque échoue, sans qu’il faille un Feu vert. Tu reviens à 6 cartes et tu joues aussitôt : "
    "les joueurs entre vous passent leur tour.\n"
    "Passé le délai de réponse, le coup fourré est joué pour toi.",
    "rules.end": "La fin d’une manche",
    "rules.end.text": "La manche s’arrête quand un camp arrive tout juste au but, ou quand le sabot est "
    "vide et toutes les cartes jouées.\n"
    "Qui amène son camp à 700 km pile choisit aussitôt : finir, ou allonger la course à 1000 km pour tous.\n"
    "Pour la manche suivante, on mélange tout, et le joueur suivant commence.",
    "rules.score": "Les points",
    "rules.points.distance": "Chaque kilomètre",
    "rules.points.safeties": "Chaque Botte posée",
    "rules.points.all_safeties": "Les quatre Bottes, en plus",
    "rules.points.coups_fourres": "Chaque coup fourré, en plus",
    "rules.points.trip": "Terminer la course",
    "rules.points.delayed_action": "Le faire une fois le sabot vide",
    "rules.points.safe_trip": "Le faire sans carte 200",
    "rules.points.extension": "L’allonge",
    "rules.points.shutout": "Chaque camp adverse resté à 0 km",
    "rules.score.text": "Les points de l’allonge vont au camp qui l’a demandée s’il termine la course, et "
    "sinon à chacun des autres.",
    "rules.rulings": "Nos arbitrages",
    "rules.rulings.text": "Une Botte qui lève une panne vaut sa Parade : il faut encore un Feu vert.\n"
    "Les deux partenaires sont interrogés à chaque Attaque, quoi qu’ils tiennent : l’attente ne trahit "
    "rien.\n"
    "Une fois le sabot vide, ni une Botte ni un coup fourré ne font rejouer.\n"
    "Il y a couronnement si le sabot est vide quand la dernière Borne est posée.\n"
    "Seul un camp qui a roulé marque un capot.\n"
    "Les ex æquo partagent la place, et une partie ne dépasse pas 100 manches.",
}
