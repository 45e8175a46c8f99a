TEXTS = {
    "error.unreachable": "Le serveur est injoignable. Vérifie ta connexion.",
    "error.rate_limited": "Trop de tentatives. Réessaie dans {time}.",
    "error.invalid_request": "Cette demande est refusée ({detail})",
    "error.forbidden": "L’hôte a libéré cette place, et qui l’occupait ne peut plus revenir à cette table.",
    "error.taken.seat": "Quelqu’un vient de prendre cette place. Choisis-en une autre.",
    "error.unknown_game": "Cette table joue à un jeu que ton application n’a pas encore. Mets-la à jour.",
    "error.other": "Cela n’a pas fonctionné ({detail})",
}
