"""The browser's Python library: the standard one and the app's dependencies, trimmed and compiled."""

from virage_api.web.bytecode import PYODIDE, compile_sources, unzipped, with_bytecode
from virage_api.web.folder import archive
from virage_api.web.patch import patched
from virage_api.web.release import LIBRARIES, package_files

# The beginnings of paths that the app never imports. A test imports all of the app from what is left.
_UNUSED = """
    _pydatetime _pyio _pyrepl argparse bdb cProfile cmd. compileall configparser ctypes difflib doctest
    email encodings ftplib html http imaplib importlib/metadata logging/config logging/handlers mailbox
    modulefinder multiprocessing optparse pdb pickletools plistlib poplib profile pstats pyclbr pydoc shelve
    smtplib socketserver sqlite3 symtable tabnanny tarfile trace. unittest urllib/request urllib/robotparser
    wsgiref xml zoneinfo
    flet/cli flet/fastapi flet/pytest_plugin flet/security flet/testing
    flet/controls/cupertino/cupertino_icons.json flet/controls/material/icons.json segno/cli segno/helpers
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
    return archive(with_bytecode(files, compile_sources(files, standard)))
