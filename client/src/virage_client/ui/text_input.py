"""Checks and formats the names and codes that people type."""

import re
import unicodedata

from virage_client.i18n.texts import Texts

LONGEST_NAME = 32
LONGEST_CODE = 32
_LAYOUT_CONTROL = re.compile("[\u2028-\u202e\u2066-\u2069]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def normalise_name(typed: str) -> str:
    return unicodedata.normalize("NFC", typed).strip()


def name_error(typed: str, t: Texts) -> str | None:
    """Why a name is invalid, or None. It repeats the server's rule, to work offline and in the player's language."""
    name = normalise_name(typed)
    if any(unicodedata.category(letter) in ("Cc", "Cs") or _LAYOUT_CONTROL.match(letter) for letter in name):
        return t("name.control")
    if all(unicodedata.category(letter) in ("Cf", "Mn", "Zs") or letter in _BLANK_LETTERS for letter in name):
        return t("name.blank")
    if len(name) > LONGEST_NAME:
        return t("name.long", most=LONGEST_NAME, length=len(name))
    return None


def parse_code(typed: str) -> str | None:
    """The code in what was typed or pasted, or None. Case, spaces and hyphens are ignored, and a link works too."""
    in_link = re.search(r"/(?:join|transfer)/([\w-]+)", typed)
    code = re.sub(r"[\s-]", "", in_link[1] if in_link else typed).upper()
    return code if re.fullmatch(f"[A-Z0-9]{{1,{LONGEST_CODE}}}", code) else None


def format_code(code: str) -> str:
    """The code in groups of four characters."""
    return " ".join(re.findall(r"\w{1,4}", code))
