"""On a private server, a visitor signs up before seeing any screen that reads from it."""

from virage_client.app.context import App
from virage_client.app.router import Destination, resolve
from virage_client.connection import is_offline

_SIGN_UP = Destination("account.members", "SignUpScreen")
_OPEN_TO_VISITORS = (
    "DevicesScreen",
    "HomeScreen",
    "MembersScreen",
    "NewMatchScreen",
    "NotFoundScreen",
    "RecordScreen",
    "RulesScreen",
    "SettingsScreen",
    "TransferScreen",
    "WelcomeScreen",
)
"""These work with no server, or sign a player in. A new screen is closed until it is here."""


def current_destination(app: App) -> Destination:
    """The route stays as it is, so its own screen takes the form's place once the visitor has a player."""
    wanted = resolve(app.navigation.current, named=app.name is not None)
    if not app.device.server.private or app.player or wanted.component in _OPEN_TO_VISITORS:
        return wanted
    if wanted.component in ("InviteScreen", "EntryScreen"):
        return Destination("lobby.invited_sign_up", "InvitedSignUpScreen", wanted.arguments)
    on_device = wanted.component == "MatchScreen" and is_offline(wanted.arguments[0])
    return wanted if on_device else _SIGN_UP
