"""What goes into the site, and the hashes that name its two halves.

The runtime (Flutter, Python, Flet) is big and seldom changes. The app (our own code) is small.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).parent
PAGE = HERE.parent / "page"
APP_PACKAGES = ("virage_client", "virage_engine")
LIBRARIES = ("flet", "msgpack", "segno")

_RUNTIME_RECIPE = (
    "runtime.py",
    "library.py",
    "bytecode.py",
    "bytecode.js",
    "fallbacks.py",
    "folder.py",
    "fonts.py",
    "patch.py",
)
_RUNTIME_WHEELS = (*LIBRARIES, "flet_web", "manimgx_fonts", "manimgx_fonts_cjk")
_START = b"from virage_client.app.start import start\nstart()\n"


def location(module: str) -> Path:
    """An installed package's folder, or a lone module's file, found without importing it."""
    spec = find_spec(module)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"The app can't be assembled, as {module} is not installed.", name=module)
    origin = Path(spec.origin)
    return origin.parent if spec.submodule_search_locations else origin


def package_files(module: str) -> dict[str, bytes]:
    """A package's sources and data, by their paths on `sys.path`."""
    root = location(module)
    paths = sorted(root.rglob("*")) if root.is_dir() else [root]
    return {
        path.relative_to(root.parent).as_posix(): path.read_bytes()
        for path in paths
        if path.suffix in (".py", ".json", ".toml", ".svg")
    }


@dataclass(frozen=True)
class Release:
    runtime: str
    app: str
    sources: dict[str, bytes]

    @classmethod
    def installed(cls, main: Path | None = None) -> "Release":
        """`main` is a script to run in place of the app's own."""
        sources = {"main.py": main.read_bytes() if main else _START}
        for package in APP_PACKAGES:
            sources |= package_files(package)
        wheels = [
            folder.name.encode()
            for module in _RUNTIME_WHEELS
            for folder in sorted(location(module).parent.glob(f"{module}-*.dist-info"))
        ]
        runtime = digest([*wheels, *((HERE / name).read_bytes() for name in _RUNTIME_RECIPE)])
        page = [path.read_bytes() for path in (HERE / "app.py", HERE / "page.py", *sorted(PAGE.rglob("*.*")))]
        app = digest([runtime.encode(), *page, *map(str.encode, sources), *sources.values()])
        return cls(f"runtime-{runtime}", f"app-{app}", sources)


def digest(parts: Iterable[bytes]) -> str:
    total = hashlib.sha256()
    for part in parts:
        total.update(b"%d:%b" % (len(part), part))
    return total.hexdigest()[:16]
