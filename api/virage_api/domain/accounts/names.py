import unicodedata

from virage_api.lib.problems import invalid

MAX_NAME = 32
MAX_SENT = 1000
"""Before trimming and normalising, which may shorten a name."""

# Line breaks, and the marks that would turn round the text that follows a name.
_LAYOUT_CONTROLS = frozenset("\u2028\u2029\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
_BLANK_LETTERS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def clean_name(text: str, field: str = "name") -> str:
    for character in text:
        if unicodedata.category(character) == "Cc" or character in _LAYOUT_CONTROLS:
            raise invalid(f"`{field}` holds the control character U+{ord(character):04X}.")
    name = unicodedata.normalize("NFC", text).strip()
    if not any(map(_is_visible, name)):
        raise invalid(f"`{field}` is blank.")
    length = len(text) if len(text) > MAX_SENT else len(name)
    if length > MAX_NAME:
        raise invalid(f"`{field}` has {length} characters: the limit is {MAX_NAME}.")
    return name


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Mn", "Zs") and character not in _BLANK_LETTERS
