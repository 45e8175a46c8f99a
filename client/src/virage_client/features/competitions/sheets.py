"""The sheets that open over a competition, and the requests that they confirm."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import TypeAlias

import flet as ft

from virage_client.api.competition_models import Competition
from virage_client.app.context import App, use_app
from virage_client.app.navigation import entry_route
from virage_client.app.widgets.code_card import CodeCard
from virage_client.app.widgets.sharing import CopyLinkButton, ShareButton
from virage_client.app.widgets.sheet import Confirm, Sheet
from virage_client.boards.registry import game_ids
from virage_client.features.competitions.entrant_sheet import EntrantSheet
from virage_client.features.competitions.table_card import Voiding
from virage_client.features.competitions.terms import terms
from virage_client.features.lobby.loopback import loopback_advice
from virage_client.features.lobby.rules import RulesSheet
from virage_client.i18n.names import shortened
from virage_client.ui.widgets.buttons import Action, Button
from virage_client.ui.widgets.layout import column, equal_row
from virage_client.ui.widgets.text import text


class Topic(Enum):
    MENU = auto()
    INVITE = auto()
    SCORING = auto()
    RULES = auto()
    START = auto()
    END = auto()
    WITHDRAW = auto()


@dataclass(frozen=True, slots=True)
class Entrant:
    player_id: str


@dataclass(frozen=True, slots=True)
class Removal:
    player_id: str


Opened: TypeAlias = Topic | Entrant | Removal | Voiding
Send: TypeAlias = Callable[[Callable[[], Awaitable[object]]], Awaitable[None]]
"""Closes the sheet, makes a request, and shows its refusal or its effect."""


def organises(app: App, competition: Competition) -> bool:
    return app.player is not None and app.player.id == competition.organiser.player_id


def file_name(competition: Competition) -> str:
    words = re.findall(r"\w+", competition.name.lower())
    return f"{'-'.join(['virage', *words])}.csv"


async def download(app: App, competition: Competition) -> None:
    separator = "semicolon" if app.t.language == "fr" else "comma"
    await app.device.save_file(
        file_name(competition), await app.api.competitions.export(competition.id, separator)
    )


def invitation(app: App, competition: Competition, code: str) -> ft.Control:
    t, route = app.t, entry_route(code)
    return column(
        CodeCard(code, route, t("waiting.how")),
        equal_row(
            ShareButton(route, t("competition.pitch", name=competition.name), "primary"),
            CopyLinkButton(route),
        ),
        loopback_advice(app),
        gap=12,
    )


def _competition_menu(
    app: App, competition: Competition, show: Callable[[Opened | None], None], send: Send
) -> ft.Control:
    t, going = app.t, competition.status != "finished"
    invites = competition.open and competition.invite_code
    ending = t("competition.end" if competition.round else "competition.call_off")
    return Sheet(
        t("competition.title"),
        partial(show, None),
        terms(app, competition),
        Button(t("competition.invite"), partial(show, Topic.INVITE), symbol="add_person")
        if invites
        else None,
        equal_row(
            Button(t("competition.scoring"), partial(show, Topic.SCORING), symbol="info"),
            Button(t("rules"), partial(show, Topic.RULES), symbol="book")
            if competition.game in game_ids()
            else None,
        ),
        Button(
            t("competition.download"), partial(send, partial(download, app, competition)), symbol="download"
        )
        if competition.round
        else None,
        Button(t("competition.withdraw"), partial(show, Topic.WITHDRAW), "danger")
        if going and competition.your_status == "active"
        else None,
        Button(ending, partial(show, Topic.END), "danger", symbol="flag")
        if going and organises(app, competition)
        else None,
    )


def _scoring(app: App, competition: Competition, close: Action) -> ft.Control:
    t = app.t
    keys = [f"{competition.format}.note", "scoring.points", "scoring.bye", "scoring.forfeit", "scoring.ties"]
    keys += ["scoring.limit"] if competition.round_seconds else []
    return Sheet(t("competition.scoring"), close, *(text(t(f"competition.{key}")) for key in keys))


def _question(
    app: App, competition: Competition, asked: Opened, names: Mapping[str, str], send: Send, close: Action
) -> ft.Control:
    t, api, started = app.t, app.api.competitions, competition.round > 0

    def sending(call: Callable[..., Awaitable[object]], *arguments: str) -> Action:
        return partial(send, partial(call, competition.id, *arguments))

    match asked:
        case Removal(player_id):
            title = t("competition.remove.title", name=shortened(names[player_id]))
            consequence = t("competition.remove.playing" if started else "competition.remove.waiting")
            return Confirm(
                title, consequence, t("competition.remove"), sending(api.remove_entrant, player_id), close
            )
        case Voiding(match_id, players):
            title = t("competition.void.title")
            consequence = t("competition.void.consequence", names=players)
            return Confirm(
                title, consequence, t("competition.void"), sending(api.void_match, match_id), close
            )
        case Topic.START:
            title = t("competition.start.title")
            consequence = t(f"competition.start.{competition.format}", count=competition.entrants)
            return Confirm(title, consequence, t("waiting.start.go"), sending(api.start), close)
        case Topic.END:
            title = t("competition.end.title")
            consequence = t("competition.end.playing" if started else "competition.end.waiting")
            return Confirm(title, consequence, t("competition.end.go"), sending(api.end), close)
    parts = (
        t("competition.withdraw.playing") if started else "",
        t("competition.withdraw.open" if competition.open else "competition.withdraw.closed"),
    )
    title, consequence = t("competition.withdraw.title"), " ".join(filter(None, parts))
    return Confirm(title, consequence, t("competition.withdraw"), sending(api.withdraw), close)


@ft.component
def CompetitionSheet(
    competition: Competition,
    opened: Opened,
    names: Mapping[str, str],
    show: Callable[[Opened | None], None],
    send: Send,
) -> ft.Control:
    app = use_app()
    close, organiser = partial(show, None), organises(app, competition)
    match opened:
        case Topic.MENU:
            return _competition_menu(app, competition, show, send)
        case Topic.INVITE:
            code = competition.invite_code if competition.open else None
            content = invitation(app, competition, code) if code else text(app.t("competition.closed"))
            return Sheet(app.t("competition.invite"), close, content)
        case Topic.SCORING:
            return _scoring(app, competition, close)
        case Topic.RULES:
            return RulesSheet(competition.game, close)
        case Entrant(player_id):
            entrant = next(each for each in competition.standings if each.player_id == player_id)
            removable = organiser and entrant.status != "removed" and competition.status != "finished"
            on_remove = partial(show, Removal(player_id)) if removable else None
            return EntrantSheet(competition, entrant, close, on_remove, show if organiser else None)
    return _question(app, competition, opened, names, send, close)
