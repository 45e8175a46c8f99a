from virage_client.boards.mille_bornes_common.locales import fr as common
from virage_engine.mille_bornes.locales import fr as engine

TEXTS = {
    **common.TEXTS,
    **engine.TEXTS,
    "tagline": "Fonce jusqu’à 1000 km, et sème tes rivaux.",
    "does.start": "Te fait démarrer.",
    "does.safety": "Protège de : {hazards}. Tu rejoues.",
    "why.target_not_started": "{name} n’a pas démarré.",
    "table.shoe_ends": "La course s’arrête quand le sabot n’a plus de carte Bornes. Il en a {count} au plus.",
    "table.shoe_plays_out": "Une fois le sabot vide, chacun finit de jouer sa main.",
    "seat.needs_green_light": "au départ",
    "tip.start": "Il faut un Feu vert pour démarrer. Touche-le, puis touche Jouer.",
    "tip.no_start": "Il faut un Feu vert pour démarrer. En attendant, touche une carte et défausse-la.",
    "tip.drive": "Les Bornes font avancer ton pion. Le premier à 1000 km pile gagne.",
    "tip.stopped": "Te voilà à l’arrêt. Le Mémo montre la carte verte qui te fera repartir.",
    "tip.safety": "Garde une Botte, en bleu, pour parer son Attaque par un coup fourré.",
    "tip.shoe": "Le sabot s’épuise. Quand il n’a plus de Bornes, le plus avancé gagne.",
    "figure.reached_1000": "Arrivées à 1000 km",
    "figure.attacks_taken": "Attaques subies",
    "option.open_start": "Départ libre",
    "option.open_start.note": "Attaques et Bottes permises avant ton Feu vert. "
    "Véhicule prioritaire fait démarrer.",
    "option.strict_discard": "Défausse stricte",
    "option.strict_discard.note": "On ne défausse que si rien n’est jouable. Une Botte n’est jamais imposée.",
    "option.play_out": "Finir les mains",
    "option.play_out.note": "La course continue après le sabot, jusqu’à ce que les mains soient vides.",
    "option.reshuffle": "Remélanger la défausse",
    "option.reshuffle.note": "À trois ou quatre, le sabot s’épuise souvent avant que quiconque atteigne "
    "1000 km. La défausse en refait un.",
    "table.shoe_reshuffles": "Une fois le sabot vide, la défausse et les Bornes posées, sauf les 200, "
    "en refont un. C’est encore possible {count} fois.",
    "table.shoe_reshuffles.one": "Une fois le sabot vide, la défausse et les Bornes posées, sauf les 200, "
    "en refont un. C’est encore possible une fois.",
    # The rules
    "rules.goal": "La course",
    "rules.goal.text": "Sois le premier à totaliser 1000 km tout juste : un tour de 40 cases de 25 km.\n"
    "Tu as 6 cartes en main. À ton tour, tu en pioches une septième, puis tu en joues ou en défausses une.",
    "rules.start": "Un Feu vert pour démarrer",
    "rules.start.text": "Tant que tu n’en as pas posé, tu ne peux que défausser.",
    "rules.drive.text": "Chacune fait avancer ton pion. Tu as droit à deux 200 par course, "
    "sans jamais dépasser 1000 km.",
    "rules.attack.text": "Une Attaque immobilise un adversaire qui a démarré et n’est pas déjà à l’arrêt. "
    "La Limitation de vitesse le bride à 50 km par carte ; elle peut s’ajouter à une autre Attaque, "
    "ou tomber avant son départ.\nTu peux attaquer même quand tu es à l’arrêt.",
    "rules.remedy.text": "À chaque Attaque sa Parade. Pose-la, et tu roules dès le tour suivant, "
    "sans nouveau Feu vert.",
    "rules.safety.text": "Chacune est unique. Elle lève son Attaque, t’en protège pour toute la course, "
    "puis tu pioches et tu rejoues.",
    "rules.coup_fourre.text": "On t’attaque et tu as la bonne Botte en main ? Tu as 5 secondes pour "
    "l’annoncer, ou plus si l’hôte le veut. "
    "L’Attaque échoue, la Botte se pose à l’horizontale, tu reviens à 6 cartes et tu joues "
    "aussitôt. Les joueurs entre vous deux passent leur tour.\n"
    "Toute victime est interrogée : l’attente ne trahit rien. "
    "Passé le délai, le coup fourré est joué pour toi.",
    "rules.end": "L’arrivée",
    "rules.end.text": "À 1000 km tout juste, c’est gagné. "
    "La course s’arrête aussi quand le sabot n’a plus de "
    "Bornes : le plus avancé gagne, et les ex æquo partagent la place.\n"
    "À quatre, c’est la fin habituelle : surveille le sabot, ou choisis Remélanger la défausse.",
    "rules.rulings": "Nos arbitrages",
    "rules.rulings.text": "Tu peux toujours défausser, face visible. La règle imprimée ne le prévoit que "
    "si rien n’est jouable : l’option Défausse stricte y revient.\n"
    "Le coup fourré est permis avant ton départ, mais ne te fait pas démarrer.\n"
    "Le sabot est vérifié chaque fois que quelqu’un va piocher pour jouer, y compris pour rejouer.\n"
    "Le premier joueur est tiré au sort, sauf si l’hôte le désigne.",
}
