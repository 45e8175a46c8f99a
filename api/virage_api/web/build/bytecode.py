"""Bytecode for the browser's Python, which would otherwise compile all that it imports at every start.

Bytecode belongs to one version of Python, and the server's is rarely the browser's. So the compiler is the
very Pyodide that browsers get, run here in an embedded V8.
"""

import io
import json
import zipfile
from base64 import b64decode, b64encode
from collections.abc import Mapping

from virage_api.web.build.folder import archive
from virage_api.web.build.patch import patched
from virage_api.web.build.release import HERE, location

PYODIDE = location("flet_web") / "web" / "pyodide"
_START_SECONDS = 300

# A source that doesn't compile is left out, to be sent as it is and to fail where it is imported.
_COMPILE = """
import importlib.util, marshal, zipfile

header = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # Never checked against a source.
with zipfile.ZipFile("/in.zip") as sources, zipfile.ZipFile("/out", "w") as compiled:
    for name in sources.namelist():
        reads_docstrings = name.startswith(("pyodide/", "_pyodide/"))
        try:
            code = compile(sources.read(name), name, "exec", optimize=0 if reads_docstrings else 2)
        except SyntaxError:
            continue
        compiled.writestr(name, header + marshal.dumps(code))
"""


def lock_file() -> bytes:
    """Pyodide's list of packages to download, emptied."""
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return json.dumps({"info": info, "packages": {}}).encode()


def run_in_pyodide(script: str, library: bytes, files: Mapping[str, bytes]) -> bytes:
    """What `script` writes to `/out`, given `files` in `/in.zip` and `library` as its standard library."""
    from py_mini_racer import MiniRacer, init_mini_racer  # It is big, and most starts need no compiler.

    as_script = patched(
        "pyodide.asm.mjs",
        (PYODIDE / "pyodide.asm.mjs").read_bytes().replace(b"import.meta.url", b'""'),
        ("export default _createPyodideModule;", ""),
    )
    # For a job this short, V8's optimising compiler costs more than it saves.
    init_mini_racer(flags=["--single-threaded", "--liftoff-only"], ignore_duplicate_init=True)
    with MiniRacer() as v8:
        for source in ((HERE / "bytecode.js").read_bytes(), as_script, (PYODIDE / "pyodide.js").read_bytes()):
            v8.eval(f"{source.decode()}\n;undefined")
        v8.call("addFile", "pyodide.asm.wasm", _text((PYODIDE / "pyodide.asm.wasm").read_bytes()))
        v8.call("addFile", "python_stdlib.zip", _text(library))
        v8.eval(f"start({lock_file().decode()})").get(timeout=_START_SECONDS)  # type: ignore[union-attr]
        return b64decode(v8.call("run", script, _text(archive(files))))


def compile_sources(files: Mapping[str, bytes], library: bytes) -> dict[str, bytes]:
    """The `.pyc` content for each `.py` of `files`, under the source's name."""
    sources = {name: content for name, content in files.items() if name.endswith(".py")}
    return unzipped(run_in_pyodide(_COMPILE, library, sources))


def with_bytecode(files: Mapping[str, bytes], compiled: Mapping[str, bytes]) -> dict[str, bytes]:
    return {name + "c" * (name in compiled): compiled.get(name, content) for name, content in files.items()}


def unzipped(content: bytes) -> dict[str, bytes]:
    with zipfile.ZipFile(io.BytesIO(content)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist() if not name.endswith("/")}


def _text(content: bytes) -> str:
    return b64encode(content).decode()
