"""The address at which people reach the server. `virage serve` stores it, for commands that print links."""

from virage_api.storage.live.store import FOREVER_MS, LiveStore

_KEY = "site-address"


async def store_site_address(store: LiveStore, url: str) -> None:
    await store.put(_KEY, url.encode(), FOREVER_MS)


async def stored_site_address(store: LiveStore) -> str | None:
    url = await store.get(_KEY)
    return url.decode() if url else None
