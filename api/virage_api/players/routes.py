from virage_api import limits
from virage_api.clock import now_ms, to_time
from virage_api.codes import Id
from virage_api.http.route import AnyRequest, Link, route
from virage_api.players import schemas
from virage_api.players.caller import Caller
from virage_api.players.credentials import TICKET_MS
from virage_api.players.service import present
from virage_api.problems import Code
from virage_api.services import Services

_TO_PLAYER = {"player_id": "$response.body#/id"}


@route("POST", "/players", status=201, errors=[Code.RATE_LIMITED], links=[Link("get_player", _TO_PLAYER)])
async def create_player(
    services: Services, request: AnyRequest, body: schemas.NewPlayer
) -> schemas.SignedInPlayer:
    """Create a player

    There is no password: the token is the player's only credential, so keep it.
    """
    await services.limiter.spend(limits.NEW_PLAYERS, limits.address_of(request.scope))
    return await services.players.create(body)


@route("GET", "/players/me")
async def get_me(caller: Caller) -> schemas.Player:
    """Get your player"""
    return present(caller)


@route("PATCH", "/players/me", errors=[Code.RATE_LIMITED])
async def update_me(services: Services, caller: Caller, body: schemas.PlayerChanges) -> schemas.Player:
    """Change your player

    A new name shows in your matches, past and present.
    """
    await services.limiter.spend(limits.RENAMES, caller.id)
    return present(await services.players.change(caller.id, body))


@route("DELETE", "/players/me", status=204)
async def delete_me(services: Services, caller: Caller) -> None:
    """Delete your player

    It leaves or resigns its matches, and its name and tokens are erased. Its matches stay whole for the others.
    """
    await services.players.delete(caller)


@route("GET", "/players/{player_id}")
async def get_player(services: Services, player_id: Id) -> schemas.Player:
    """Get a player"""
    return present(await services.players.get(player_id))


@route("GET", "/players/me/tokens")
async def list_tokens(services: Services, caller: Caller) -> schemas.TokenList:
    """List your tokens"""
    return schemas.TokenList(await services.players.tokens(caller))


@route(
    "POST",
    "/players/me/tokens",
    status=201,
    errors=[Code.LIMIT_REACHED, Code.RATE_LIMITED],
    links=[Link("revoke_token", {"token_id": "$response.body#/id"})],
)
async def create_token(services: Services, caller: Caller, body: schemas.NewToken) -> schemas.IssuedToken:
    """Create another token

    Give each program its own, so that you can revoke one alone.
    """
    await services.limiter.spend(limits.CHANGES, caller.id)
    return await services.players.issue_token(caller.id, body.label)


@route("DELETE", "/players/me/tokens/{token_id}", status=204)
async def revoke_token(services: Services, caller: Caller, token_id: Id) -> None:
    """Revoke a token

    Revoking your last one signs you out for good.
    """
    await services.players.revoke_token(caller.id, token_id)


@route(
    "POST",
    "/players/me/transfers",
    status=201,
    errors=[Code.RATE_LIMITED],
    links=[Link("redeem_transfer", body={"code": "$response.body#/code"})],
)
async def create_transfer(services: Services, caller: Caller) -> schemas.Transfer:
    """Get a code for another device

    It works once, within ten minutes.
    """
    await services.limiter.spend(limits.CHANGES, caller.id)
    return await services.players.offer_transfer(caller)


@route(
    "POST", "/transfers/redeem", status=201, errors=[Code.NOT_FOUND, Code.LIMIT_REACHED, Code.RATE_LIMITED]
)
async def redeem_transfer(
    services: Services, request: AnyRequest, body: schemas.Redemption
) -> schemas.SignedInPlayer:
    """Sign in with a code from another device"""
    async with services.limiter.guessing(limits.address_of(request.scope)):
        return await services.players.redeem_transfer(body.code)


@route("POST", "/players/me/tickets", status=201, errors=[Code.RATE_LIMITED])
async def create_ticket(services: Services, caller: Caller) -> schemas.Ticket:
    """Get a ticket for streams

    A browser's `EventSource` can't send a header. Open the stream with `?ticket=` within a minute instead.
    """
    await services.limiter.spend(limits.CHANGES, caller.id)
    return schemas.Ticket(await services.credentials.issue_ticket(caller), to_time(now_ms() + TICKET_MS))


ROUTES = [
    create_player,
    get_me,
    update_me,
    delete_me,
    get_player,
    list_tokens,
    create_token,
    revoke_token,
    create_transfer,
    redeem_transfer,
    create_ticket,
]
