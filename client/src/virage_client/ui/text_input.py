"""Names and codes as people type them."""

import re
import unicodedata

from virage_client.i18n.texts import Texts

LONGEST_NAME = 32
LONGEST_CODE = 32
_LAYOUT_CONTROL = re.compile("[\u2028-\u202e\u2066-\u2069]")
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def tidy_name(typed: str) -> str:
    return unicodedata.normalize("NFC", typed).strip()


def name_fault(typed: str, t: Texts) -> str | None:
    """The server's rule, checked here too so as to say it in the player's language, and with no network."""
    name = tidy_name(typed)
    if any(unicodedata.category(letter) in ("Cc", "Cs") or _LAYOUT_CONTROL.match(letter) for letter in name):
        return t("name.control")
    if all(unicodedata.category(letter) in ("Cf", "Mn", "Zs") or letter in _BLANK_LETTERS for letter in name):
        return t("name.blank")
    if len(name) > LONGEST_NAME:
        return t("name.long", most=LONGEST_NAME, length=len(name))
    return None


def read_code(typed: str) -> str | None:
    """From a code in any case, with spaces or hyphens, or from a message that holds its link."""
    in_link = re.search(r"/(?:join|transfer)/([\w-]+)", typed)
    code = re.sub(r"[\s-]", "", in_link[1] if in_link else typed).upper()
    return code if re.fullmatch(f"[A-Z0-9]{{1,{LONGEST_CODE}}}", code) else None


def in_groups(code: str) -> str:
    return " ".join(re.findall(r"\w{1,4}", code))
