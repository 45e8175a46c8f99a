from importlib.metadata import version

from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, SecurityScheme, Tag

from virage_api.domain.accounts.guards import TOKEN_SCHEME
from virage_api.server.openapi.pages import ContractFile, ReferencePage, reference_router

_DESCRIPTION = """\
Play Mille Bornes, classic Mille Bornes and Scrap Racer, from a client or a bot of your own.

Create a player, create or join a match, then send one of its `legal_moves` with the `version` that you saw.

To play with the least delay, open a WebSocket at `/api/v1/matches/{match_id}/socket`. It takes a token, or the
`ticket` and `after` of `stream_match`. The schemas `ServerFrame` and `MoveFrame` describe its frames.

Requests are strict. Answers may gain fields, event types, reasons and error codes: ignore those you don't know.
Every error is an RFC 9457 problem document with a stable `code`."""


def openapi_config() -> OpenAPIConfig:
    token = SecurityScheme(type="http", scheme="bearer", description="A player's token.")
    return OpenAPIConfig(
        title="Virage",
        version=version("virage"),
        description=_DESCRIPTION,
        tags=[
            Tag("server", "Its health, and its games."),
            Tag("players", "Players, their tokens and their ways in."),
            Tag("matches", "Setting up, playing and watching."),
            Tag("competitions", "Leagues and tournaments, which run by themselves."),
            Tag("friends", "Friends, recent opponents and blocks."),
            Tag("notifications", "Hearing of your turns, invitations and results."),
            Tag("history", "Finished matches, and what is worked out from them."),
        ],
        components=Components(security_schemes={TOKEN_SCHEME: token}),
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, _method, _path: handler.handler_name,
        openapi_router=reference_router(),
        render_plugins=[ReferencePage(), ContractFile()],
    )
