"""Checks and formats the names and codes that people type."""

import re
import unicodedata

from virage_client.i18n.texts import Texts
from virage_engine.names import CONTROL, characters_to_check, tidy_name

LONGEST_NAME = 32
LONGEST_CODE = 32


def name_error(typed: str, t: Texts, longest: int = LONGEST_NAME) -> str | None:
    """Why a name is invalid, or None. It repeats the server's rule, to work offline and in the player's language."""
    if CONTROL.search(typed.strip()):
        return t("name.control")
    name = tidy_name(typed)
    if not name:
        return t("name.blank")
    if any(unicodedata.category(letter) in ("Cn", "Co", "Cs") for letter in characters_to_check(name)):
        return t("name.unknown")
    if len(name) > longest:
        return t("name.long", most=longest, length=len(name))
    return None


def parse_code(typed: str) -> str | None:
    """The code in what was typed or pasted, or None. Case, spaces and hyphens are ignored, and a link works too."""
    in_link = re.search(r"/(?:join|enter|transfer)/([\w-]+)", typed)
    code = re.sub(r"[\s-]", "", in_link[1] if in_link else typed).upper()
    return code if re.fullmatch(f"[A-Z0-9]{{1,{LONGEST_CODE}}}", code) else None


def format_code(code: str) -> str:
    """The code in groups of four characters."""
    return " ".join(re.findall(r"\w{1,4}", code))
