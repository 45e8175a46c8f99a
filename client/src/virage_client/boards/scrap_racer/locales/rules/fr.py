TEXTS = {
    "source.printed": "Imprimé",
    "source.published": "Publié",
    "source.house": "Règle maison",
    "source.printed.note": "Tiré du livret de l’extension.",
    "source.published.note": "Tiré des descriptions du jeu de base par l’éditeur et la critique.",
    "source.house.note": "Notre choix, quand les deux se taisent. Ta boîte peut différer.",
    "rules.gist": "En bref",
    "rules.gist.note": (
        "Lance les dés un à un, et arrête-toi quand tu veux pour avancer de leur somme. Deux fois le même chiffre, "
        "et c’est l’accident. Après trois tours de piste, le plus loin après la ligne gagne."
    ),
    "rules.sources": "D’où viennent ces règles",
    "rules.sources.note": (
        "Scrap Racer est un jeu d’Anika et Sebastian Richter, édité par Queen Games. Nous avons le livret de "
        "l’extension, mais pas celui du jeu de base : chaque règle indique donc sa source."
    ),
    "rules.race": "La course",
    "rules.race.printed": "De deux à huit joueurs s’affrontent sur un circuit de lignes droites et de virages.",
    "rules.race.published": "Le circuit compte 14 sections, et une course trois tours de piste.",
    "rules.race.house": (
        "Une section a trois cases, et la table choisit d’un à cinq tours de piste. Dès qu’un pilote arrive, on "
        "finit la manche, et le plus loin après la ligne gagne. À égalité, le premier sur place est devant."
    ),
    "rules.turn": "Ton tour",
    "rules.turn.published": (
        "Lance un dé à la fois, six au plus. Après chacun, tu peux t’arrêter et avancer de leur somme. "
        "Plus tu en as, plus le suivant risque d’en égaler un."
    ),
    "rules.turn.house": "Avant le premier dé, tu peux jouer une carte Bonus. Le pas d’une capacité reste facultatif.",
    "rules.crash": "Doubles et accidents",
    "rules.crash.published": (
        "Un dé égal à un précédent fait un double. Sans Coup de pouce pour le corriger, c’est l’accident : tu "
        "n’avances pas, prends un jeton Bonus et pioches une carte Accident de ce chiffre."
    ),
    "rules.boosts": "Coups de pouce",
    "rules.boosts.printed": "Quand un pilote boucle un tour de piste, les cases vides sont réapprovisionnées.",
    "rules.boosts.published": "Les jetons sont face cachée sur la piste. Arrête-toi dessus pour en prendre un.",
    "rules.boosts.house": (
        "Tu en gardes {max_boosts} au plus. Dépenses-en autant que tu veux sur le dernier dé. Un 6 ne "
        "devient pas un 1 avec +1."
    ),
    "rules.bonus": "Cartes Bonus",
    "rules.bonus.published": "{markers_per_card} jetons Bonus s’échangent contre une carte Bonus.",
    "rules.duel": "Combats",
    "rules.duel.printed": (
        "Deux pilotes sur une case se livrent un combat. Le vainqueur avance de 1 et applique sa nouvelle case."
    ),
    "rules.duel.house": "Chacun lance un dé, et le plus fort gagne. En cas d’égalité, on relance.",
    "rules.laps": "Cartes Objectif",
    "rules.laps.printed": "L’extension ajoute des jetons Objectif, pour qu’il y en ait assez pour tout le monde.",
    "rules.laps.published": "Un pilote qui boucle un tour de piste pioche une carte Objectif.",
    "rules.laps.house": (
        "Sauf au dernier. Les cartes ignorent les pilotes arrivés, et déplacent les autres du premier au dernier. "
        "Pour nous, les jetons Objectif marquent les tours de piste : l’application les compte à leur place."
    ),
    "rules.racers": "Les pilotes",
    "rules.racers.printed": (
        "Chaque pilote a une capacité. Le livret en décrit deux, et montre le pas de plus d’un troisième en "
        "ligne droite."
    ),
    "rules.sections": "Les sections de l’extension",
    "rules.sections.printed": "La table choisit parmi les trois, et chacune remplace une section tirée au hasard.",
    "rules.sections.house": (
        "Chacune remplace une section de même forme, ligne droite ou virage, avec ses cases Coup de pouce. La "
        "première section et les deux qui longent le ravitaillement ne sont jamais remplacées."
    ),
    "rules.construction": "Chantier",
    "rules.construction.printed": (
        "Si tu atteins le Stop, tu dois t’y arrêter. Ni capacité ni carte Bonus ne t’en sort avant ton "
        "prochain tour. Un combat s’y joue normalement, et son vainqueur passe sur la case Chantier."
    ),
    "rules.construction.house": (
        "Le Stop arrête aussi un pilote qui recule, même harponné. Ni le Harpon ni les cartes Accident et Objectif "
        "ne déplacent un pilote qui y est bloqué."
    ),
    "rules.mud": "Coulée de boue",
    "rules.mud.printed": (
        "Première case : recule d’un dé. Deuxième : avance de deux dés. Troisième : avance d’un dé. Ici, un "
        "double n’est pas un accident. Un éventuel combat vient ensuite."
    ),
    "rules.mud.house": "Dans un même enchaînement, la boue ne déplace chaque pilote qu’une fois.",
    "rules.scrapyard": "Ferraille",
    "rules.scrapyard.printed": (
        "Un arrêt ici te donne un jeton. À la fin d’un tour suivant, tu peux le poser sur ta case, hors "
        "de cette section. Y entrer, dans les deux sens, coûte alors sa valeur en déplacements et le retire. Faute "
        "de quoi, on s’arrête juste avant. Le vainqueur d’un combat y entre sans payer ; une capacité, jamais."
    ),
    "rules.scrapyard.house": (
        "Les jetons valent {values}. On n’en pose ni sur la grille, ni au centre du ravitaillement, ni sur un "
        "autre jeton."
    ),
    "rules.pit_stop": "Point de ravitaillement",
    "rules.pit_stop.printed": (
        "Une déviation de cinq cases. Tout déplacement qui atteint la case centrale s’y termine, sans combat, et "
        "tu peux prendre une tuile Capacité autre que celle de ton pilote. Elle s’ajoute aux tiennes "
        "jusqu’à la fin."
    ),
    "rules.pit_stop.house": (
        "Seuls tes propres dés te font prendre la déviation. Il y a une tuile par capacité, et on n’en prend "
        "qu’en arrivant en marche avant, parfois pendant le tour d’un autre. Sur la case centrale, tu n’as ni pas "
        "de capacité ni autre lancer ce tour-ci. Si tu prends la déviation et qu’un jeton sur sa première case "
        "t’arrête à l’embranchement, tu n’as pas non plus de pas de capacité."
    ),
    "rules.pairs": "À deux joueurs",
    "rules.pairs.published": "Chaque joueur mène deux pilotes, et le meilleur second les départage.",
    "rules.pairs.house": (
        "Un joueur seul à avoir un pilote à l’arrivée gagne d’office. Cartes et jetons appartiennent à un pilote, "
        "et les coéquipiers s’affrontent aussi."
    ),
}
