import ast
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
import uharfbuzz as hb
from platformdirs import user_cache_path

from tests.support.browser import serving, site
from virage_api.web.build.bytecode import run_in_pyodide, unzipped
from virage_api.web.build.fallbacks import letters_by_font
from virage_api.web.build.fonts import check_fonts
from virage_api.web.build.patch import PatchError, patched
from virage_api.web.build.release import APP_PACKAGES, package_files
from virage_api.web.site import AssemblyError, build_site

ROOT = Path(__file__).parents[3]
CACHE = user_cache_path("virage")


@pytest.fixture(scope="module")
def built():
    return site()


@pytest.fixture(scope="module")
def http(built):
    with serving(built) as url, httpx.Client(base_url=url, trust_env=False) as client:
        yield client


@pytest.fixture
def cache(built, tmp_path):
    """One with the big half in it already."""
    (folder := tmp_path / "cache").mkdir()
    for name in (built.runtime, f"{built.runtime}-bytecode"):
        (folder / name).symlink_to(CACHE / name)
    return folder


@pytest.mark.parametrize("route", ["/", "/join/K7QF2M9X", "/match/local-1/", "/no/such/screen"])
def test_every_route_of_the_app_gets_the_page(http, route):
    answer = http.get(route)
    assert "<title>Virage</title>" in answer.text
    assert answer.headers["cache-control"] == "no-cache"
    assert "default-src 'self'" in answer.headers["content-security-policy"]


@pytest.mark.parametrize(
    "path",
    [
        "/nothing.js",
        "/app-0123456789abcdef/app.zip",
        "/app-0/x",
        "/%2e%2e/%2e%2e/README.md",
        "/app.zip.gz",
        "/%00.js",
    ],
)
def test_what_is_not_part_of_the_site_is_not_found(http, path):
    answer = http.get(path)
    assert (answer.status_code, answer.headers["cache-control"]) == (404, "no-store")


def test_only_reading_is_allowed(http):
    assert http.post("/").status_code == 405
    head = http.head("/")
    assert (head.content, head.headers["content-length"]) == (b"", http.get("/").headers["content-length"])


def test_an_unchanged_page_is_not_sent_again(http):
    assert http.get("/", headers={"if-none-match": http.get("/").headers["etag"]}).status_code == 304
    assert http.get("/", headers={"if-none-match": 'W/"app-0123456789abcdef"'}).status_code == 200


@pytest.mark.parametrize(
    ("accepted", "sent"),
    [("gzip, deflate, br", "br"), ("gzip", "gzip"), ("br;q=0, gzip;q=0.5", "gzip"), ("", None)],
)
def test_a_file_comes_in_the_smallest_form_that_the_browser_takes(http, built, accepted, sent):
    answer = http.get(f"/{built.app}/app.zip", headers={"accept-encoding": accepted})
    assert answer.headers.get("content-encoding") == sent
    assert "immutable" in answer.headers["cache-control"]
    assert answer.content == (CACHE / built.app / "app.zip").read_bytes()


@pytest.mark.parametrize(
    ("family", "font"), [("notocoloremoji", "notocoloremoji.ttf"), ("notosansyi", "roboto.woff2")]
)
def test_any_fallback_font_leads_to_a_real_one(http, built, family, font):
    answer = http.get(f"/{built.runtime}/fallback/{family}/v1/slice.7.woff2", follow_redirects=True)
    assert answer.url.path.endswith(font)
    assert answer.content[:4] in (b"\0\1\0\0", b"wOF2")


def test_each_slice_has_the_letters_that_flutter_expects_of_it(http, built):
    slices = letters_by_font(http.get(f"/{built.runtime}/main.dart.js").text)
    for letter in map(ord, "李雷민수さ龍"):
        addresses = [address for address, runs in slices.items() if any(letter in run for run in runs)]
        assert addresses
        for address in addresses:
            font = http.get(f"/{built.runtime}/fallback/{address}").raise_for_status().content
            assert letter in hb.Face(font).unicodes


def test_fonts_other_than_the_pinned_ones_are_refused(tmp_path):
    (other := tmp_path / "other.ttf").write_bytes(b"other")
    with pytest.raises(PatchError, match="fonts of manimgx-fonts"):
        check_fonts([other])


def test_the_manifest_has_icons_of_the_sizes_that_it_says(http):
    manifest = http.get("/manifest.webmanifest").json()
    assert (manifest["name"], manifest["display"]) == ("Virage", "standalone")
    for icon in manifest["icons"]:
        assert icon["sizes"] == "{}x{}".format(*struct.unpack(">II", http.get(icon["src"]).content[16:24]))


