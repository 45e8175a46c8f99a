"""The app's fonts, beside the Roboto that comes with Flet. They are all cut from Noto."""

import json
from collections.abc import Iterable
from pathlib import Path

import uharfbuzz as hb

from virage_api.web.build.fallbacks import letters_by_font
from virage_api.web.build.patch import PatchError
from virage_api.web.build.release import digest, location

_NOTO = sorted(location("manimgx_fonts").glob("*.ttf"), key=lambda path: path.name)
_NOTO_CJK = location("manimgx_fonts_cjk") / "NotoSansCJK-VF.otf.ttc"
_NOTO_DIGEST = "5eabb26c0f522aa6"
"""The fonts come in another project's packages, so a version number alone is not trusted."""
_CJK_FAMILIES = ("notosansjp", "notosanskr", "notosanssc", "notosanstc", "notosanshk")
"""In the order of their faces in the file."""

_HEADLINE_LETTERS = [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "ŒœŸ’“”…–—\u202f")]
_REGULAR, _BLACK = 400, 900

# The app draws its own icons, so Flet's icon and formula fonts (2.1 MB) stay out.
_MANIFEST = [
    {"family": "Roboto", "fonts": [{"asset": "fonts/roboto.woff2"}]},
    {"family": "Display", "fonts": [{"asset": "fonts/display.ttf", "weight": _BLACK, "style": "italic"}]},
]


def font_files(flutter_script: str) -> dict[str, bytes]:
    check_fonts([*_NOTO, _NOTO_CJK])
    # Under the names by which Flutter asks for them.
    noto = {path.stem.removesuffix("[wght]").lower(): path.read_bytes() for path in _NOTO}
    italic, emoji = hb.Face(noto.pop("notosans-italic")), hb.Face(noto.pop("notoemoji"))
    noto["notocoloremoji"] = _cut(emoji, emoji.unicodes, _REGULAR, "ccmp", "liga")
    return {
        "assets/FontManifest.json": json.dumps(_MANIFEST).encode(),
        "assets/fonts/display.ttf": _cut(italic, _HEADLINE_LETTERS, _BLACK, "kern"),
        **{f"fonts/{family}.ttf": content for family, content in noto.items()},
        **_cjk_slices(flutter_script),
    }


def check_fonts(paths: Iterable[Path]) -> None:
    if (found := digest(path.read_bytes() for path in paths)) != _NOTO_DIGEST:
        raise PatchError(f"The fonts of manimgx-fonts and -cjk have the hash {found}, not {_NOTO_DIGEST}.")


def _cjk_slices(flutter_script: str) -> dict[str, bytes]:
    """At the very addresses that Flutter asks for. These end in `.woff2`, but it goes by the content."""
    collection = hb.Blob(_NOTO_CJK.read_bytes())
    faces = {family: hb.Face(collection, index) for index, family in enumerate(_CJK_FAMILIES)}
    return {
        f"fallback/{address}": _cut(face, (letter for run in runs for letter in run), _REGULAR)
        for address, runs in letters_by_font(flutter_script).items()
        if (face := faces.get(address.partition("/")[0]))
    }


def _cut(face: hb.Face, letters: Iterable[int], weight: int, *features: str) -> bytes:
    """A font of these letters alone, in one weight, and with only these OpenType features."""
    wanted = hb.SubsetInput()
    wanted.unicode_set.update(letters)
    wanted.pin_axis_location(face, "wght", weight)
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.update(int.from_bytes(tag.encode()) for tag in features)
    wanted.flags = hb.SubsetFlags.NO_HINTING
    content: bytes = wanted.subset(face).blob.data
    return content
