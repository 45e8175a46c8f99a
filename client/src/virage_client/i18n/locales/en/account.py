TEXTS = {
    # Welcome
    "welcome.pitch": "Racing board games, with friends or bots",
    "welcome.question": "Who’s driving?",
    "welcome.go": "Let’s go",
    "welcome.note": "No account, no password. Others will see this name.",
    "name.label": "Your name",
    "name.blank": "Type a name first.",
    "name.long": "A name has at most {most} characters, and this one has {length}.",
    "name.unknown": "This name has a character that other devices can’t show.",
    "name.control": "A name can’t hold tabs, line breaks or other control characters.",
    # A private server
    "members.title": "Members only",
    "members.has_code": "This server is private, and your link lets you in. Give a name to go on.",
    "members.needs_code": (
        "This server is private. To play online, type its members’ code, or paste a link from a member. "
        "Your organiser has both."
    ),
    "members.code": "Members’ code",
    "members.note": "No account, no password. Only members will see this name.",
    "members.blank": "Type the members’ code first.",
    "members.wrong": "This isn’t the members’ code. Check it with your organiser.",
    "members.old_link": "The code in your link no longer works. Ask your organiser for the new one.",
    "error.bad_invite.members_only": "Playing online here takes the members’ code.",
    "error.unauthenticated.members_only": "This server is private: only its members can see this.",
    # Settings
    "settings.title": "Settings",
    "settings.player": "Player",
    "settings.rename": "Rename",
    "settings.appearance": "Appearance",
    "settings.language": "Language",
    "settings.theme": "Theme",
    "settings.auto": "Auto",
    "settings.light": "Light",
    "settings.dark": "Dark",
    "settings.table": "At the table",
    "settings.sound": "Sound",
    "settings.haptics": "Vibration",
    "settings.still": "Reduced motion",
    "settings.still.note": "Pieces jump into place instead of sliding.",
    "settings.automatic": "Automatic moves",
    "settings.automatic.note": "Rolls the first die for you when there is no other choice.",
    "settings.tips": "Show the tips again",
    "settings.tips.done": "The tips will be back in your next match.",
    "settings.credits": "Virage is not affiliated with the publishers of these games.",
    "delete": "Delete",
    "delete.title": "Delete my player",
    "delete.consequence": (
        "Your name is erased and every device is signed out, for good. Your past matches "
        "stay for the other players, without your name."
    ),
    "delete.done": "Your player is deleted.",
    "transfer.send": "Play on another device",
    "transfer.have_player": "I already have a player",
    "transfer.how": (
        "Scan this with the other device, or type the code there under “I already have a player”."
    ),
    "transfer.warning": (
        "The code works once, for a few minutes, and a new one cancels it. Whoever uses it "
        "plays as you, so keep it to yourself."
    ),
    "transfer.again": "New code",
    "transfer.title": "Bring my player here",
    "transfer.where": (
        "Type your recovery code, or a code from your organiser. Or, on your other device, open Settings and tap "
        "“Play on another device” to get a code."
    ),
    "transfer.replaces": "This device will stop playing as {name}.",
    "transfer.code": "Recovery or transfer code",
    "transfer.take": "Play here",
    "transfer.spent": (
        "This code is wrong, used, expired or replaced. Check it, or get a new one on your other device."
    ),
    "transfer.done": "Welcome back, {name}!",
    "server.title": "Server",
    "server.note": "To play online, give the address of a Virage server.",
    "server.address": "Server address",
    "server.malformed": "An address looks like https://virage.example or 192.168.1.20:8000.",
    "server.silent": "No Virage server answers at this address.",
    "server.chosen": "You now play on {address}.",
    "error.unauthenticated": "The server no longer knows your player. Give a name to play online again.",
    # Passkeys
    "passkey.title": "Passkeys",
    "passkey.note": "A passkey signs you in on any device with your fingerprint, face or screen lock.",
    "passkey.save": "Save my player",
    "passkey.add": "Add a passkey",
    "passkey.sign_in": "Sign in with a passkey",
    "passkey.unnamed": "Passkey",
    "passkey.saved": "Your player is saved. Sign in anywhere with your passkey.",
    "passkey.cancelled": "No passkey was used. Nothing has changed.",
    "passkey.exists": "This device already has a passkey for your player.",
    "passkey.failed": "This device couldn’t use a passkey. A recovery code works anywhere.",
    "passkey.unknown": "This passkey no longer opens any player here.",
    "passkey.too_many": "You have too many passkeys. Remove one first.",
    "passkey.remove": "Remove",
    "passkey.remove.named": "Remove the passkey: {name}",
    "passkey.remove.title": "Remove this passkey?",
    "passkey.remove.consequence": "The passkey “{name}” will no longer sign you in.",
    "error.bad_passkey": "The passkey wasn’t accepted, or took too long. Try again.",
    "error.no_passkeys_here": "Passkeys don’t work at this address. Use a recovery code.",
    # The recovery code
    "recovery.title": "Recovery code",
    "recovery.note": "A code to write down. It brings your player back if you lose this device.",
    "recovery.make": "Get a recovery code",
    "recovery.made": "You made one {when}. If you have lost it, replace it.",
    "recovery.replace": "Replace the code",
    "recovery.replaces": "Your old code will stop working. Your devices stay signed in.",
    "recovery.confirm": "Replace",
    "recovery.write": "Write down the code for {name} now: it won’t be shown again.",
    "recovery.warning": (
        "Type it on any device under “I already have a player”. Whoever has it plays as you, so keep it to "
        "yourself."
    ),
    "secret.copy": "Copy",
    "secret.copied": "Copied",
    "secret.done": "Done",
    # Devices
    "devices.title": "Devices and recovery",
    "devices.no_player": "This device has no online player yet.",
    "devices.signed_in": "Signed-in devices",
    "devices.browser_on": "{browser} on {system}",
    "devices.unnamed": "Unknown device",
    "devices.this": "This device",
    "devices.used": "Last used {when}",
    "devices.made": "Added {when}",
    "devices.today": "today",
    "devices.days_ago": "{count} days ago",
    "devices.days_ago.one": "yesterday",
    "devices.remove": "Sign out",
    "devices.remove.named": "Sign out: {name}",
    "devices.remove.title": "Sign that device out?",
    "devices.remove.consequence": "“{name}” will no longer play as you, or get your notifications.",
    "devices.last_way": (
        "This device will then be your only way in: lose it, and you lose your player and your history."
    ),
    "program.title": "Programs",
    "program.note": (
        "A token lets a program play and read as you. It can’t change your player or sign anyone in."
    ),
    "program.new": "New token",
    "program.name": "The program’s name",
    "program.create": "Make the token",
    "program.once": "Copy this token now: it won’t be shown again.",
    "program.too_many": "You have too many devices and tokens. Remove one first.",
    "program.remove": "Revoke",
    "program.remove.named": "Revoke the token: {name}",
    "program.remove.title": "Revoke this token?",
    "program.remove.consequence": "“{name}” will no longer play as you.",
    "leave.switch.title": "Switch player?",
    "leave.switch": "Switch",
    "leave.sign_out.title": "Sign this device out?",
    "leave.sign_out.done": "This device is signed out.",
    "leave.lost": (
        "Only this device can play as {name}. Without a recovery code, that player’s online matches, "
        "history and ratings are lost for good."
    ),
    "leave.kept": "This device will stop playing as {name}. To come back to that player, you have {ways}.",
    "leave.by_passkey": "a passkey",
    "leave.by_code": "a recovery code",
    "leave.by_device": "another device",
    "install.how": "Show me how",
    "install.title": "On your Home Screen",
    "install.note": "There, Virage can notify you. It starts with no player, so bring yours along:",
    "install.save": "Save your player below.",
    "install.saved": "Save your player: that’s done.",
    "install.add": "Tap Share, then “Add to Home Screen”.",
    "install.sign_in": "Open Virage from there, and tap “I already have a player”.",
    # Notifications
    "notify.title": "Notifications",
    "notify.switch": "Notify me",
    "notify.note": "Your turn, a deadline that is near, an invitation or a result.",
    "notify.working": "Turning them on…",
    "notify.turn_on": "Turn on notifications",
    "notify.done": "Notifications are on.",
    "notify.refused": "Notifications weren’t allowed, so they stay off.",
    "notify.no_service": "This browser couldn’t reach its notification service. Try again later.",
    "notify.invalid_request": "This server doesn’t send notifications through your browser’s service.",
    "notify.limit_reached": "Too many of your devices get notifications. Sign one out first.",
    "notify.unsupported": "This browser can’t show notifications, or not from this address.",
    "notify.needs_installing": "On an iPhone or iPad, notifications need Virage on the Home Screen.",
    "notify.denied": (
        "Notifications are blocked. Allow them for Virage in your browser’s or phone’s settings."
    ),
    # Offers
    "offer.save": "Keep your matches and history if you lose or change your phone.",
    "offer.notify": "Hear when it is your turn, even while Virage is closed.",
    "offer.install": "To hear when it is your turn, put Virage on your Home Screen.",
    "offer.dismiss": "Not now",
}
