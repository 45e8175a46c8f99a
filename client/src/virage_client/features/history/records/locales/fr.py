TEXTS = {
    "record.title": "Ouvrir une partie",
    "record.how": (
        "Revois une partie que tu as enregistrée, exportée en NDJSON, ou sortie de l’arène des robots. Son "
        "fichier est vérifié sur cet appareil, et n’est envoyé nulle part."
    ),
    "record.limit": "Un fichier de {size} Mo au plus.",
    "record.pick": "Choisir un fichier",
    "record.pick.other": "Choisir un autre fichier",
    "record.again": "Un fichier n’est pas gardé quand l’application se ferme. Choisis-le de nouveau.",
    "record.reading": "Lecture du fichier…",
    "record.replaying": "Vérification de chaque coup… {share}",
    "record.matches": "{count} parties",
    "record.matches.one": "{count} partie",
    "record.more": "Parties suivantes",
    "record.unlisted": "La partie de la ligne {line}",
    "record.unlisted.note": "Elle ne peut pas s’ouvrir. Touche pour savoir pourquoi.",
    "record.verify": "« virage verify » donne le détail.",
    "record.back": "Revenir au fichier",
    "record.too_large": (
        "Ce fichier dépasse {size} Mo. Exporte moins de parties, avec les filtres de l’historique."
    ),
    "record.unreadable": (
        "Cet appareil n’a pas pu lire le fichier. S’il est en ligne, télécharge-le d’abord."
    ),
    "record.empty": "Ce fichier ne contient aucune partie.",
    "record.other": (
        "Ce fichier ne contient pas de partie. Choisis un fichier .json ou .ndjson enregistré par Virage : "
        "un export CSV n’a pas les coups."
    ),
    "record.broken": (
        "Ce fichier est abîmé ou incomplet, à la ligne {line}. Enregistre-le de nouveau depuis sa source."
    ),
    "record.partly_read": (
        "Ce fichier est illisible à partir de la ligne {line}. Voici les {count} parties qui précèdent."
    ),
    "record.partly_read.one": (
        "Ce fichier est illisible à partir de la ligne {line}. Voici la partie qui précède."
    ),
    "record.lost_letters": (
        "Des lettres manquent dans les noms, car ce fichier n’est pas en UTF-8. Les parties sont intactes."
    ),
    "record.later": (
        "Cette partie vient d’une version plus récente de Virage, ou d’un jeu que cette application n’a "
        "pas. Mets-la à jour pour la revoir."
    ),
    "record.damaged": "Cette partie est abîmée : un passage manque ou est illisible.",
    "record.damaged.at_move": "Cette partie est abîmée : le coup {move} est illisible.",
    "record.altered": (
        "Cette partie a été modifiée après avoir été jouée : sa graine, ses coups et son résultat ne "
        "concordent pas."
    ),
    "record.altered.at_move": (
        "Cette partie a été modifiée après avoir été jouée : le coup {move} ne découle pas de la graine et "
        "des règles."
    ),
}
