"""The browser's Python library: the standard one and the app's dependencies, trimmed and compiled."""

import ast

from virage_api.web.build.bytecode import PYODIDE, compile_sources, unzipped, with_bytecode
from virage_api.web.build.folder import archive
from virage_api.web.build.patch import patched
from virage_api.web.build.release import LIBRARIES, package_files

# The beginnings of paths that the app never imports. A test imports all of the app from what is left.
_UNUSED = """
    _markupbase _pydatetime _pyio _pyrepl _strptime argparse bdb cProfile calendar cmd. code. compileall
    configparser csv ctypes difflib doctest email encodings filecmp fileinput ftplib getopt getpass gettext html
    http imaplib importlib/metadata logging/config logging/handlers mailbox mimetypes modulefinder
    multiprocessing netrc optparse pdb pickle plistlib poplib pprint profile pstats pty pyclbr pydoc
    py_compile rlcompleter runpy sched shelve smtplib socketserver sqlite3 stringprep symtable tabnanny tarfile
    timeit trace. tracemalloc unittest urllib/request urllib/robotparser uuid wave wsgiref xml zipapp zoneinfo
    _compat_pickle colorsys fractions graphlib json/tool quopri statistics tty
    asyncio/__main__ asyncio/proactor asyncio/tools asyncio/windows concurrent/futures/interpreter
    concurrent/futures/process concurrent/interpreters pyodide/console sysconfig/__main__
    flet/auth/providers flet/cli flet/fastapi flet/pytest_plugin flet/security flet/testing
    flet/messaging/flet_dart_bridge_server flet/messaging/flet_socket_server flet/utils/griffe
    flet/controls/core/markdown flet/controls/core/raw_image flet/controls/cupertino/cupertino_icons
    flet/controls/material/datatable flet/controls/material/dropdown flet/controls/material/icons.json
    flet/components/router flet/controls/template_route segno/cli segno/helpers
"""
_ENCODINGS = ("__init__", "aliases", "ascii", "cp437", "latin_1", "unicode_escape", "utf_8", "utf_8_sig")

_PATCHES = {
    # Without a docstring, a dataclass spends milliseconds on making one up.
    "dataclasses.py": [("if not getattr(cls, '__doc__'):", "if False:")],
    # The app draws the matrix itself, and this import would bring in XML, HTTP and e-mail.
    "segno/writers.py": [("from xml.sax.saxutils import quoteattr, escape", "")],
}


def library() -> bytes:
    standard = (PYODIDE / "python_stdlib.zip").read_bytes()
    files = unzipped(standard)
    for package in LIBRARIES:
        files |= package_files(package)
    unused, kept = tuple(_UNUSED.split()), {f"encodings/{name}.py" for name in _ENCODINGS}
    files = {
        name: patched(name, content, *_PATCHES.get(name, ()))
        for name, content in files.items()
        if name in kept or not name.startswith(unused)
    }
    files["flet/controls/object_patch.py"] = _without_debug_log(files["flet/controls/object_patch.py"])
    return archive(with_bytecode(files, compile_sources(files, standard)))


def _without_debug_log(source: bytes) -> bytes:
    """Flet's differ words a debug message for every value that it compares, whether or not anyone reads it."""
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Expr) and lines[node.lineno - 1].lstrip().startswith(b"logger.debug("):
            blank = [b""] * ((node.end_lineno or node.lineno) - node.lineno)
            lines[node.lineno - 1 : node.end_lineno] = [b" " * node.col_offset + b"pass", *blank]
    return b"\n".join(lines)
