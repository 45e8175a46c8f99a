"""`Device`: the server's address, the player's identity, and the host's services."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from virage_client.api import ApiError, Client, Player
from virage_client.api.transport import Transport, default_transport
from virage_client.device import known_matches, server_facts
from virage_client.device.host import Host, Sound, Vibration
from virage_client.device.listeners import Listeners
from virage_client.device.notifications import Notifications
from virage_client.device.outbox import Outbox
from virage_client.device.tasks import spawn
from virage_client.device.token_watch import TokenWatch
from virage_engine import codec

IDENTITY_KEY = "identity.v1"
SERVER_KEY = "server.v1"
LONGEST_ADDRESS = 200


@dataclass(frozen=True, slots=True)
class Identity:
    """The player that this device plays as."""

    id: str
    name: str
    token: str


class Device:
    def __init__(self, host: Host, transport: Transport | None = None) -> None:
        self.host = host
        self.storage = host.storage
        self.outbox = Outbox(
            self.storage, lambda: self.identity.id if self.identity else None, lambda: self.api
        )
        self.notifications = Notifications(host, lambda: self.api)
        self.started: Listeners[None] = Listeners()
        """Notified once the first screen is rendered."""
        self.signed_out: Listeners[None] = Listeners()
        """Notified when the player is dropped because the server no longer knows them."""
        self.server = server_facts.ServerFacts(self.storage, lambda: self._for_this_server(server_facts.KEY))
        self._transport = TokenWatch(
            transport or default_transport(), self._on_refused_token, self.server.note_private
        )

    # The server and the player

    @property
    def native(self) -> bool:
        """Whether this is a native build, which has to be told its server's address."""
        return self.host.origin is None

    @property
    def server_url(self) -> str | None:
        return self.host.origin or self.storage.get(SERVER_KEY)

    async def choose_server(self, address: str) -> None:
        """Use this server. Raise `ValueError` if the address is malformed, and `ApiError` if no server answers."""
        url = server_url(address)
        await Client(url, transport=self._transport).games()
        self.storage.set(SERVER_KEY, url)
        self.server.private = False
        self.server.take_members_code(address)

    @property
    def identity(self) -> Identity | None:
        try:
            identity: Identity = codec.load(Identity, self.storage.get(self._identity_key))
        except codec.CodecError:
            return None
        return identity

    @identity.setter
    def identity(self, identity: Identity | None) -> None:
        if identity is None:
            self.storage.remove(self._identity_key)
        else:
            self.storage.set(self._identity_key, codec.dump(identity))

    @property
    def _identity_key(self) -> str:
        return self._for_this_server(IDENTITY_KEY)

    def _for_this_server(self, key: str) -> str:
        """So that neither a token nor a members' code ever goes to another."""
        return f"{key}.{self.server_url}" if self.native else key

    @property
    def api(self) -> Client:
        """A client for the current server and player. It does not retry requests."""
        identity = self.identity
        token = identity.token if identity else None
        return Client(self.server_url or "", token, retries=0, transport=self._transport)

    async def sign_up(self, name: str, members_code: str | None = None) -> Identity:
        """With no `members_code`, any that a link has brought is sent. One that the server refuses is forgotten."""
        api, code = (
            Client(self.server_url or "", transport=self._transport),
            members_code or self.server.members_code,
        )
        try:
            player = await api.sign_up(name, code=code)
        except ApiError as error:
            if error.members_only:
                self.server.note_members_code(None)
            raise
        return self._remember(player, api)

    async def sign_in(self, prove: Callable[[Client], Awaitable[Player]]) -> Identity:
        """Play as whoever `prove` signs a client in as. Only once it has is the earlier player signed out here."""
        api = Client(self.server_url or "", transport=self._transport)
        player, earlier = await prove(api), self.api
        identity = self._remember(player, api)
        await self.notifications.leave_player()
        if earlier.token:
            with suppress(ApiError):  # The token is forgotten, and would only linger in that player's list.
                await _revoke_own_token(earlier)
        return identity

    async def sign_out(self) -> None:
        await _revoke_own_token(self.api)
        self._drop_player()

    async def rename(self, name: str) -> Identity:
        api = self.api
        return self._remember(await api.update_player(name=name), api)

    async def delete_player(self) -> None:
        await self.api.delete_player()
        self._drop_player()

    async def refresh_player(self) -> None:
        """Take up a name that was changed on another device."""
        api, before = self.api, self.identity
        if before is None:
            return
        player = await api.player()
        if self.identity == before and player.name != before.name:  # A change made here meanwhile is newer.
            self._remember(player, api)

    async def refresh_server(self) -> None:
        """Learn whether the server is private, and what this player's links should carry."""
        if asked := self.server_url:
            server = await self.api.server()
            if self.server_url == asked:
                self.server.note(server)

    def _on_refused_token(self, token: str) -> None:
        if self.identity and self.identity.token == token:  # The request may be an earlier player's.
            self._drop_player()
            self.signed_out.notify(None)

    def _drop_player(self) -> None:
        self.outbox.clear()
        self.storage.remove(known_matches.KEY)
        self.identity = None
        spawn(self.notifications.turn_off())

    def _remember(self, player: Player, api: Client) -> Identity:
        self.identity = identity = Identity(player.id, player.name or "", api.token or "")
        return identity

    def link_to(self, route: str) -> str:
        """The address at which someone else can open one of the app's routes, and sign up if the server is private."""
        return self.server.with_members_code(f"{self.server.public_url or self.server_url}{route}")

    # The device itself

    def language(self, offered: Sequence[str]) -> str:
        """The device's preferred language among `offered`, or else the first of them."""
        liked = (tag.replace("_", "-").partition("-")[0].lower() for tag in self.host.languages)
        return next((language for language in liked if language in offered), offered[0])

    @property
    def prefers_reduced_motion(self) -> bool:
        return self.host.prefers_reduced_motion

    def ready(self) -> None:
        """Hide the splash screen. Call it once the first screen is rendered."""
        self.host.ready()
        self.started.notify(None)

    def vibrate(self, vibration: Vibration) -> None:
        self.host.vibrate(vibration)

    def play(self, sound: Sound) -> None:
        self.host.play(sound)

    def keep_awake(self, awake: bool) -> None:
        self.host.keep_awake(awake)

    async def save_file(self, name: str, content: bytes) -> None:
        await self.host.save_file(name, content)


async def _revoke_own_token(api: Client) -> None:
    for token in await api.tokens():
        if token.current:
            await api.revoke_token(token.id)


def server_url(address: str) -> str:
    """A server's origin, from an address as people type or paste it. HTTPS is assumed, except with a port."""
    address = address.strip()
    if len(address) > LONGEST_ADDRESS:
        raise ValueError(f"An address has at most {LONGEST_ADDRESS} characters.")
    with suppress(ValueError):
        parts = urlsplit(address if "://" in address else f"//{address}")
        usual = "https" if parts.port in (None, 443) else "http"
        scheme = parts.scheme or usual
        if scheme in ("http", "https") and parts.hostname and not {"@", " "} & set(parts.netloc):
            return f"{scheme}://{parts.netloc.lower()}"
    raise ValueError(f"{address!r} is not an address such as https://virage.example or 192.168.1.20:8000.")
