from litestar.enums import HttpMethod
from litestar.middleware import ASGIMiddleware
from litestar.response.base import ASGIResponse
from litestar.status_codes import HTTP_204_NO_CONTENT
from litestar.types import ASGIApp, Receive, Scope, Send


class OptionsMiddleware(ASGIMiddleware):
    """Answers OPTIONS. Litestar's own answer lists only a path's first handler, and runs its controller's guards."""

    async def handle(self, scope: Scope, receive: Receive, send: Send, next_app: ASGIApp) -> None:
        if scope.get("method") == HttpMethod.OPTIONS:
            routes = [
                route for route in scope["litestar_app"].routes if route.path_format == scope["path_template"]
            ]
            methods = sorted({method for route in routes for method in route.methods})
            next_app = ASGIResponse(status_code=HTTP_204_NO_CONTENT, headers={"Allow": ", ".join(methods)})
        await next_app(scope, receive, send)
