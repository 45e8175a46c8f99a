"""What a name or a label may be. Its characters are judged by PRECIS's profile for nicknames (RFC 8266)."""

from precis_i18n import get_profile

from virage_api.lib.problems import invalid
from virage_engine.names import CONTROL, characters_to_check, tidy_name

MAX_NAME = 32
MAX_SENT = 1000
"""Before tidying, which may shorten a name."""

_NICKNAME = get_profile("NicknameCasePreserved")
_REFUSED = {f"DISALLOWED/{why}" for why in ("unassigned", "precis_ignorable_properties", "other")}
"""The profile's other reasons would refuse ordinary names, such as 马丁·路德, محمـــد and ㅋㅋ."""


def clean_name(text: str, field: str = "name", most: int = MAX_NAME) -> str:
    """It is kept in NFC. The profile's NFKC would respell Thai vowels, and turn some emoji into letters."""
    if len(text) > MAX_SENT:
        raise invalid(f"`{field}` has {len(text)} characters: the limit is {most}.")
    if control := CONTROL.search(text):
        raise invalid(f"`{field}` holds the control character U+{ord(control[0]):04X}.")
    name = tidy_name(text)
    if not name:
        raise invalid(f"`{field}` is blank.")
    if len(name) > most:
        raise invalid(f"`{field}` has {len(name)} characters: the limit is {most}.")
    if refused := next(filter(_is_refused, characters_to_check(name)), None):
        raise invalid(f"`{field}` holds U+{ord(refused):04X}, which is unassigned or for private use.")
    return name


def _is_refused(character: str) -> bool:
    try:
        _NICKNAME.enforce(character)
    except UnicodeEncodeError as error:
        return error.reason in _REFUSED
    return False
