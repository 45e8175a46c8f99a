from typing import Annotated, Any

from litestar import Controller, Response, delete, get, post
from litestar.di import NamedDependency
from litestar.openapi import ResponseSpec
from litestar.params import JSONBody, QueryParameter

from virage_api.domain.accounts.guards import full_scope, token_or_ticket_required, token_required
from virage_api.domain.matches.controllers.follow import Ticket
from virage_api.domain.notifications import schemas
from virage_api.domain.notifications.keys import PushKeys
from virage_api.domain.notifications.news import NewsStreams
from virage_api.domain.notifications.subscriptions import Subscriptions
from virage_api.lib import limits
from virage_api.lib.caller import Caller
from virage_api.lib.http.contract import Link
from virage_api.lib.http.event_stream import event_stream
from virage_api.lib.http.parameters import PathId
from virage_api.lib.http.rate_limit import RateLimit
from virage_api.lib.http.request import StrictRequest
from virage_api.lib.problems import Code

Changes = Annotated[
    bool,
    QueryParameter(
        description="Also send `changed`, at once and when your lists of matches change in another way, and `friends`."
    ),
]
_AS_THE_OWNER = (token_required, full_scope, RateLimit(limits.CHANGES))


class NotificationController(Controller):
    tags = ("notifications",)

    @get(
        "/players/me/stream",
        guards=[token_or_ticket_required],
        errors=[Code.RATE_LIMITED],
        responses={
            200: ResponseSpec(
                schemas.News,
                description="Each message's `data` is a News.",
                media_type="text/event-stream",
                generate_examples=False,
            )
        },
    )
    async def stream_news(
        self,
        news: NamedDependency[NewsStreams],
        caller: NamedDependency[Caller],
        request: StrictRequest,
        ticket: Ticket = None,
        changes: Changes = False,
    ) -> Response[Any]:
        """Follow all your matches as server-sent events

        It opens with the invitations and turns that wait for you, and has a heartbeat comment every 10 s.
        """
        return await event_stream(news.messages(request, caller, changes=changes))

    @get("/push-key")
    async def get_push_key(self, push_keys: NamedDependency[PushKeys]) -> schemas.PushKey:
        """Get the server's key for Web Push"""
        return schemas.PushKey(await push_keys.public_key())

    @get("/players/me/subscriptions", guards=[token_required])
    async def list_subscriptions(
        self, subscriptions: NamedDependency[Subscriptions], caller: NamedDependency[Caller]
    ) -> schemas.SubscriptionList:
        """List your subscriptions"""
        return schemas.SubscriptionList(await subscriptions.of(caller))

    @post(
        "/players/me/subscriptions",
        guards=_AS_THE_OWNER,
        errors=[Code.LIMIT_REACHED],
        links=[Link("unsubscribe", {"subscription_id": "$response.body#/id"})],
    )
    async def subscribe(
        self,
        subscriptions: NamedDependency[Subscriptions],
        caller: NamedDependency[Caller],
        request: StrictRequest,
        data: JSONBody[schemas.NewSubscription],
    ) -> schemas.Subscription:
        """Ask for notifications on a device

        They tell of your turn, a deadline that is near, an invitation and a result, unless you are at that table.
        Sending the same `endpoint` again updates it.
        """
        return await subscriptions.add(caller, data, request.host, request.headers.get("accept-language", ""))

    @delete("/players/me/subscriptions/{subscription_id:str}", guards=_AS_THE_OWNER)
    async def unsubscribe(
        self,
        subscriptions: NamedDependency[Subscriptions],
        caller: NamedDependency[Caller],
        subscription_id: PathId,
    ) -> None:
        """End a subscription"""
        await subscriptions.remove(caller.id, subscription_id)
