"""Tidying a player's name. The server and the app both do it, and must agree."""

import re
import unicodedata

_EMOJI = "[\u00a9\u00ae\u203c\u2049\u2122\u2139\u2190-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
_JOINING = "[\u0600-\u109f\u1780-\u18af]"  # from Arabic to Myanmar, then Khmer and Mongolian
_VIRAMA = "[\u094d\u09cd\u0a4d\u0acd\u0b4d\u0bcd\u0c4d\u0ccd\u0d4d\u0dca]"
_IDEOGRAPH = "[\u3400-\u9fff\U00020000-\U0003ffff]"

# Characters that can't be seen, but that change how their neighbours are drawn: all of them, and where they do so.
_SHAPER = re.compile("[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f\U000e0100-\U000e01ef]")
_SHAPING = "|".join(
    [
        f"(?<={_EMOJI})[\ufe0e\ufe0f]?\u200d(?={_EMOJI})",
        f"(?<={_EMOJI})[\ufe0e\ufe0f]",
        "(?<=[0-9#*])\ufe0f(?=\u20e3)",  # a keycap
        "(?<=\U0001f3f4)[\U000e0030-\U000e007a]{3,7}\U000e007f",  # the flag of a region, such as Wales
        f"(?<={_JOINING})[\u200c\u200d](?={_JOINING})",
        f"(?<={_VIRAMA})[\u200c\u200d]",
        "(?<=[\u1820-\u18aa])[\u180b-\u180f]{1,2}",
        f"(?<={_IDEOGRAPH})[\ufe00-\ufe02\U000e0100-\U000e01ef]",
    ]
)
_SHAPING_OR_NOT = re.compile(f"({_SHAPING})|{_SHAPER.pattern}")
_BLANK = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0\ufffc\U00016fe4\U0001d159]")
"""Letters, marks and symbols that draw nothing."""

CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
"""With line breaks, and the marks that would turn round the text that follows a name."""


def tidy_name(typed: str) -> str:
    """In NFC, with single spaces, and without anything that makes no difference to the eye. Empty if it is blank."""
    kept = "".join(c for c in _BLANK.sub("", typed) if unicodedata.category(c) != "Cf" or _SHAPER.match(c))
    kept = _SHAPING_OR_NOT.sub(r"\1", unicodedata.normalize("NFC", kept))
    name = " ".join(unicodedata.normalize("NFC", kept).split())
    return "" if all(unicodedata.category(c) in ("Cf", "Mn", "Zs") for c in name) else name


def characters_to_check(name: str) -> str:
    """Those of a tidy name, less its shapers, and the emoji and ideographs that may be newer than this Python."""
    return re.sub(f"{_SHAPER.pattern}|[\U0001f000-\U0001faff\U00020000-\U000337ff]", "", name)
