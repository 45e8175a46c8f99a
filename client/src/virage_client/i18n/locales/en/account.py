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
    "transfer.where": "On your other device, open Settings and tap “Play on another device” to get a code.",
    "transfer.replaces": (
        "This device will stop playing as {name}. To keep that player, move it to another device first."
    ),
    "transfer.code": "Transfer code",
    "transfer.take": "Play here",
    "transfer.spent": "This code is wrong, used, expired or replaced. Get a new one on your other device.",
    "transfer.done": "Welcome back, {name}!",
    "server.title": "Server",
    "server.note": "To play online, give the address of a Virage server.",
    "server.address": "Server address",
    "server.malformed": "An address looks like https://virage.example or 192.168.1.20:8000.",
    "server.silent": "No Virage server answers at this address.",
    "server.chosen": "You now play on {address}.",
    "error.unauthenticated": "The server no longer knows your player. Give a name to play online again.",
}
