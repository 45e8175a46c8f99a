"""The half of the site that changes only with Flet: Flutter, Pyodide, the Python library and the fonts."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from virage_api.web.build.bytecode import lock_file
from virage_api.web.build.folder import building, write_files
from virage_api.web.build.fonts import font_files
from virage_api.web.build.library import library
from virage_api.web.build.patch import patched
from virage_api.web.build.release import location

_AS_THEY_ARE = (
    "flutter.js",
    "main.dart.wasm",
    "assets/AssetManifest.bin.json",
    "assets/NOTICES",
    "assets/fonts/roboto.woff2",
    "assets/shaders/ink_sparkle.frag",
    "assets/shaders/stretch_effect.frag",
    "canvaskit/canvaskit.js",
    "canvaskit/canvaskit.wasm",
    "canvaskit/chromium/canvaskit.js",
    "canvaskit/chromium/canvaskit.wasm",
    "canvaskit/skwasm.js",
    "canvaskit/skwasm.wasm",
    "pyodide/pyodide.mjs",
    "pyodide/pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm",
)
NO_RIVE = ("k.defer=!0\nl.document.body.append(k)", "k.defer=!0")
"""Flet would fetch Rive, which the app doesn't use, from a CDN."""
_NO_RIVE_IN_WASM = ("{ x0.defer = x1 }", '{ x0.type = "text/plain" }')
"""Rive's is the one script that Flet defers, and a browser doesn't fetch a script of this type."""
_NO_SPINNER = ('[30,"Working..."]', '[0,"Working..."]')
"""Hidden by our splash, it would take the processor from Python."""


def build_runtime(folder: Path) -> None:
    with building(folder) as draft, ThreadPoolExecutor(1) as thread:
        copying = thread.submit(lambda: write_files(draft, _flutter_and_fonts()))
        write_files(draft, {"pyodide/python_stdlib.zip": library(), "pyodide/pyodide-lock.json": lock_file()})
        copying.result()


def _flutter_and_fonts() -> dict[str, bytes]:
    web = location("flet_web") / "web"
    flutter = patched("main.dart.js", (web / "main.dart.js").read_bytes(), NO_RIVE, _NO_SPINNER)
    wasm_imports = patched("main.dart.mjs", (web / "main.dart.mjs").read_bytes(), _NO_RIVE_IN_WASM)
    copied = {name: (web / name).read_bytes() for name in _AS_THEY_ARE}
    return {"main.dart.js": flutter, "main.dart.mjs": wasm_imports, **copied, **font_files(flutter.decode())}
