"""Which screen a route shows. A screen is imported when it is first shown, to keep start-up short."""

import re
from dataclasses import dataclass
from importlib import import_module
from urllib.parse import unquote

import flet as ft

from virage_client.boards.registry import GAME_IDS

_WORD = "([^/]{1,100})"
_GAME = f"({'|'.join(GAME_IDS)})"


@dataclass(frozen=True, slots=True)
class Destination:
    module: str
    component: str
    arguments: tuple[str, ...] = ()

    def draw(self) -> ft.Control:
        screen = getattr(import_module(f"virage_client.screens.{self.module}"), self.component)
        control: ft.Control = screen(*self.arguments)
        return control


WELCOME = Destination("welcome", "WelcomeScreen")
NOWHERE = Destination("nowhere", "NowhereScreen")

_ROUTES = {
    "": ("home", "HomeScreen"),
    f"new(?:/{_GAME})?": ("new_match", "NewMatchScreen"),
    "join": ("join", "CodeScreen"),
    f"join/{_WORD}": ("join", "InviteScreen"),
    f"match/{_WORD}": ("table.screen", "MatchScreen"),
    "tables": ("tables", "TablesScreen"),
    "settings": ("settings", "SettingsScreen"),
    f"transfer(?:/{_WORD})?": ("transfer", "TransferScreen"),
    f"rules/{_GAME}": ("rules", "RulesScreen"),
    "history": ("history.browse", "HistoryScreen"),
    f"history/{_WORD}": ("history.replay", "ReplayScreen"),
    f"players/{_WORD}": ("history.player", "PlayerScreen"),
    f"leaderboards/{_GAME}": ("history.leaderboard", "LeaderboardScreen"),
}
_NEED_A_NAME = ("home", "new_match")


def resolve(route: str, *, named: bool) -> Destination:
    path = re.split("[?#]", route)[0].strip("/")
    for pattern, (module, component) in _ROUTES.items():
        if found := re.fullmatch(pattern, path):
            if module in _NEED_A_NAME and not named:
                return WELCOME
            return Destination(module, component, tuple(unquote(part) for part in found.groups() if part))
    return NOWHERE
