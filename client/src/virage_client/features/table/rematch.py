"""Follows the rematch of an ended match, so that the result says what has become of it."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass
from enum import StrEnum

import flet as ft

from virage_client.api import ApiError, Client, Match, Status
from virage_client.api.http import WAIT_SECONDS
from virage_client.app.context import App
from virage_client.features.lobby.network import use_resume_count
from virage_client.ui.hooks import use_task

PAUSE_SECONDS = 3.0
"""Between two reads, where the server has no wait for the next change or can't be reached."""


class RematchState(StrEnum):
    """Each has a text, `result.rematch.STATE`."""

    OFFERED = "offered"
    ASKED = "asked"
    """The player has a seat, and waits for the others."""
    PLAYING = "playing"
    MISSED = "missed"
    """It is being played without the player."""
    FINISHED = "finished"
    CALLED_OFF = "called_off"


@dataclass(frozen=True, slots=True)
class Rematch:
    id: str
    state: RematchState


def _describe(rematch: Match, player_id: str) -> Rematch | None:
    seated = rematch.you is not None
    states = {
        Status.WAITING: RematchState.ASKED if seated else RematchState.OFFERED,
        Status.PLAYING: RematchState.PLAYING if seated else RematchState.MISSED,
        Status.FINISHED: RematchState.FINISHED,
        Status.ABANDONED: RematchState.CALLED_OFF,
    }
    return None if player_id in rematch.declined else Rematch(rematch.id, states[rematch.status])


async def follow_rematch(api: Client, ended: Match, player_id: str) -> AsyncGenerator[Rematch | None, None]:
    """Yield what has become of `ended.rematch_id`, and of each later offer. None means that the player declined."""
    rematch_id = ended.rematch_id
    while rematch_id:
        try:
            rematch_id = (await api.match(ended.id)).rematch_id or rematch_id
            rematch = await api.match(rematch_id)
            yield _describe(rematch, player_id)
            if rematch.status is Status.WAITING:
                await api.match(rematch_id, after=rematch.version, wait=WAIT_SECONDS)
                continue
            if rematch.status is Status.ABANDONED and (await api.wait_for_rematch(ended.id)).rematch_id:
                continue
        except ApiError as error:
            if not error.passing and error.status < 500:
                yield None
                return
        await asyncio.sleep(PAUSE_SECONDS)


def use_rematch(app: App, ended: Match) -> Rematch | None:
    """The latest rematch that a player of `ended` should be told of. Their connection reports the first."""
    nothing: Rematch | None = None
    rematch, set_rematch = ft.use_state(nothing)

    async def follow() -> None:
        if app.player and ended.you is not None:
            async with aclosing(follow_rematch(app.api, ended, app.player.id)) as changes:
                async for latest in changes:
                    set_rematch(latest)

    use_task(follow, [ended.rematch_id, use_resume_count(app)])
    return rematch
