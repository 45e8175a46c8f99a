from contextlib import AbstractAsyncContextManager

from virage_api import limits
from virage_api.codes import Id, TypedCode
from virage_api.http.route import Answer, AnyRequest, Link, route
from virage_api.matches import present, schemas
from virage_api.matches.present import Match
from virage_api.matches.requests import Join, NewMatch, NewMove
from virage_api.matches.stream import MatchStream
from virage_api.players.caller import Caller
from virage_api.problems import Code
from virage_api.services import Services

_THIS_MATCH = {"match_id": "$response.body#/id"}
_NEXT_MOVE = Link(
    "make_move", _THIS_MATCH, {"version": "$response.body#/version", "move": "$response.body#/legal_moves/0"}
)
_SEATED = [Code.NOT_SEATED, Code.WRONG_STATUS, Code.RATE_LIMITED]


def _links(*operations: str) -> list[Link]:
    return [Link(operation, _THIS_MATCH) for operation in operations]


def _permit_to_wait(
    services: Services, request: AnyRequest, caller: Caller | None
) -> AbstractAsyncContextManager[None]:
    return services.limiter.waiting(caller.id if caller else None, limits.address_of(request.scope))


@route(
    "POST",
    "/matches",
    status=201,
    errors=[Code.KEY_REUSED, Code.LIMIT_REACHED, Code.RATE_LIMITED],
    links=[
        _NEXT_MOVE,
        Link("get_invite", {"code": "$response.body#/invite_code"}),
        *_links("get_match", "join_match", "start_match", "leave_match", "resign_match", "send_reaction"),
    ],
)
async def create_match(
    services: Services, caller: Caller, headers: schemas.CreateHeaders, body: NewMatch
) -> Match:
    """Create a match

    You take seat 0. The match starts by itself when its seats are full.
    """
    await services.limiter.spend(limits.NEW_MATCHES, caller.id)
    return present.match(await services.lobby.create(caller, body, headers.idempotency_key), caller.id)


@route("GET", "/matches")
async def list_matches(
    services: Services, caller: Caller | None, query: schemas.ListQuery
) -> schemas.MatchPage:
    """List unfinished matches

    Newest first. `scope` is `mine`, `public`, or `offered` for the rematches that keep a seat for you.
    """
    return await services.watch.page(caller.id if caller else None, query)


@route("GET", "/players/me/turns", errors=[Code.RATE_LIMITED])
async def get_turns(
    services: Services, request: AnyRequest, caller: Caller, query: schemas.TurnsQuery
) -> schemas.Turns:
    """Wait for any match that needs you

    One long-poll covers all your matches: with `after` and `wait`, it is held until the list changes.
    """
    if query.after is None or not query.wait:
        return await services.watch.turns(caller.id)
    async with _permit_to_wait(services, request, caller):
        return await services.watch.poll_turns(caller.id, query.after, query.wait, request.receive)


@route(
    "GET",
    "/invites/{code}",
    errors=[Code.RATE_LIMITED],
    links=[Link("join_match", {"match_id": "$response.body#/match_id"}, {"code": "$request.path.code"})],
)
async def get_invite(services: Services, request: AnyRequest, code: TypedCode) -> schemas.Invite:
    """Find a match by its invite code"""
    async with services.limiter.guessing(limits.address_of(request.scope)):
        return present.invite(await services.lobby.by_invite(code))


@route(
    "POST",
    "/matches/{match_id}/join",
    errors=[
        Code.BAD_INVITE,
        Code.MATCH_FULL,
        Code.TAKEN,
        Code.WRONG_STATUS,
        Code.LIMIT_REACHED,
        Code.RATE_LIMITED,
    ],
    links=[_NEXT_MOVE, *_links("get_match")],
)
async def join_match(
    services: Services, request: AnyRequest, caller: Caller, match_id: Id, body: Join
) -> Match:
    """Take a seat

    An unlisted match needs its invite code. Joining again gives the same seat, and takes it back from a stand-in.
    """
    await services.limiter.spend(limits.CHANGES, caller.id)
    if body.code is None:
        return present.match(await services.lobby.join(caller, match_id, body), caller.id)
    async with services.limiter.guessing(limits.address_of(request.scope)):
        return present.match(await services.lobby.join(caller, match_id, body), caller.id)


@route(
    "POST",
    "/matches/{match_id}/start",
    errors=[*_SEATED, Code.NOT_HOST],
    links=[_NEXT_MOVE, *_links("get_match")],
)
async def start_match(services: Services, caller: Caller, match_id: Id) -> Match:
    """Start now

    For the host. Standard bots fill the empty seats.
    """
    await services.limiter.spend(limits.CHANGES, caller.id)
    return present.match(await services.lobby.start(caller, match_id), caller.id)


