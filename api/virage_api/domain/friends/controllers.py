from litestar import Controller, delete, get, put
from litestar.di import NamedDependency
from litestar.status_codes import HTTP_204_NO_CONTENT

from virage_api.domain.accounts.guards import full_scope, token_required
from virage_api.domain.friends.schemas import Friend, FriendPage, PersonPage
from virage_api.domain.friends.service import Friends
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.http.contract import Link
from virage_api.lib.http.parameters import DEFAULT_PAGE_SIZE, Cursor, PageSize, PathId
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.problems import Code

_AS_THE_OWNER = (full_scope, RateLimit(limits.FRIENDS))
_THIS_PLAYER = {"player_id": "$request.path.player_id"}


class FriendController(Controller):
    path = "/players/me"
    tags = ("friends",)
    guards = (token_required,)

    @get("/friends")
    async def list_friends(
        self,
        friends: NamedDependency[Friends],
        caller: NamedDependency[Caller],
        cursor: Cursor = None,
        limit: PageSize = DEFAULT_PAGE_SIZE,
    ) -> FriendPage:
        """List your friends

        With the requests that wait either way, in order of id.
        """
        return await friends.page(caller.id, cursor, limit)

    @put(
        "/friends/{player_id:str}",
        guards=_AS_THE_OWNER,
        errors=[Code.INVALID_REQUEST, Code.BLOCKED, Code.LIMIT_REACHED],
        links=[Link("remove_friend", _THIS_PLAYER)],
    )
    async def add_friend(
        self, friends: NamedDependency[Friends], caller: NamedDependency[Caller], player_id: PathId
    ) -> Friend:
        """Ask to be friends, or accept"""
        return await friends.add(caller.id, player_id)

    @delete("/friends/{player_id:str}", guards=_AS_THE_OWNER, errors=[Code.INVALID_REQUEST])
    async def remove_friend(
        self, friends: NamedDependency[Friends], caller: NamedDependency[Caller], player_id: PathId
    ) -> None:
        """Withdraw a request, refuse one, or remove a friend"""
        await friends.remove(caller.id, player_id)

    @get("/opponents")
    async def list_recent_opponents(
        self,
        friends: NamedDependency[Friends],
        caller: NamedDependency[Caller],
        limit: PageSize = DEFAULT_PAGE_SIZE,
    ) -> PersonPage:
        """List recent opponents

        The people you played against in your last 100 finished matches who are not in your lists of friends or blocks,
        the latest first. A partner is not an opponent. There is one page.
        """
        return await friends.recent_opponents(caller.id, limit)

    @get("/blocks")
    async def list_blocks(
        self,
        friends: NamedDependency[Friends],
        caller: NamedDependency[Caller],
        cursor: Cursor = None,
        limit: PageSize = DEFAULT_PAGE_SIZE,
    ) -> PersonPage:
        """List the players that you block"""
        return await friends.blocked(caller.id, cursor, limit)

    @put(
        "/blocks/{player_id:str}",
        status_code=HTTP_204_NO_CONTENT,
        guards=_AS_THE_OWNER,
        errors=[Code.INVALID_REQUEST, Code.LIMIT_REACHED],
        links=[Link("unblock_player", _THIS_PLAYER)],
    )
    async def block_player(
        self, friends: NamedDependency[Friends], caller: NamedDependency[Caller], player_id: PathId
    ) -> None:
        """Block a player

        It ends any friendship. They can't invite you, ask you or be paired with you, and they aren't told.
        """
        await friends.block(caller.id, player_id)

    @delete("/blocks/{player_id:str}", guards=_AS_THE_OWNER, errors=[Code.INVALID_REQUEST])
    async def unblock_player(
        self, friends: NamedDependency[Friends], caller: NamedDependency[Caller], player_id: PathId
    ) -> None:
        """Unblock a player"""
        await friends.unblock(caller.id, player_id)
