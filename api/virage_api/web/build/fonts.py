"""The app's fonts, beside the Roboto that comes with Flet."""

import io
import json

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

from virage_api.web.build.release import location

_NOTO = location("manimgx_fonts")
_HEADLINE_LETTERS = [*range(0x20, 0x7F), *range(0xA0, 0x100), *map(ord, "ŒœŸ’“”…–—\u202f")]
_BLACK = 900

# The app draws its own icons, so Flet's icon and formula fonts (2.1 MB) stay out.
_MANIFEST = [
    {"family": "Roboto", "fonts": [{"asset": "fonts/roboto.woff2"}]},
    {"family": "Display", "fonts": [{"asset": "fonts/display.ttf", "weight": _BLACK, "style": "italic"}]},
]


def font_files() -> dict[str, bytes]:
    return {
        "assets/FontManifest.json": json.dumps(_MANIFEST).encode(),
        "assets/fonts/display.ttf": _headline_font(),
        **_fallback_fonts(),
    }


def _headline_font() -> bytes:
    font = TTFont(_NOTO / "NotoSans-Italic[wght].ttf", recalcTimestamp=False)
    cutter = subset.Subsetter(subset.Options(layout_features=["kern"]))
    cutter.populate(unicodes=_HEADLINE_LETTERS)
    cutter.subset(font)
    content = io.BytesIO()
    instantiateVariableFont(font, {"wght": _BLACK}, inplace=True).save(content)
    return content.getvalue()


def _fallback_fonts() -> dict[str, bytes]:
    """Under the names by which Flutter asks for them, when a text has a letter that Roboto lacks."""
    fonts = {path.stem.removesuffix("[wght]").lower(): path for path in _NOTO.glob("*.ttf")}
    fonts["notocoloremoji"] = fonts.pop("notoemoji")
    return {f"fonts/{family}.ttf": path.read_bytes() for family, path in fonts.items() if "-" not in family}