@route("POST", "/matches/{match_id}/leave", errors=_SEATED)
async def leave_match(services: Services, caller: Caller, match_id: Id) -> Match:
    """Leave a match that hasn't started

    If you are its host, it is abandoned.
    """
    await services.limiter.spend(limits.CHANGES, caller.id)
    return present.match(await services.lobby.leave(caller, match_id), caller.id)


@route(
    "POST", "/matches/{match_id}/resign", errors=_SEATED, links=_links("rematch", "get_record", "get_frames")
)
async def resign_match(services: Services, caller: Caller, match_id: Id) -> Match:
    """Resign

    A bot plays your seat out, and it places last. The match ends when one seat alone has not resigned, or no person.
    """
    await services.limiter.spend(limits.CHANGES, caller.id)
    return present.match(await services.play.resign(caller.id, match_id), caller.id)


@route(
    "POST",
    "/matches/{match_id}/rematch",
    errors=[*_SEATED, Code.MATCH_FULL, Code.LIMIT_REACHED],
    links=[_NEXT_MOVE, *_links("get_match")],
)
async def rematch(services: Services, caller: Caller, match_id: Id) -> Match:
    """Play again

    Everyone who asks gets the same new match, with the same settings and a new seed. It starts when all have asked.
    """
    await services.limiter.spend(limits.NEW_MATCHES, caller.id)
    return present.match(await services.lobby.rematch(caller, match_id), caller.id)


@route("GET", "/matches/{match_id}", errors=[Code.RATE_LIMITED], links=[_NEXT_MOVE, *_links("get_hint")])
async def get_match(
    services: Services, request: AnyRequest, caller: Caller | None, match_id: Id, query: schemas.PollQuery
) -> Match:
    """Get a match, or wait for it to change

    Anyone with the id may watch. A wait that runs out gives 200 with the same version.
    """
    viewer = caller.id if caller else None
    if query.after is None or not query.wait:
        return await services.watch.read(match_id, viewer, query.after)
    async with _permit_to_wait(services, request, caller):
        return await services.watch.poll(match_id, viewer, query.after, query.wait, request.receive)


@route(
    "GET",
    "/matches/{match_id}/stream",
    errors=[Code.RATE_LIMITED],
    answers=[
        Answer(
            200,
            "Each message's `id` is the version, and its `data` a Match.",
            {"text/event-stream": schemas.Match},
        ),
        Answer(204, "The match is over, and you have seen all of it."),
    ],
)
async def stream_match(
    services: Services,
    request: AnyRequest,
    caller: Caller | None,
    match_id: Id,
    query: schemas.StreamQuery,
    headers: schemas.StreamHeaders,
) -> MatchStream:
    """Follow a match as server-sent events

    It opens with the whole match, has a heartbeat comment every 10 s, and closes when the match ends.
    Each message holds every event since the one before.
    """
    if query.ticket is not None:
        caller = await services.credentials.by_ticket(query.ticket)
    after = query.after if headers.last_event_id is None else headers.last_event_id
    return MatchStream(services, match_id, caller, after, _permit_to_wait(services, request, caller))


@route(
    "POST",
    "/matches/{match_id}/moves",
    errors=[*_SEATED, Code.STALE_VERSION, Code.NOT_YOUR_TURN, Code.ILLEGAL_MOVE],
    links=[_NEXT_MOVE, *_links("get_match", "resign_match")],
)
async def make_move(services: Services, caller: Caller, match_id: Id, body: NewMove) -> Match:
    """Make a move

    The answer holds the events after your `version`. Sending an accepted move again gives 200 and applies
    nothing, so retry freely.
    """
    await services.limiter.spend(limits.MOVES, caller.id)
    return await services.watch.show(
        await services.play.move(caller.id, match_id, body), caller.id, body.version
    )


@route("POST", "/matches/{match_id}/reactions", errors=[*_SEATED, Code.LIMIT_REACHED])
async def send_reaction(services: Services, caller: Caller, match_id: Id, body: schemas.NewReaction) -> Match:
    """Send a reaction

    It raises the version, but makes nobody's move stale.
    """
    await services.limiter.spend(limits.REACTIONS, caller.id)
    return present.match(await services.play.react(caller.id, match_id, body.reaction), caller.id)


@route(
    "GET",
    "/matches/{match_id}/hint",
    errors=[*_SEATED, Code.NOT_YOUR_TURN, Code.NOT_ALONE],
    links=[
        Link(
            "make_move",
            {"match_id": "$request.path.match_id"},
            {"version": "$response.body#/version", "move": "$response.body#/move"},
        )
    ],
)
async def get_hint(services: Services, caller: Caller, match_id: Id) -> schemas.Hint:
    """Get a hint

    Only in a match with no other person in it.
    """
    await services.limiter.spend(limits.HINTS, caller.id)
    return await services.play.hint(caller.id, match_id)


ROUTES = [
    create_match,
    list_matches,
    get_turns,
    get_invite,
    join_match,
    start_match,
    leave_match,
    resign_match,
    rematch,
    get_match,
    stream_match,
    make_move,
    send_reaction,
    get_hint,
]
