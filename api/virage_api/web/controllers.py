"""Serves the app. Litestar's static router neither sends files compressed beforehand nor answers 304."""

from typing import Any

from litestar import Controller, HttpMethod, Request, Response, route
from litestar.datastructures import ETag, State
from litestar.response import File
from litestar.status_codes import HTTP_304_NOT_MODIFIED, HTTP_308_PERMANENT_REDIRECT, HTTP_404_NOT_FOUND

from virage_api.lib.http.encodings import accepted_encodings
from virage_api.web.files import FOREVER, SiteFile
from virage_api.web.site import Site

_CHUNK = 256 * 1024


class SiteController(Controller):
    include_in_schema = False
    response_headers = {  # noqa: RUF012
        "content-security-policy": (
            "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; "
            "img-src 'self' data: blob:; object-src 'none'; base-uri 'self'; frame-ancestors 'none'"
        ),
        "x-frame-options": "DENY",
        "referrer-policy": "no-referrer",  # An address may hold an invite code.
    }

    @route(["/", "/{address:path}"], http_method=[HttpMethod.GET, HttpMethod.HEAD], status_code=200)
    async def get_app_file(self, state: State, request: Request[Any, Any, Any]) -> Response[Any]:
        site: Site = state.site
        path = request.scope["path"]
        if font := site.fallback_font(path):
            headers = {"location": font, "cache-control": FOREVER}
            return Response(b"", status_code=HTTP_308_PERMANENT_REDIRECT, headers=headers)
        if file := await site.find(path):
            return file_response(file, request)
        return Response(b"", status_code=HTTP_404_NOT_FOUND, headers={"cache-control": "no-store"})


def file_response(file: SiteFile, request: Request[Any, Any, Any]) -> Response[Any]:
    etag = ETag(value=file.tag, weak=True)
    headers = {"cache-control": file.caching, "vary": "accept-encoding"}
    if f'"{file.tag}"' in request.headers.get("if-none-match", ""):
        return Response(None, status_code=HTTP_304_NOT_MODIFIED, headers=headers | {"etag": etag.to_header()})
    path, encoding = file.smallest_form(accepted_encodings(request.headers))
    return File(
        path,
        filename=file.path.name,
        content_disposition_type="inline",
        media_type=file.media_type,
        etag=etag,
        headers=headers | ({"content-encoding": encoding} if encoding else {}),
        chunk_size=_CHUNK,
    )
