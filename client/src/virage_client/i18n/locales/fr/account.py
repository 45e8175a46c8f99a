TEXTS = {
    # Welcome
    "welcome.pitch": "Des jeux de course, entre amis ou en solo",
    "welcome.question": "Qui prend le volant ?",
    "welcome.go": "C’est parti",
    "welcome.note": "Ni compte ni mot de passe. Les autres joueurs verront ce nom.",
    "name.label": "Ton nom",
    "name.blank": "Saisis d’abord un nom.",
    "name.long": "Un nom a au plus {most} caractères, et celui-ci en a {length}.",
    "name.unknown": "Ce nom contient un caractère que d’autres appareils ne savent pas afficher.",
    "name.control": "Un nom ne peut contenir ni tabulation, ni saut de ligne, ni caractère de contrôle.",
    # Settings
    "settings.title": "Réglages",
    "settings.player": "Joueur",
    "settings.rename": "Renommer",
    "settings.appearance": "Apparence",
    "settings.language": "Langue",
    "settings.theme": "Thème",
    "settings.auto": "Auto",
    "settings.light": "Clair",
    "settings.dark": "Sombre",
    "settings.table": "À la table",
    "settings.sound": "Son",
    "settings.haptics": "Vibrations",
    "settings.still": "Animations réduites",
    "settings.still.note": "Les pièces se placent sans glisser.",
    "settings.automatic": "Coups automatiques",
    "settings.automatic.note": "Lance le premier dé pour toi quand il n’y a pas d’autre choix.",
    "settings.tips": "Revoir les astuces",
    "settings.tips.done": "Les astuces reviendront à ta prochaine partie.",
    "settings.credits": "Virage n’est pas affilié aux éditeurs de ces jeux.",
    "delete": "Supprimer",
    "delete.title": "Supprimer mon joueur",
    "delete.consequence": (
        "Ton nom est effacé et tous tes appareils sont déconnectés, définitivement. Tes parties "
        "restent pour les autres joueurs, sans ton nom."
    ),
    "delete.done": "Ton joueur est supprimé.",
    "transfer.send": "Jouer sur un autre appareil",
    "transfer.have_player": "J’ai déjà un joueur",
    "transfer.how": "Scanne ceci avec l’autre appareil, ou saisis-y le code dans « J’ai déjà un joueur ».",
    "transfer.warning": (
        "Le code ne sert qu’une fois, pendant quelques minutes, et un nouveau code l’annule. "
        "Qui l’utilise joue à ta place : garde-le pour toi."
    ),
    "transfer.again": "Nouveau code",
    "transfer.title": "Retrouver mon joueur",
    "transfer.where": (
        "Sur ton autre appareil, ouvre les Réglages et touche « Jouer sur un "
        "autre appareil » pour obtenir un code."
    ),
    "transfer.replaces": (
        "Cet appareil ne jouera plus en tant que {name}. Pour garder ce "
        "joueur, transfère-le d’abord ailleurs."
    ),
    "transfer.code": "Code de transfert",
    "transfer.take": "Jouer ici",
    "transfer.spent": (
        "Ce code est faux, déjà utilisé, expiré ou remplacé. Demandes-en un nouveau sur ton autre appareil."
    ),
    "transfer.done": "Bon retour, {name} !",
    "server.title": "Serveur",
    "server.note": "Pour jouer en ligne, indique l’adresse d’un serveur Virage.",
    "server.address": "Adresse du serveur",
    "server.malformed": "Une adresse ressemble à https://virage.example ou à 192.168.1.20:8000.",
    "server.silent": "Aucun serveur Virage ne répond à cette adresse.",
    "server.chosen": "Tu joues maintenant sur {address}.",
    "error.unauthenticated": "Le serveur ne connaît plus ton joueur. Donne un nom pour rejouer en ligne.",
}
