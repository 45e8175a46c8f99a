"""Serves the contract and its reference page, which loads nothing from outside."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

from litestar import Controller, MediaType, Request, Response, Router, get
from litestar.openapi.plugins import JsonRenderPlugin, OpenAPIRenderPlugin

from virage_api.server.openapi.contract import contract_text

# Litestar's own page for Swagger UI starts it from an inline script, which our policy forbids.
_PAGE = b"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Virage API</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="/api/docs/swagger-ui.css">
<div id="reference"></div>
<script src="/api/docs/swagger-ui-bundle.js"></script>
<script src="/api/docs/start.js"></script>
</html>
"""
_START = 'SwaggerUIBundle({url: "/api/openapi.json", dom_id: "#reference", validatorUrl: null, deepLinking: true});'
_POLICY = "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'"


class ReferencePage(OpenAPIRenderPlugin):
    def __init__(self) -> None:
        super().__init__(path="/")

    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        return _PAGE


class ContractFile(JsonRenderPlugin):
    """Litestar always serves the contract beside the page. This makes that copy the complete one."""

    def render(self, request: Request[Any, Any, Any], openapi_schema: dict[str, Any]) -> bytes:
        return contract_text(request.app).encode()


class ContractController(Controller):
    include_in_schema = False

    @get("/api/openapi.json", sync_to_thread=True)
    def get_contract(self, request: Request[Any, Any, Any]) -> Response[bytes]:
        return Response(contract_text(request.app).encode(), media_type=MediaType.JSON)


class _ReferenceFilesController(Controller):
    @get("/start.js", media_type="text/javascript")
    async def get_reference_start(self) -> str:
        return _START

    @get("/swagger-ui-bundle.js", media_type="text/javascript", sync_to_thread=True)
    def get_reference_script(self) -> bytes:
        return _swagger_file("swagger-ui-bundle.js")

    @get("/swagger-ui.css", media_type=MediaType.CSS, sync_to_thread=True)
    def get_reference_style(self) -> bytes:
        return _swagger_file("swagger-ui.css")


def reference_router() -> Router:
    return Router(
        "/api/docs",
        route_handlers=[_ReferenceFilesController],
        response_headers={"Content-Security-Policy": _POLICY},
        include_in_schema=False,
    )


def _swagger_file(name: str) -> bytes:
    package = find_spec("swagger_ui")  # found but not imported: only its copy of Swagger UI is needed
    if package is None or package.origin is None:
        raise ModuleNotFoundError("The reference page needs swagger-ui-py.", name="swagger_ui")
    return (Path(package.origin).parent / "static" / name).read_bytes()
