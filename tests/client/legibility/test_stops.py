"""The walk leaves nothing out: a new route or sheet fails here until `stops.py` has a stop for it."""

import ast
import re
from pathlib import Path

import virage_client
from tests.client.legibility.stop import Saved
from tests.client.legibility.stops import STOPS
from virage_client.app import router

OPENERS = {"Sheet", "Confirm", "use_back"}
"""Whatever opens over a screen uses one of these."""
SOURCES = Path(virage_client.__file__).parent


def assignments(function):
    """Each assignment's line, name and value."""
    for node in (node for node in ast.walk(function) if isinstance(node, ast.Assign)):
        target, value = node.targets[0], node.value
        several = isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple)
        for name, given in zip(target.elts, value.elts, strict=True) if several else [(target, value)]:
            yield node.lineno, ast.unparse(name), given


def text_key(title, function):
    """KEY, if a title is `t("KEY")` or a variable that was last set to that."""
    wanted = ast.unparse(title)
    earlier = {
        line: value for line, name, value in assignments(function) if name == wanted and line < title.lineno
    }
    title = earlier[max(earlier)] if earlier else title
    found = re.match(r"(?:\w+\.)?t\('([\w.]+)'", ast.unparse(title))
    return found and found[1]


def sheets_in(source):
    """Each sheet, named by the key of its title or else by the function that makes it."""
    for function in ast.walk(ast.parse(source)):
        if not isinstance(function, ast.FunctionDef) or function.name in OPENERS:
            continue
        for call in (node for node in ast.walk(function) if isinstance(node, ast.Call) and node.args):
            if ast.unparse(call.func) in OPENERS:
                yield text_key(call.args[0], function) or function.name
            elif ast.unparse(call.args[0]) in OPENERS:
                yield function.name


def test_the_walk_opens_every_sheet():
    sheets = {sheet for path in SOURCES.rglob("*.py") for sheet in sheets_in(path.read_text("utf-8"))}
    assert sheets == {stop.sheet for stop in STOPS.values() if stop.sheet}


def test_the_walk_visits_every_screen():
    screens = {component for _, component in router._ROUTES.values()}
    visited = {
        router.resolve(stop.route, named=stop.named).component
        for stop in STOPS.values()
        if not isinstance(stop.route, Saved)
    }
    assert visited == screens | {router.WELCOME.component, router.NOT_FOUND.component}


def test_a_sheet_is_found_however_it_is_made():
    source = """
def Screen():
    title, note = t("second.title", name=name), t("second.note")
    return Sheet(app.t("first.title"), close) if first else Confirm(title, note)
def WorkedOut():
    return Sheet(winner(match), close)
def Prepared():
    return partial(Sheet, tall=True)
def Tray():
    use_back(close)
"""
    assert set(sheets_in(source)) == {"first.title", "second.title", "WorkedOut", "Prepared", "Tray"}
