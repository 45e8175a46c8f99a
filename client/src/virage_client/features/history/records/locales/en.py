TEXTS = {
    "record.title": "Open a record",
    "record.how": (
        "Replay a match from a file: one saved from a replay, an NDJSON export, or a bot’s from the arena. "
        "It is checked on this device, and sent nowhere."
    ),
    "record.limit": "A file of up to {size} MB.",
    "record.pick": "Choose a file",
    "record.pick.other": "Choose another file",
    "record.again": "A file isn’t kept once the app has closed. Choose it again.",
    "record.reading": "Reading the file…",
    "record.replaying": "Checking every move… {share}",
    "record.matches": "{count} matches",
    "record.matches.one": "{count} match",
    "record.more": "More matches",
    "record.unlisted": "The match at line {line}",
    "record.unlisted.note": "It can’t be opened. Tap to see why.",
    "record.verify": "“virage verify” gives the details.",
    "record.back": "Back to the file",
    "record.too_large": "This file is over {size} MB. Export fewer matches, with the history’s filters.",
    "record.unreadable": "This device couldn’t read the file. If it is kept online, download it first.",
    "record.empty": "This file holds no match.",
    "record.other": (
        "This file isn’t a match’s record. Choose a .json or .ndjson file that Virage saved: a CSV export "
        "has no moves."
    ),
    "record.broken": "This file is damaged or cut short, at line {line}. Save it again from where it came.",
    "record.partly_read": (
        "This file can’t be read from line {line} on. Here are the {count} matches before that."
    ),
    "record.partly_read.one": "This file can’t be read from line {line} on. Here is the match before that.",
    "record.lost_letters": (
        "Some letters of the names are lost, as this file isn’t in UTF-8. The matches are unharmed."
    ),
    "record.later": (
        "This match comes from a later release of Virage, or from a game that this app doesn’t have. Update "
        "the app to replay it."
    ),
    "record.damaged": "This record is damaged: a part of it is missing or can’t be read.",
    "record.damaged.at_move": "This record is damaged: move {move} can’t be read.",
    "record.altered": (
        "This record was changed after the match: its seed, its moves and its result don’t agree."
    ),
    "record.altered.at_move": (
        "This record was changed after the match: move {move} isn’t what the seed and the rules lead to."
    ),
}
