"""The distance cards: a milestone by the road, in a landscape that grows grander with the distance."""

from virage_client.boards.mille_bornes_common.art.svg import INK, inked, line, number, sparkle

MILESTONE_COLOURS = {25: "#0b7f8c", 50: "#1f6fc4", 75: "#7a4fc0", 100: "#c25a0a", 200: "#b42a7b"}


def _sky(colour: str) -> str:
    return f'<rect width="100" height="140" fill="{colour}"/>'


def _cloud(x: int, y: int) -> str:
    return f'<path d="M{x} {y}a5 5 0 0 1 2-9a8 8 0 0 1 15-1a5 5 0 0 1 3 10z" fill="#fff"/>'


def _fir(x: int, y: int, colour: str) -> str:
    return f'<path d="M{x} {y}l9 17h-4l8 15h-4l7 14h-32l7-14h-4l8-15h-4z" fill="{colour}"/>'


_VILLAGE = f"""{_sky("#c9eef2")}{_cloud(10, 54)}<path d="M0 90q30-16 100-6v60H0z" fill="#9bd37a"/>
<path d="M72 88V60h13v28zM4 92V76h20v16z" fill="#fff3dc"/>
<path d="M70 61l8.5-20L87 61zM1 77l13-11 13 11z" fill="#d9643f"/>
<circle cx="78.5" cy="68" r="3" fill="{INK}"/>"""

_FOREST = f"""{_sky("#d3e7ff")}{_cloud(44, 52)}<path d="M0 86q50-14 100 0v60H0z" fill="#7cc576"/>
{_fir(28, 48, "#55a877")}{_fir(72, 50, "#55a877")}{_fir(12, 54, "#237a52")}{_fir(88, 56, "#237a52")}"""

_MOUNTAINS = f"""{_sky("#e6dcff")}<path d="M-8 98l30-56 22 36 28-38 38 58z" fill="#8f86c9"/>
<path d="M22 42l11 18-7-2-5 6-4-6-5 2zM72 40l13 20-8-3-5 7-5-7-8 1z" fill="#fff"/>
<path d="M0 98q50-14 100 0v50H0z" fill="#8fcf87"/>"""

_SEASIDE = f"""{_sky("#ffe1ae")}<circle cx="24" cy="62" r="17" fill="#ff9d42"/>
<path d="M0 72h100v40H0z" fill="#3fa9d8"/>{line("M6 80h12M10 88h8M80 88h12", "#d9f3ff", 2)}
<path d="M83 46v23H70zM85 53l8 16h-8z" fill="#fff"/><path d="M71 71h23l-5 6H75z" fill="#c9402f"/>
<path d="M0 100q50-10 100 0v50H0z" fill="#f3d48b"/>"""

_CITY_AT_NIGHT = f"""{_sky("#3a2a6b")}<path d="M82 42a10 10 0 1 0 9 15a9 9 0 0 1-9-15z" fill="#ffe9a6"/>
{sparkle(16, 46, 5)}{sparkle(40, 44, 3)}{sparkle(60, 50, 3)}
<path d="M0 72h8V60h13v20h54V68h12v10h13v40H0z" fill="#6a4fa6"/>
{line("M12 66h1M17 66h1M12 74h1M17 82h1M8 86h1M80 74h1M84 82h1M92 86h1", "#ffd966", 2.6)}
<path d="M0 100h100v40H0z" fill="#2f5f62"/>"""

_ROAD = f"""<path d="M0 118q50-12 100-8v30H0z" fill="#4a5266"/>
{line("M4 131l14-2.5M32 126.5l14-1.4M60 124l14-.5M88 123.5h12", "#fff", 2.2)}"""

_LANDSCAPES = {25: _VILLAGE, 50: _FOREST, 75: _MOUNTAINS, 100: _SEASIDE, 200: _CITY_AT_NIGHT}


def landscape(km: int) -> str:
    """A backdrop for a whole card."""
    return _LANDSCAPES[km] + _ROAD


def milestone(km: int) -> str:
    """Drawn in a square of 100."""
    stone = f"""<path d="M22 84V46a28 28 0 0 1 56 0v38z" fill="#fff"/>
<path d="M22 47v-1a28 28 0 0 1 56 0v1z" fill="{MILESTONE_COLOURS[km]}"/>
<rect x="17" y="82" width="66" height="8" rx="2.5" fill="#dfe4ec"/>"""
    glint = line("M32 38q3-9 11-12", "#fff", 3)
    return inked(stone) + glint + number(km, 50, 65, 21 if km < 100 else 17)
