"""Names and codes as people type them."""

import re
import unicodedata

from virage_client.i18n import Texts

LONGEST_NAME = 32
LONGEST_CODE = 32


def tidy_name(typed: str) -> str:
    return unicodedata.normalize("NFC", typed).strip()


def name_fault(typed: str, t: Texts) -> str | None:
    """The server's rule, checked here too so as to say it in the player's language, and with no network."""
    name = tidy_name(typed)
    if all(unicodedata.category(letter)[0] in "CZ" for letter in name):
        return t("name.blank")
    if len(name) > LONGEST_NAME:
        return t("name.long", most=LONGEST_NAME, length=len(name))
    if any(unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") for letter in name):
        return t("name.control")
    return None


def read_code(typed: str) -> str | None:
    """From a code in any case, with spaces or hyphens, or from a message that holds its link."""
    in_link = re.search(r"/(?:join|transfer)/([\w-]+)", typed)
    code = re.sub(r"[\s-]", "", in_link[1] if in_link else typed).upper()
    return code if re.fullmatch(f"[A-Z0-9]{{1,{LONGEST_CODE}}}", code) else None


def in_groups(code: str) -> str:
    return " ".join(re.findall(r"\w{1,4}", code))
