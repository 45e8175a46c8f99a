"""Words for the devices, passkeys and tokens that sign a player in."""

from datetime import datetime

from virage_client.api.access import Passkey
from virage_client.api.models import Token
from virage_client.i18n.texts import Texts


def days_ago(moment: str, t: Texts) -> str:
    """In the device's days."""
    days = (datetime.now().astimezone().date() - datetime.fromisoformat(moment).astimezone().date()).days
    return t("devices.days_ago", count=days) if days > 0 else t("devices.today")


def way_name(way: Token | Passkey, t: Texts) -> str:
    if isinstance(way, Token) and way.label:
        return way.label
    if way.browser and way.system:
        return t("devices.browser_on", browser=way.browser, system=way.system)
    return way.browser or way.system or t("devices.unnamed" if isinstance(way, Token) else "passkey.unnamed")


def way_note(way: Token | Passkey, t: Texts) -> str:
    if isinstance(way, Token) and way.current:
        return t("devices.this")
    used_at = way.last_seen_at if isinstance(way, Token) else way.last_used_at
    if used_at:
        return t("devices.used", when=days_ago(used_at, t))
    return t("devices.made", when=days_ago(way.created_at, t))
