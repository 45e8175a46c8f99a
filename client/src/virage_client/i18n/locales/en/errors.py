TEXTS = {
    "error.unreachable": "The server can’t be reached. Check your connection.",
    "error.rate_limited": "Too many tries. Try again in {time}.",
    "error.invalid_request": "That wasn’t accepted ({detail})",
    "error.forbidden": "The host freed that seat, and its player can’t join this table again.",
    "error.taken.seat": "Someone has just taken that seat. Choose another.",
    "error.unknown_game": "This table plays a game that your app doesn’t have yet. Update the app to join.",
    "error.other": "That didn’t work ({detail})",
}
