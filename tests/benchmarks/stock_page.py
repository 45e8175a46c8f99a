"""A one-button Flet page, put together as `flet publish --no-cdn` would, for the start-up benchmark.

It gets the same compression and caching as our app, and differs from stock only in not calling a CDN for Rive.
"""

import flet_web
from flet import WebRenderer
from litestar import Litestar, Request, Response, get

from virage_api.web.build.folder import archive, write_files
from virage_api.web.build.patch import patched
from virage_api.web.build.release import location, package_files
from virage_api.web.build.runtime import NO_RIVE
from virage_api.web.controllers import file_response
from virage_api.web.files import FOREVER, listing

BUTTON = "Start"
MAIN = f"import flet as ft\nft.run(lambda page: page.add(ft.Button({BUTTON!r})))\n"
NEVER_LOADED = (".symbols", ".map", ".ts", ".exe", "main.dart.wasm", "NOTICES")
OTHER_RENDERERS = ("canvaskit/skwasm", "canvaskit/wimp", "canvaskit/experimental")


def stock_page(folder):
    """An ASGI app."""
    web = location("flet_web") / "web"
    names = [path.relative_to(web).as_posix() for path in web.rglob("*") if path.is_file()]
    files = {
        name: (web / name).read_bytes()
        for name in names
        if not name.endswith(NEVER_LOADED) and not name.startswith(OTHER_RENDERERS)
    }
    files["main.dart.js"] = patched("main.dart.js", files["main.dart.js"], NO_RIVE)
    files["app.zip"] = archive({"main.py": MAIN.encode(), **_packages()})
    files["index.html"] = _through_file(folder, files["index.html"], _patch_index)
    fonts = "assets/FontManifest.json"
    files[fonts] = _through_file(folder, files[fonts], flet_web.patch_font_manifest_json)
    write_files(folder, files)
    served = listing(folder, "", FOREVER)
    served["/"] = served["/index.html"]

    @get(["/", "/{address:path}"])
    async def get_file(request: Request) -> Response:
        file = served.get(request.scope["path"])
        return file_response(file, request) if file else Response(b"", status_code=404)

    return Litestar([get_file], openapi_config=None, logging_config=None)


def _packages():
    packages = ("flet", "msgpack", "repath", "six")
    return {f"__pypackages__/{name}": text for each in packages for name, text in package_files(each).items()}


def _patch_index(path):
    flet_web.patch_index_html(
        path,
        "/",
        pyodide=True,
        pyodide_script_path="main.py",
        app_package_url="/app.zip",
        web_renderer=WebRenderer.CANVAS_KIT,
        no_cdn=True,
    )


def _through_file(folder, content, patch):
    folder.mkdir(exist_ok=True)
    (scratch := folder / "scratch").write_bytes(content)
    patch(str(scratch))
    return scratch.read_bytes()
