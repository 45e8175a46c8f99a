"""The words of a notification, in each language."""

from virage_engine.texts import Language

TEXTS = {
    Language.EN: {
        "started": "Your next match has started",
        "your_turn": "Your turn",
        "deadline.hours": "Your turn: about {count} h left",
        "deadline.minutes": "Your turn: about {count} min left",
        "deadline.seconds": "Your turn: less than a minute left",
        "invited": "{name} invites you to play",
        "invited.rematch": "{name} wants a rematch",
        "ended.won": "You won!",
        "ended.draw": "It’s a draw",
        "ended.lost": "{name} won",
        "ended.lost.team": "{name} won",
        "ended.other": "The race is over",
        "with_people": "{game} with {names}",
        "with_bots": "{game} against bots",
        "and": "{first} and {last}",
        "someone": "A player",
    },
    Language.FR: {
        "started": "Ton prochain match a commencé",
        "your_turn": "À toi de jouer",
        "deadline.hours": "À toi\u00a0: il reste environ {count}\u00a0h",
        "deadline.minutes": "À toi\u00a0: il reste environ {count}\u00a0min",
        "deadline.seconds": "À toi\u00a0: il reste moins d’une minute",
        "invited": "{name} t’invite à jouer",
        "invited.rematch": "{name} propose une revanche",
        "ended.won": "Tu as gagné\u00a0!",
        "ended.draw": "Égalité",
        "ended.lost": "{name} a gagné",
        "ended.lost.team": "{name} ont gagné",
        "ended.other": "La course est finie",
        "with_people": "{game} avec {names}",
        "with_bots": "{game} contre des robots",
        "and": "{first} et {last}",
        "someone": "Un joueur",
    },
}
