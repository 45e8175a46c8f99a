"""The app's icons, as SVG strokes on a 24 by 24 grid. No icon font is loaded."""

import flet as ft

from virage_client.ui.theme import ASPHALT


def _ring(x: float, y: float, radius: float) -> str:
    return (
        f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0z"
    )


STROKES = {
    "back": "M14.5 5l-7 7 7 7",
    "next": "M9.5 5l7 7-7 7",
    "down": "M5 9l7 7 7-7",
    "up": "M5 15l7-7 7 7",
    "close": "M6 6l12 12M18 6L6 18",
    "check": "M5 12.5l4.5 4.5L19 7",
    "plus": "M12 5v14M5 12h14",
    "minus": "M5 12h14",
    "menu": "M4 6.5h16M4 12h16M4 17.5h16",
    "play": "M8 5l11 7-11 7z",
    "pause": "M8.5 5v14M15.5 5v14",
    "skip": "M5 6l6 6-6 6M13 6l6 6-6 6",
    "first": "M6 5v14M18 5l-7 7 7 7",
    "last": "M18 5v14M6 5l7 7-7 7",
    "again": "M19.5 13a7.6 7.6 0 1 1-2.2-6.3L19.5 9M19.5 4v5h-5",
    "settings": f"M4 7h7M17 7h3M4 17h3M13 17h7{_ring(14, 7, 2.6)}{_ring(10, 17, 2.6)}",
    "person": f"{_ring(12, 8, 3.8)}M4.5 20.5c.6-7.5 14.4-7.5 15 0",
    "people": f"{_ring(9, 8.5, 3.2)}M2.5 20c.5-7 12.5-7 13 0M16 5.5c4 1 4 5 0 6M18.5 15.5q3 1 3 4.5",
    "bot": "M5 8.5h14V20H5zM12 8.5V4M9.2 13v1.5M14.8 13v1.5M2 13v3M22 13v3",
    "clock": f"{_ring(12, 13.5, 7.5)}M12 9.5v4l2.5 2M9.5 2.5h5",
    "bell": "M4.5 17.5c1.5-1.5 2-3 2-7.5a5.5 5.5 0 0 1 11 0c0 4.5.5 6 2 7.5zM10 21h4M12 4.5V3",
    "key": f"{_ring(8, 16, 4.5)}M11.2 12.8L20 4M16.5 7.5l3 3",
    "add_person": f"{_ring(9.5, 8, 3.8)}M2.5 20.5c.6-7.5 13.4-7.5 14 0M19.5 7v6M16.5 10h6",
    "block": f"{_ring(12, 12, 9)}M5.7 5.7l12.6 12.6",
    "flag": "M5.5 21V4h13l-3 4.5 3 4.5h-13",
    "trophy": "M7.5 4h9v5.5a4.5 4.5 0 0 1-9 0zM7.5 6H4c0 3 1 5 4 5M16.5 6H20c0 3-1 5-4 5M12 14v6M8 20h8",
    "podium": "M9 20V6h6v14M9 11H3v9h18v-6h-6",
    "book": "M12 7C10 4 6 4 3.5 5v14c2.5-1 6.5-1 8.5 1 2-2 6-2 8.5-1V5C18 4 14 4 12 7V20",
    "list": "M9 6.5h11M9 12h11M9 17.5h11M4.5 6.5h.1M4.5 12h.1M4.5 17.5h.1",
    "chart": "M4 4v16h16M8 15l4-5 3 2.5L20 6",
    "bulb": "M9 16c0-2.5-3-3.5-3-7a6 6 0 0 1 12 0c0 3.5-3 4.5-3 7zM10 20.5h4",
    "smile": f"{_ring(12, 12, 9)}M8 14c1.5 3 6.5 3 8 0M9 9v1M15 9v1",
    "eye": f"M2 12c4.5-9 15.5-9 20 0-4.5 9-15.5 9-20 0z{_ring(12, 12, 2.6)}",
    "share": "M12 15V3.5M8 7l4-4 4 4M8 11H5v9.5h14V11h-3",
    "download": "M12 3.5V15M7.5 11l4.5 4.5 4.5-4.5M4.5 20h15",
    "folder": "M3 19.5v-15h6l2.5 3H21v12z",
    "copy": "M9 9h11v11.5H9zM15 5.5v-2H4V15h2",
    "ticket": "M3 6h18v4c-2.5.5-2.5 3.5 0 4v4H3v-4c2.5-.5 2.5-3.5 0-4zM14.5 9v1M14.5 14v1",
    "globe": f"{_ring(12, 12, 9)}M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
    "phone": "M7 2.5h10v19H7zM11 18h2",
    "offline": "M3 9c5-5 13-5 18 0M7 13.5c3-2.7 7-2.7 10 0M12 18.5h.1M4 3.5L20 21",
    "warning": "M12 3.5L21.5 20h-19zM12 10v4M12 17h.1",
    "info": f"{_ring(12, 12, 9)}M12 11v5.5M12 7.5h.1",
    "trash": "M4 7h16M9 7V3.5h6V7M6.5 7l1 13.5h9l1-13.5",
    "filter": "M4 6.5h16M7 12h10M10 17.5h4",
    "home": "M3 11.5L12 3.5l9 8M5.5 10v10.5h13V10",
}


def picture(svg: str, width: float | None, height: float | None = None, label: str | None = None) -> ft.Image:
    """An SVG image, square unless `height` is given. Screen readers skip one that has no label."""
    return ft.Image(
        svg, width=width, height=height or width, semantics_label=label, exclude_from_semantics=label is None
    )


def disc(colour: str) -> str:
    """A plain counter, as a square SVG."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">'
        f'<circle cx="12" cy="12" r="9.5" fill="{colour}" stroke="{ASPHALT}" stroke-width="2"/></svg>'
    )


def icon(name: str, colour: str, size: float = 22) -> ft.Image:
    return picture(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24"><path d="{STROKES[name]}" fill="none" '
        f'stroke="{colour}" stroke-width="2.2" stroke-linecap="round" stroke-linejoin="round"/></svg>',
        size,
    )
