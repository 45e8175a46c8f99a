"""Ended matches in the form in which the live store hands them over, without a server."""

from functools import cache
from itertools import count
from random import Random
from unittest.mock import patch

import msgspec
from msgspec.structs import replace

from virage_api.domain.history.archive import SqlArchive
from virage_api.domain.history.outbox import Outbox
from virage_api.domain.matches.stored import (
    RATING_POLICY,
    By,
    Entry,
    Opening,
    Played,
    Resignation,
    Seat,
    Status,
    StoredMatch,
    Visibility,
    raw,
)
from virage_api.domain.ratings.counting import CONSUMER, MatchCounter
from virage_engine.game import Result, Setup
from virage_engine.outcome import outcome
from virage_engine.registry import GAME_IDS, get_game
from virage_engine.rng import Rng, seed_from

NOON = 1_767_268_800_000  # 2026-01-01T12:00:00Z
CLASSIC = "mille-bornes-classic"
SHORT = {CLASSIC: {"target_points": 2000}}
"""Options for a game whose usual match is too long for most tests. These give a few hands."""


def new_archive(database):
    """With the consumer that a server gives it."""
    return SqlArchive(database, Outbox(database, {CONSUMER: MatchCounter(database)}))


@cache
def played(game_id=GAME_IDS[0], seats=2, seed=0, resign_after=None, **options):
    """A match of standard bots, in seats that belong to the players p0, p1... Seat 0 may resign."""
    game, random = get_game(game_id), Random(seed)
    options = game.types.options(**SHORT.get(game_id, {}) | options)
    setup = Setup(seats, options, seed_from(seed), ((),) * seats, game.box())
    state, events = game.start(setup)
    log = [
        Entry(seats, NOON, game_events=tuple(map(raw, events)), opening=Opening(setup.picks, raw(setup.box)))
    ]
    resigned = [0] if resign_after == 0 else []
    while not (result := outcome(game, state, resigned, range(seats))):
        seat, last = game.to_act(state), log[-1]
        move = game.levels["standard"].bot.choose(game.view(state, seat), game.legal_moves(state), (), random)
        made = Played(seat, raw(move), By.BOT if seat in resigned else By.PLAYER, last.version)
        events = tuple(map(raw, game.apply(state, move)))
        log.append(
            Entry(last.version + 1, last.at + random.randrange(700, 9000), game_events=events, played=made)
        )
        if len(log) - 1 == resign_after:
            resigned = [0]
    table = StoredMatch(
        id=f"{game_id}-{seats}-{seed}",
        game=game_id,
        rules_version=game.rules_version,
        options=raw(setup.options),
        seed=setup.seed,
        invite_code="K7QF2M9X",
        visibility=Visibility.UNLISTED,
        turn_seconds=None,
        bot_delay_ms=700,
        host=0,
        teams=tuple(game.teams(seats)),
        rating_policy=RATING_POLICY,
        seats=tuple(
            Seat(f"p{i}", f"Player {i}", picks=tuple(picks)) for i, picks in enumerate(game.picks(state))
        ),
        status=Status.FINISHED,
        version=log[-1].version,
        created_at=NOON,
        updated_at=log[-1].at,
        started_at=NOON,
        ended_at=log[-1].at,
        moves=len(log) - 1,
        resignations=tuple(Resignation(seat, resign_after) for seat in resigned),
        result=result,
        final_views=tuple(raw(game.view(state, seat)) for seat in [*range(seats), None]),
    )
    return table, log


def played_with_a_cut(shuffle_number, *args, **options):
    """As `played`, by a dishonest dealer who cuts the cards after that shuffle, counted from 1."""
    shuffle, numbers = Rng.shuffle, count(1)

    def shuffle_and_cut(rng, cards):
        shuffle(rng, cards)
        if next(numbers) == shuffle_number:
            cards[:] = cards[len(cards) // 2 :] + cards[: len(cards) // 2]

    with patch.object(Rng, "shuffle", shuffle_and_cut):
        return played.__wrapped__(*args, **options)


def finished(match_id, places, *, at=NOON, game=GAME_IDS[0], public=False, resigned=()):
    """A short match with a given result. `places` maps each player's id, or a level of bot, to a place."""
    table, log = played(game, len(places), resign_after=3 if len(places) == 2 else None)
    levels = get_game(game).levels
    seats = [
        Seat(bot=who, picks=seat.picks)
        if who in levels
        else Seat(who, picks=seat.picks, automated=who.startswith("robot"))
        for who, seat in zip(places, table.seats, strict=True)
    ]
    table = replace(
        table,
        id=match_id,
        seats=tuple(seats),
        ended_at=at,
        visibility=Visibility.PUBLIC if public else Visibility.UNLISTED,
        resignations=tuple(Resignation(seat, 0) for seat in resigned),
        result=Result.of([*places.values()], "finish"),
    )
    return table, log


def as_json(value):
    return msgspec.json.decode(msgspec.json.encode(value))
