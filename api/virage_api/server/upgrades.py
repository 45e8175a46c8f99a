"""Declining an `Upgrade` other than to a WebSocket, such as the `h2c` that Java and `curl --http2` offer.

httptools stops at the head of any request that offers one, and so loses its body. Such a request is parsed again
without the offer, which RFC 9110 lets a server ignore.
"""

from typing import Any

import httptools


class RequestParser(httptools.HttpRequestParser):
    again = b""
    """A declined request, and whatever came after it, for a new parser to read."""

    def __init__(self, protocol: Any) -> None:
        super().__init__(protocol)
        self.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn sets its own

    def declines_upgrade(self, url: bytes, headers: list[tuple[bytes, bytes]]) -> bool:
        """Call it at the end of each head."""
        if not self.should_upgrade() or dict(headers).get(b"upgrade", b"websocket").lower() == b"websocket":
            return False
        line = b"%b %b HTTP/%b" % (self.get_method(), url, self.get_http_version().encode())
        kept = [b"%b: %b" % header for header in headers if header[0] != b"upgrade"]
        self.again = b"\r\n".join([line, *kept, b"", b""])
        return True

    def feed_data(self, data: Any) -> None:
        try:
            super().feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if not self.again:
                raise
            self.again += data[upgrade.args[0] :]
