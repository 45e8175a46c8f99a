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
    concurrent/futures/process concurrent/interpreters pyodide/console
    flet/cli flet/fastapi flet/pytest_plugin flet/security flet/testing
    flet/messaging/flet_dart_bridge_server flet/messaging/flet_socket_server flet/utils/griffe
    flet/components/router flet/controls/template_route segno/cli segno/helpers
    __hello__ __phello__ _py_abc _sysconfigdata _threading_local antigravity pkgutil sysconfig this.
    pyodide/_nodesock_transport flet/auth flet/canvas
"""
# Likewise, by folder of `flet/controls`.
_UNUSED_CONTROLS = {
    "core": """
        animated_switcher canvas dismissible drag_target draggable flet_app grid_view hero interactive_viewer
        keyboard_listener markdown page_view pagelet placeholder raw_image reorderable_drag_handle responsive_row
        screenshot shader_mask shimmer window_drag_area
    """,
    "cupertino": "cupertino_",
    "material": """
        auto_complete banner bottom_sheet card chip circle_avatar context_menu datatable date_range_picker dropdown
        expansion_panel filled_ icon_button icons.json menu_item_button outlined_button radio range_slider
        reorderable_list_view search_bar segmented_button selection_area submenu_button text_button
    """,
    "services": """
        accelerometer barometer battery browser_context_menu connectivity gyroscope magnetometer screen_brightness
        sensor_error_event shake_detector user_accelerometer
    """,
}
_ENCODINGS = """
    __init__ aliases ascii cp437 latin_1 unicode_escape utf_8 utf_8_sig
    utf_16 utf_16_be utf_16_le utf_32 utf_32_be utf_32_le
"""
_KEPT = {
    "flet/controls/cupertino/cupertino_colors.py",
    *(f"encodings/{name}.py" for name in _ENCODINGS.split()),
}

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
    controls = (
        f"flet/controls/{folder}/{name}"
        for folder, names in _UNUSED_CONTROLS.items()
        for name in names.split()
    )
    unused = (*_UNUSED.split(), *controls)
    files = {
        name: patched(name, content, *_PATCHES.get(name, ()))
        for name, content in files.items()
        if name in _KEPT or not name.startswith(unused)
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