@pytest.mark.parametrize(
    ("renderer", "encoding", "most_mb"),
    [
        ("skwasm", "br", 10),
        ("canvaskit/chromium", "br", 10),
        ("canvaskit", "br", 11),
        ("canvaskit", "gzip", 13),
    ],
)
def test_all_that_a_phone_keeps_is_within_its_size(http, built, renderer, encoding, most_mb):
    worker = http.get("/sw.js").text
    [own_files] = re.findall(rf'"{renderer}": \[(.*)\]', worker)
    worker = worker.replace("...RENDERERS[renderer]", own_files)
    lists = re.search(r"\[APP\]: (\[.*?\]).*\[RUNTIME\]: (\[.*?\])", worker, re.DOTALL).groups()
    total = 0
    for folder, names in zip((built.app, built.runtime), lists, strict=True):
        for name in ast.literal_eval(names):
            head = http.head(f"/{folder}/{name}", headers={"accept-encoding": encoding}).raise_for_status()
            total += int(head.headers["content-length"])
    assert 8 < total / 1e6 <= most_mb


def test_all_of_the_app_runs_on_the_trimmed_library(built):
    script = """
import json, sys, types, zipfile
sys.path.append("/in.zip")
sys.modules["virage_page"] = types.ModuleType("virage_page")
from virage_client.flet_patches import patch_flet
patch_flet()
import flet
with zipfile.ZipFile("/in.zip") as app:
    names = [name.rpartition(".")[0] for name in app.namelist() if name.endswith((".py", ".pyc"))]
    for control in json.loads(app.read("controls.json")):
        getattr(flet, control)
    for module in json.loads(app.read("modules.json")):
        __import__(module)
for name in set(names) - {"main"}:
    __import__(name.removesuffix("/__init__").replace("/", "."))
from virage_client.device.qr import qr_svg
open("/out", "w").write(qr_svg("http://virage.example/join/É"))
"""
    sources = b"".join(package_files("virage_client").values()).decode()
    controls = json.dumps(sorted(set(re.findall(r"\bft\.([A-Z]\w+)", sources)))).encode()
    # Some are imported only inside a function.
    modules = json.dumps(re.findall(r"from ((?:flet|pyodide)\.[\w.]+) import", sources)).encode()
    app = unzipped((CACHE / built.app / "app.zip").read_bytes())
    app |= {"controls.json": controls, "modules.json": modules}
    library = (CACHE / built.runtime / "pyodide/python_stdlib.zip").read_bytes()
    assert run_in_pyodide(script, library, app).startswith(b"<svg")


def test_a_changed_source_makes_a_new_app_on_the_same_runtime_even_when_processes_race(
    built, cache, tmp_path
):
    (main := tmp_path / "main.py").write_text("print('changed')")
    with ThreadPoolExecutor() as threads:
        first, second = threads.map(build_site, [cache] * 2, [main] * 2)
    assert (first.runtime, first.app) == (built.runtime, second.app)
    assert first.app != built.app
    assert unzipped((cache / first.app / "app.zip").read_bytes())["main.py"] == main.read_bytes()
    assert not list(cache.glob("draft-*"))


def test_a_cache_cleared_under_a_running_server_is_filled_again_and_only_our_old_folders_go(cache):
    running = build_site(cache)
    for name in ("app-0123456789abcdef", "app-of-someone-else"):
        (cache / name).mkdir()
        os.utime(cache / name, (0, 0))
    shutil.rmtree(cache / running.app)
    with serving(running) as url:
        assert "<title>Virage</title>" in httpx.get(url, trust_env=False, timeout=60).text
    assert {path.name for path in cache.glob("app-*")} == {running.app, "app-of-someone-else"}


def test_a_cache_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(AssemblyError, match=r"could not be assembled in .*file"):
        build_site(tmp_path / "file")


@pytest.mark.parametrize("content", [b"other", b"old old"])
def test_a_patch_that_does_not_fit_exactly_once_fails_loudly(content):
    with pytest.raises(PatchError, match=r"main\.js has 'old'"):
        patched("main.js", content, ("old", "new"))


def test_the_server_and_the_python_client_load_neither_flet_nor_the_compiler(built):
    script = "import sys, virage_api.web.site, virage_client.api; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert not {"flet", "flet_web", "py_mini_racer", "uharfbuzz"} & set(loaded.split())


def test_the_native_build_lists_exactly_what_the_app_imports():
    project = tomllib.loads((ROOT / "client/pyproject.toml").read_text())
    listed = {re.match(r"[\w-]+", line)[0].replace("-", "_") for line in project["project"]["dependencies"]}
    imported = set()
    for package in APP_PACKAGES:
        for name, source in package_files(package).items():
            for node in ast.walk(ast.parse(source)) if name.endswith(".py") else ():
                if isinstance(node, ast.Import | ast.ImportFrom):
                    imported.add((getattr(node, "module", None) or node.names[0].name).partition(".")[0])
    only_in_a_browser = {"js", "pyodide", "virage_page"}
    assert imported - sys.stdlib_module_names - only_in_a_browser == listed | {"virage_client"}
    engine = ROOT / "client" / project["tool"]["flet"]["dev_packages"]["virage-engine"]
    assert tomllib.loads((engine / "pyproject.toml").read_text())["project"]["name"] == "virage-engine"
