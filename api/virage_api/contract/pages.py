"""The contract and its reference page, which loads nothing from outside."""

from importlib.util import find_spec
from pathlib import Path

from litestar import Response, get
from litestar.exceptions import NotFoundException
from litestar.params import FromPath

from virage_api.contract.document import contract_text

_PAGE = """<!doctype html>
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
_SWAGGER_FILES = {"swagger-ui.css": "text/css", "swagger-ui-bundle.js": "text/javascript"}


@get("/api/openapi.json", sync_to_thread=True)
def contract_file() -> Response[bytes]:
    return Response(contract_text().encode(), media_type="application/json")


@get("/api/docs")
async def reference() -> Response[str]:
    return Response(_PAGE, media_type="text/html", headers={"Content-Security-Policy": _POLICY})


@get("/api/docs/{name:str}", sync_to_thread=True)
def reference_file(name: FromPath[str]) -> Response[bytes]:
    if name == "start.js":
        return Response(_START.encode(), media_type="text/javascript")
    package = find_spec("swagger_ui")  # found but not imported: only its copy of Swagger UI is needed
    if name not in _SWAGGER_FILES or package is None or package.origin is None:
        raise NotFoundException
    return Response(
        (Path(package.origin).parent / "static" / name).read_bytes(), media_type=_SWAGGER_FILES[name]
    )


PAGES = [contract_file, reference, reference_file]
