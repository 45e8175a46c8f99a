"""Maps a route to its screen. Screens are named in strings and imported when first shown, to keep start-up short."""

import re
from dataclasses import dataclass
from importlib import import_module
from urllib.parse import unquote

import flet as ft

from virage_client.boards.registry import game_ids

_SEGMENT = "([^/]{1,100})"
_GAME = "(?P<game>[^/]+)"


@dataclass(frozen=True, slots=True)
class Destination:
    module: str
    component: str
    arguments: tuple[str, ...] = ()

    def draw(self) -> ft.Control:
        screen = getattr(import_module(f"virage_client.features.{self.module}"), self.component)
        control: ft.Control = screen(*self.arguments)
        return control


WELCOME = Destination("account.welcome", "WelcomeScreen")
NOT_FOUND = Destination("home.not_found", "NotFoundScreen")

_ROUTES = {
    "": ("home.home_screen", "HomeScreen"),
    f"new(?:/{_GAME})?": ("lobby.new_match", "NewMatchScreen"),
    "join": ("lobby.join", "CodeScreen"),
    f"join/{_SEGMENT}": ("lobby.join", "InviteScreen"),
    f"match/{_SEGMENT}": ("table.match_screen", "MatchScreen"),
    "competitions": ("competitions.list_screen", "CompetitionsScreen"),
    "competitions/new": ("competitions.new_screen", "NewCompetitionScreen"),
    f"competitions/{_SEGMENT}": ("competitions.competition_screen", "CompetitionScreen"),
    f"enter/{_SEGMENT}": ("competitions.entry_screen", "EntryScreen"),
    "tables": ("lobby.public_tables", "TablesScreen"),
    "pair": ("lobby.pairing", "PairingScreen"),
    "friends": ("friends.friends_screen", "FriendsScreen"),
    "members": ("account.members", "MembersScreen"),
    "devices": ("account.devices", "DevicesScreen"),
    "settings": ("settings.settings_screen", "SettingsScreen"),
    f"transfer(?:/{_SEGMENT})?": ("account.transfer", "TransferScreen"),
    f"rules/{_GAME}": ("lobby.rules", "RulesScreen"),
    "history": ("history.history_screen", "HistoryScreen"),
    f"history/{_SEGMENT}": ("history.replay_screen", "ReplayScreen"),
    "record(?:/([0-9]{1,6}))?": ("history.record_screen", "RecordScreen"),
    f"players/{_SEGMENT}": ("history.player_screen", "PlayerScreen"),
    f"leaderboards/{_GAME}": ("history.leaderboard", "LeaderboardScreen"),
}
_NEED_A_NAME = (
    "home.home_screen",
    "lobby.new_match",
    "lobby.pairing",
    "friends.friends_screen",
    "competitions.new_screen",
)


def resolve(route: str, *, named: bool) -> Destination:
    """The screen for a route. `named` says whether the player has given a name, which some screens need first."""
    path = re.split("[?#]", route)[0].strip("/")
    for pattern, (module, component) in _ROUTES.items():
        if (found := re.fullmatch(pattern, path)) and found.groupdict().get("game") in (None, *game_ids()):
            if module in _NEED_A_NAME and not named:
                return WELCOME
            return Destination(module, component, tuple(unquote(part) for part in found.groups() if part))
    return NOT_FOUND
