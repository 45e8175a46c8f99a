"""Keeps a competition up to date. It reads one round at a time, since a large one has thousands of tables."""

import asyncio
from collections.abc import Callable
from itertools import count

import flet as ft

from virage_client.api import ApiError, Client
from virage_client.api.competition_models import Competition
from virage_client.api.http import WAIT_SECONDS, pause_after
from virage_client.app.context import App
from virage_client.app.kept import use_kept_state
from virage_client.boards.protocol import Cue
from virage_client.features.lobby.network import use_resume_count
from virage_client.ui.hooks import Load, use_task

BURST_SECONDS = 1.0
"""The least time between two reads. All the results that come meanwhile cost one redraw."""


async def follow_competition(
    api: Client,
    competition_id: str,
    on_read: Callable[[Competition], object],
    on_error: Callable[[ApiError], object],
) -> None:
    """Report the competition with its latest round, and again at each change, until the server refuses."""
    version, failures = None, count()
    while True:
        try:
            wait = 0 if version is None else WAIT_SECONDS
            latest = await api.competitions.get(competition_id, version, wait, round="latest")
        except ApiError as error:
            on_error(error)
            if not error.passing and error.status < 500:
                return
            version = None  # So that the next answer comes at once, and ends the error.
            await asyncio.sleep(pause_after(error, next(failures)))
        else:
            version, failures = latest.version, count()
            on_read(latest)
            await asyncio.sleep(BURST_SECONDS)


def use_competition(app: App, competition_id: str | None) -> Load[Competition]:
    """Follow a competition while the app is shown, and sound when the player's match opens. None follows nothing.

    A failure leaves the last value beside its error. `retry` reads it again at once.
    """
    unread: Competition | None = None
    no_error: ApiError | None = None
    competition, set_competition = use_kept_state("competition", unread)
    error, set_error = ft.use_state(no_error)
    attempt, set_attempt = ft.use_state(0)
    previous = ft.use_ref(unread)

    def on_read(latest: Competition) -> None:
        if previous.current and latest.your_match not in (None, previous.current.your_match):
            app.play_cue(Cue.TURN)
            app.show_message(app.t("competition.ready", round=latest.round))
        previous.current = latest
        set_competition(latest)
        set_error(None)

    async def follow() -> None:
        if competition_id:
            await app.device.host.visibility.run_while_shown(
                lambda: follow_competition(app.api, competition_id, on_read, set_error)
            )

    use_task(follow, [competition_id, app.player, attempt, use_resume_count(app)])
    return Load(competition, error, lambda: set_attempt(lambda attempt: attempt + 1))


def use_part(
    app: App, competition: Competition, *, round_number: int | None = None, player_id: str | None = None
) -> Load[Competition]:
    """The competition with one earlier round, or one entrant's tables. With neither, it is `competition` itself.

    It is read again at each version, and the last answer stays meanwhile.
    """
    wanted = round_number or player_id
    attempt, set_attempt = ft.use_state(0)
    nothing: tuple[int | str | None, Competition | None, ApiError | None] = (None, None, None)
    (answered, part, error), set_answer = use_kept_state(
        "entrant's part" if player_id else "round's part", nothing
    )
    if answered != wanted:
        part = error = None

    async def read() -> None:
        if wanted is None:
            return
        try:
            answer = await app.api.competitions.get(competition.id, round=round_number, player=player_id)
            set_answer((wanted, answer, None))
        except ApiError as failure:
            set_answer((wanted, part, failure))

    use_task(read, [competition.version, wanted, attempt])
    return Load(part if wanted else competition, error, lambda: set_attempt(attempt + 1))
