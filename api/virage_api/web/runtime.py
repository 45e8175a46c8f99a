"""The half of the site that changes only with Flet: Flutter, Pyodide, the Python library and the fonts."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from virage_api.web.bytecode import lock_file
from virage_api.web.folder import building, write_files
from virage_api.web.library import library
from virage_api.web.patch import patched
from virage_api.web.release import location

_AS_THEY_ARE = (
    "flutter.js",
    "assets/AssetManifest.bin.json",
    "assets/NOTICES",
    "assets/fonts/roboto.woff2",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
    "canvaskit/canvaskit.js",
    "canvaskit/canvaskit.wasm",
    "canvaskit/chromium/canvaskit.js",
    "canvaskit/chromium/canvaskit.wasm",
    "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
)
_FLUTTER_PATCHES = (
    # It would fetch Rive, which the app doesn't use, from a CDN.
    ("k.defer=!0\nl.document.body.append(k)", "k.defer=!0"),
    # Its spinner, hidden by our splash, would take the processor from Python.
    ('[30,"Working..."]', '[0,"Working..."]'),
)
# The app draws its own icons, so the icon and formula fonts (2.1 MB) stay out.
_FONT_MANIFEST = [{"family": "Roboto", "fonts": [{"asset": "fonts/roboto.woff2"}]}]


def build_runtime(folder: Path) -> None:
    web = location("flet_web") / "web"
    files = {name: (web / name).read_bytes() for name in _AS_THEY_ARE}
    files["main.dart.js"] = patched("main.dart.js", (web / "main.dart.js").read_bytes(), *_FLUTTER_PATCHES)
    files["assets/FontManifest.json"] = json.dumps(_FONT_MANIFEST).encode()
    files["pyodide/pyodide-lock.json"] = lock_file()
    with building(folder) as draft, ThreadPoolExecutor(1) as thread:
        compressing = thread.submit(write_files, draft, files | _fallback_fonts())
        write_files(draft, {"pyodide/python_stdlib.zip": library()})
        compressing.result()


def _fallback_fonts() -> dict[str, bytes]:
    """Under the names by which Flutter asks for them, when a text has a letter that Roboto lacks."""
    package = location("manimgx_fonts")
    fonts = {path.stem.removesuffix("[wght]").lower(): path for path in package.glob("*.ttf")}
    fonts["notocoloremoji"] = fonts.pop("notoemoji")
    return {f"fonts/{family}.ttf": path.read_bytes() for family, path in fonts.items() if "-" not in family}
