"""The page at an invitation's address, which a guest and a chat's preview can read before the app has loaded."""

import re
from dataclasses import dataclass

from virage_api.web.build.page import page_html

_TEXTS = {
    "en": {
        "invites": "{name} invites you to play {game}",
        "invited": "You are invited to play on Virage",
        "pitch": "Type a name and play. There is no account, and nothing to install.",
        "label": "Your name",
        "note": "No account, no password. Others will see this name.",
        "sit": "Take my seat",
        "sitting": "Taking your seat…",
    },
    "fr": {
        "invites": "{name} t’invite à jouer à {game}",
        "invited": "On t’invite à jouer sur Virage",
        "pitch": "Saisis un nom et joue. Pas de compte, rien à installer.",
        "label": "Ton nom",
        "note": "Ni compte ni mot de passe. Les autres joueurs verront ce nom.",
        "sit": "Prendre place",
        "sitting": "On te fait une place…",
    },
}
_COMPETITION_TEXTS = {
    "en": {
        "invites": "{name} invites you to enter “{game}”",
        "sit": "Enter the competition",
        "sitting": "Entering…",
    },
    "fr": {
        "invites": "{name} t’invite à participer à « {game} »",
        "sit": "M’inscrire",
        "sitting": "Inscription…",
    },
}
_LANGUAGE = re.compile(rf"(?:^|,)\s*({'|'.join(_TEXTS)})\b")


@dataclass(frozen=True, slots=True)
class Invitation:
    code: str
    host: str | None = None
    game: str | None = None
    """Both are left out where a stranger may not know them. The page then takes no name, which the app asks for."""
    kind: str = "join"
    """The start of its address: "enter" for a competition, whose name is then the `game`."""

    def html(self, app: str, origin: str, accept_language: str) -> str:
        """`app` is the release's folder. Browsers list their languages with the preferred one first."""
        liked = _LANGUAGE.search(accept_language.lower())
        language = liked[1] if liked else "en"
        texts = _TEXTS[language] | (_COMPETITION_TEXTS[language] if self.kind == "enter" else {})
        title = texts["invites"].format(name=self.host, game=self.game) if self.host else texts["invited"]
        shown = texts | {"title": title, "code": self.code, "origin": origin, "host": self.host or ""}
        return page_html(app, language, shown | {"kind": self.kind})
