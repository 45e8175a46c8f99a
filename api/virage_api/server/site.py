"""The app's routes. An invitation's page is the one place where the site needs to know of a match or a competition."""

import asyncio
import re
from typing import Any

from litestar import MediaType, Request, Response, Router
from sqlalchemy.exc import DBAPIError

from virage_api.domain.competitions.reader import CompetitionReader
from virage_api.domain.matches.lobby import Lobby
from virage_api.domain.matches.stored import Status
from virage_api.lib.codes import CODE_RULES
from virage_api.lib.limits import Limiter, address_of
from virage_api.lib.problems import ProblemError
from virage_api.settings import Settings
from virage_api.web.controllers import SiteController
from virage_api.web.invitation import Invitation
from virage_engine.registry import get_game

_INVITATION = re.compile(rf"/(join|enter)/([\w-]{{1,{CODE_RULES['max_length']}}})", re.ASCII)
_LOOKUP_SECONDS = 1


def site_router() -> Router:
    return Router("/", route_handlers=[SiteController], before_request=_invitation_page)


async def _invitation_page(request: Request[Any, Any, Any]) -> Response[str] | None:
    """With no open invitation to show, the usual page is sent, and the app says what is wrong.

    A private server looks nothing up, and sends the same page for any code.
    """
    address = _INVITATION.fullmatch(request.scope["path"])
    if request.method != "GET" or address is None:
        return None
    settings: Settings = request.app.state.settings
    try:
        async with asyncio.timeout(_LOOKUP_SECONDS):
            private = settings.members_code is not None
            kind, code = address.groups()
            look_up = _open_invitation if kind == "join" else _open_entries
            invitation = Invitation(code, kind=kind) if private else await look_up(request, code)
    except (ProblemError, TimeoutError, DBAPIError):  # the app opens even while a store is away
        return None
    if invitation is None:
        return None
    origin = settings.public_url or f"{request.url.scheme}://{request.url.netloc}"
    html = invitation.html(request.app.state.site.app, origin, request.headers.get("accept-language", ""))
    return Response(html, media_type=MediaType.HTML, headers={"cache-control": "no-store"})


async def _open_invitation(request: Request[Any, Any, Any], code: str) -> Invitation | None:
    limiter: Limiter = request.app.state.limiter
    lobby: Lobby = request.app.state.lobby
    async with limiter.guessing("invite", None, address_of(request.scope)):
        match = (await lobby.by_invite(code)).match
    host = match.seats[match.host].name
    if match.status is not Status.WAITING or host is None:
        return None
    return Invitation(code, host, get_game(match.game, match.rules_version).name)


async def _open_entries(request: Request[Any, Any, Any], code: str) -> Invitation | None:
    limiter: Limiter = request.app.state.limiter
    reader: CompetitionReader = request.app.state.competition_reader
    async with limiter.guessing("invite", None, address_of(request.scope)):
        competition = await reader.by_invite(code, None)
    if not competition.open or competition.organiser.name is None:
        return None
    return Invitation(code, competition.organiser.name, competition.name, "enter")
