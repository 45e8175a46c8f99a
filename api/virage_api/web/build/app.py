"""The half of the site that is ours: the page, its scripts and icons, and the app's Python."""

import os
from pathlib import Path

from virage_api.web.build.bytecode import compile_sources, with_bytecode
from virage_api.web.build.folder import archive, building, write_files
from virage_api.web.build.page import page_html
from virage_api.web.build.release import PAGE, Release, digest

_WORTH_COMPILING = 200_000
"""Bytes of changed source. Less is sent as it is, so that trying out an edit needs no compiler."""


def build_app(cache: Path, release: Release) -> None:
    files = {path.relative_to(PAGE).as_posix(): _filled(path, release) for path in PAGE.rglob("*.*")}
    files["index.html"] = page_html(release.app).encode()
    files["app.zip"] = archive(with_bytecode(release.sources, _bytecode(cache / release.runtime, release)))
    with building(cache / release.app) as draft:
        write_files(draft, files)


def _filled(path: Path, release: Release) -> bytes:
    content = path.read_bytes()
    if path.suffix != ".js":
        return content
    return content.replace(b"$RUNTIME", release.runtime.encode()).replace(b"$APP", release.app.encode())


def _bytecode(runtime: Path, release: Release) -> dict[str, bytes]:
    kept = runtime.with_name(f"{runtime.name}-bytecode")
    kept.mkdir(exist_ok=True)
    sources = {name: source for name, source in release.sources.items() if name.endswith(".py")}
    paths = {name: kept / digest([name.encode(), source]) for name, source in sources.items()}
    changed = {name: source for name, source in sources.items() if not paths[name].exists()}
    if sum(map(len, changed.values())) >= _WORTH_COMPILING:
        library = (runtime / "pyodide" / "python_stdlib.zip").read_bytes()
        for name, code in compile_sources(changed, library).items():
            draft = kept / f"draft-{os.getpid()}"
            draft.write_bytes(code)
            draft.replace(paths[name])
    return {name: path.read_bytes() for name, path in paths.items() if path.exists()}
