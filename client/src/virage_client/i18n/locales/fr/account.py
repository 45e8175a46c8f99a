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
    # A private server
    "members.title": "Réservé aux membres",
    "members.has_code": "Ce serveur est privé, et ton lien t’y fait entrer. Donne un nom pour continuer.",
    "members.needs_code": (
        "Ce serveur est privé. Pour jouer en ligne, saisis le code des membres, ou colle le lien d’un membre. "
        "Ton organisateur a les deux."
    ),
    "members.code": "Code des membres",
    "members.note": "Ni compte ni mot de passe. Seuls les membres verront ce nom.",
    "members.blank": "Saisis d’abord le code des membres.",
    "members.wrong": "Ce n’est pas le code des membres. Vérifie-le auprès de ton organisateur.",
    "members.old_link": "Le code de ton lien ne marche plus. Demande le nouveau à ton organisateur.",
    "error.bad_invite.members_only": "Pour jouer en ligne ici, il faut le code des membres.",
    "error.unauthenticated.members_only": "Ce serveur est privé : seuls ses membres peuvent voir ceci.",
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
        "Saisis ton code de secours, ou un code de ton organisateur. "
        "Ou, sur ton autre appareil, ouvre les Réglages et touche « Jouer sur "
        "un autre appareil » pour obtenir un code."
    ),
    "transfer.replaces": "Cet appareil ne jouera plus en tant que {name}.",
    "transfer.code": "Code de secours ou de transfert",
    "transfer.take": "Jouer ici",
    "transfer.spent": (
        "Ce code est faux, déjà utilisé, expiré ou remplacé. Vérifie-le, ou demandes-en un nouveau sur ton "
        "autre appareil."
    ),
    "transfer.done": "Bon retour, {name} !",
    "server.title": "Serveur",
    "server.note": "Pour jouer en ligne, indique l’adresse d’un serveur Virage.",
    "server.address": "Adresse du serveur",
    "server.malformed": "Une adresse ressemble à https://virage.example ou à 192.168.1.20:8000.",
    "server.silent": "Aucun serveur Virage ne répond à cette adresse.",
    "server.chosen": "Tu joues maintenant sur {address}.",
    "error.unauthenticated": "Le serveur ne connaît plus ton joueur. Donne un nom pour rejouer en ligne.",
    # Passkeys
    "passkey.title": "Clés d’accès",
    "passkey.note": (
        "Une clé d’accès te connecte sur tout appareil, par empreinte, visage ou code de verrouillage."
    ),
    "passkey.save": "Sauvegarder mon joueur",
    "passkey.add": "Ajouter une clé d’accès",
    "passkey.sign_in": "Utiliser une clé d’accès",
    "passkey.unnamed": "Clé d’accès",
    "passkey.saved": "Ton joueur est sauvegardé. Ta clé d’accès le retrouve partout.",
    "passkey.cancelled": "Aucune clé d’accès n’a été utilisée. Rien n’a changé.",
    "passkey.exists": "Cet appareil a déjà une clé d’accès pour ton joueur.",
    "passkey.failed": "Cet appareil n’a pas pu utiliser de clé d’accès. Un code de secours marche partout.",
    "passkey.unknown": "Cette clé d’accès n’ouvre plus aucun joueur ici.",
    "passkey.too_many": "Tu as trop de clés d’accès. Retires-en une d’abord.",
    "passkey.remove": "Retirer",
    "passkey.remove.named": "Retirer la clé d’accès : {name}",
    "passkey.remove.title": "Retirer cette clé d’accès ?",
    "passkey.remove.consequence": "La clé d’accès « {name} » ne te connectera plus.",
    "error.bad_passkey": "La clé d’accès a été refusée, ou a trop tardé. Réessaie.",
    "error.no_passkeys_here": "Les clés d’accès ne marchent pas à cette adresse. Utilise un code de secours.",
    # The recovery code
    "recovery.title": "Code de secours",
    "recovery.note": "Un code à noter. Il retrouve ton joueur si tu perds cet appareil.",
    "recovery.make": "Obtenir un code de secours",
    "recovery.made": "Tu en as créé un {when}. Si tu l’as perdu, remplace-le.",
    "recovery.replace": "Remplacer le code",
    "recovery.replaces": "Ton ancien code ne marchera plus. Tes appareils restent connectés.",
    "recovery.confirm": "Remplacer",
    "recovery.write": "Note maintenant le code de {name} : il ne sera plus affiché.",
    "recovery.warning": (
        "Saisis-le sur tout appareil dans « J’ai déjà un joueur ». Qui le connaît joue à ta place : "
        "garde-le pour toi."
    ),
    "secret.copy": "Copier",
    "secret.copied": "Copié",
    "secret.done": "Terminé",
    # Devices
    "devices.title": "Appareils et sauvegarde",
    "devices.no_player": "Cet appareil n’a pas encore de joueur en ligne.",
    "devices.signed_in": "Appareils connectés",
    "devices.browser_on": "{browser} sur {system}",
    "devices.unnamed": "Appareil inconnu",
    "devices.this": "Cet appareil",
    "devices.used": "Dernier usage {when}",
    "devices.made": "Ajout {when}",
    "devices.today": "aujourd’hui",
    "devices.days_ago": "il y a {count} jours",
    "devices.days_ago.one": "hier",
    "devices.remove": "Déconnecter",
    "devices.remove.named": "Déconnecter : {name}",
    "devices.remove.title": "Déconnecter l’appareil ?",
    "devices.remove.consequence": (
        "« {name} » ne jouera plus en ton nom, et ne recevra plus tes notifications."
    ),
    "devices.last_way": (
        "Il ne te restera que cet appareil-ci : si tu le perds, tu perds ton joueur et ton historique."
    ),
    "program.title": "Programmes",
    "program.note": (
        "Un jeton permet à un programme de jouer et de lire en ton nom, sans pouvoir modifier ton joueur ni"
        " ses accès."
    ),
    "program.new": "Nouveau jeton",
    "program.name": "Nom du programme",
    "program.create": "Créer le jeton",
    "program.once": "Copie ce jeton maintenant : il ne sera plus affiché.",
    "program.too_many": "Tu as trop d’appareils et de jetons. Retires-en un d’abord.",
    "program.remove": "Révoquer",
    "program.remove.named": "Révoquer le jeton : {name}",
    "program.remove.title": "Révoquer ce jeton ?",
    "program.remove.consequence": "« {name} » ne jouera plus en ton nom.",
    "leave.switch.title": "Changer de joueur ?",
    "leave.switch": "Changer",
    "leave.sign_out.title": "Te déconnecter ici ?",
    "leave.sign_out.done": "Cet appareil est déconnecté.",
    "leave.lost": (
        "Seul cet appareil peut jouer en tant que {name}. Sans code de secours, ses parties en ligne, son "
        "historique et son classement sont perdus pour de bon."
    ),
    "leave.kept": "Cet appareil ne jouera plus en tant que {name}. Pour retrouver ce joueur, tu as {ways}.",
    "leave.by_passkey": "une clé d’accès",
    "leave.by_code": "un code de secours",
    "leave.by_device": "un autre appareil",
    "install.how": "Voir comment",
    "install.title": "Sur ton écran d’accueil",
    "install.note": "Là, Virage peut te prévenir. Il y démarre sans joueur, alors emmène le tien :",
    "install.save": "Sauvegarde ton joueur ci-dessous.",
    "install.saved": "Sauvegarde ton joueur : c’est fait.",
    "install.add": "Touche Partager, puis « Sur l’écran d’accueil ».",
    "install.sign_in": "Ouvre Virage de là, et touche « J’ai déjà un joueur ».",
    # Notifications
    "notify.title": "Notifications",
    "notify.switch": "Me prévenir",
    "notify.note": "Ton tour, une échéance proche, une invitation ou un résultat.",
    "notify.working": "Activation en cours…",
    "notify.turn_on": "Activer les notifications",
    "notify.done": "Les notifications sont activées.",
    "notify.refused": "Les notifications n’ont pas été autorisées : elles restent désactivées.",
    "notify.no_service": "Ce navigateur n’a pas pu joindre son service de notifications. Réessaie plus tard.",
    "notify.invalid_request": "Ce serveur n’envoie pas de notifications par le service de ton navigateur.",
    "notify.limit_reached": "Trop de tes appareils reçoivent des notifications. Déconnectes-en un d’abord.",
    "notify.unsupported": "Ce navigateur ne peut pas afficher de notifications, ou pas depuis cette adresse.",
    "notify.needs_installing": (
        "Sur iPhone ou iPad, les notifications demandent que Virage soit sur l’écran d’accueil."
    ),
    "notify.denied": (
        "Les notifications sont bloquées. Autorise-les pour Virage dans les réglages du navigateur ou du "
        "téléphone."
    ),
    # Offers
    "offer.save": "Ne perds pas tes parties si tu changes de téléphone.",
    "offer.notify": "On te prévient quand c’est ton tour, même si Virage est fermé.",
    "offer.install": "Pour savoir quand c’est ton tour, mets Virage sur ton écran d’accueil.",
    "offer.dismiss": "Pas maintenant",
}
