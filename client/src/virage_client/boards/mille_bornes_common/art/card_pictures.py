"""What each hazard, remedy and safety shows, drawn in a square of 100."""

from virage_client.boards.mille_bornes_common.art.svg import (
    BLUE,
    GOLD,
    GREEN,
    INK,
    RED,
    RUBBER,
    STEEL,
    line,
    number,
    placed,
    sparkle,
    spokes,
    star,
)
from virage_engine.mille_bornes_common.cards import Card

_POST = f'<rect x="46" y="70" width="8" height="34" fill="{STEEL}"/>'


def _traffic_light(lit_y: int, colour: str, sign: str) -> str:
    visors = "".join(f"M32 {y}H21q2 10 11 13zM68 {y}h11q-2 10-11 13z" for y in (15, 38, 61))
    lamps = "".join(f'<circle cx="50" cy="{y}" r="8" fill="#5d667e"/>' for y in (22, 45, 68) if y != lit_y)
    return f"""{_POST}<path d="{visors}" fill="{INK}"/>
<rect x="31" y="6" width="38" height="78" rx="11" fill="{RUBBER}"/>{lamps}
<circle cx="50" cy="{lit_y}" r="23" fill="{colour}" fill-opacity=".35" stroke="none"/>
<circle cx="50" cy="{lit_y}" r="15" fill="{colour}" stroke="#fff"/>{line(sign, "#fff", 4.5)}"""


def _hub(x: float, y: float, radius: float, colour: str = STEEL) -> str:
    return f"""<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>
{line(spokes(x, y, radius * 0.5, radius * 0.7, 5), INK, radius * 0.22)}
<circle cx="{x}" cy="{y}" r="{radius * 0.2:.1f}" fill="#fff" stroke-width="1.6"/>"""


def _shield(emblem: str) -> str:
    return f"""<path d="M50 3q19 10 40 9v36q0 33-40 49Q10 81 10 48V12q21 1 40-9z" fill="{GOLD}"/>
<path d="M50 10q16 8 33 8v30q0 28-33 41Q17 76 17 48V18q17 0 33-8z" fill="#fff3cf" stroke="none"/>{emblem}"""


_SPEED_LIMIT = f"""{_POST}<circle cx="50" cy="46" r="37" fill="{RED}"/>
<circle cx="50" cy="46" r="27" fill="#fff" stroke="none"/>{number(50, 50, 46, 23)}"""

_END_OF_LIMIT = f"""{_POST}<circle cx="50" cy="46" r="37" fill="#fff"/>
<circle cx="50" cy="46" r="32" fill="none" stroke-width="1.2"/>{number(50, 50, 46, 25, "#8d96a8")}
{line("M24 64L68 20M28 68L72 24M32 72L76 28", INK, 3)}"""

_OUT_OF_GAS = f"""<circle cx="50" cy="50" r="38" fill="{RUBBER}"/><circle cx="50" cy="50" r="31" fill="#fff"/>
{line("M27 52a23 23 0 0 1 46 0", STEEL, 7)}{line("M27 52a23 23 0 0 1 4-13", RED, 7)}
{line("M50 25v8M66 32l-4 6M34 32l4 6", INK, 2)}
<path d="M51 48L20 58l32-2z" fill="{RED}" stroke-width="1.8"/><circle cx="51" cy="52" r="5" fill="{INK}"/>
<path d="M45 76V64h9v12zM54 68h4v6h3v-8l-3-3" fill="none" stroke="{RED}" stroke-width="2.2"/>
<path d="M82 68q-10 14-10 19a10 9 0 0 0 20 0q0-5-10-19z" fill="#fff"/>
{line("M78 82l8 8m0-8l-8 8", RED, 2.8)}"""

_GASOLINE = f"""{line("M62 52h5q5 0 5 6v14q0 7 6 7t6-7V42", INK, 4.5)}
<path d="M80 46V34l-7-9 4-3 11 13v11z" fill="{GOLD}"/>
<path d="M20 86V20q0-10 10-10h23q10 0 10 10v66z" fill="{GREEN}"/>
<rect x="27" y="19" width="29" height="21" rx="4" fill="#fff"/>
{line("M33 34a9 9 0 0 1 17 0M42 35l7-9", INK, 2)}
<path d="M41.5 48q-10 14-10 19a10 10 0 0 0 20 0q0-5-10-19z" fill="{GOLD}"/>
<rect x="14" y="84" width="55" height="9" rx="3" fill="{RUBBER}"/>"""

_FLAT_TIRE = f"""{line("M6 89h88")}
<path d="M17 56a32 32 0 0 1 64 0q0 12 6 20q7 12-8 12H19Q4 88 11 76q6-8 6-20z" fill="{RUBBER}"/>
{line("M20 80q6-4 11-1M78 80q-6-4-11-1M25 50a25 25 0 0 1 13-17", "#7d869c")}{_hub(49, 60, 17)}
<path d="M66 36l11-21 5 3-13 20z" fill="#fff"/>{line("M73 11l14 8", INK, 5)}
{line("M82 36l10-4M84 44l10 1M60 21l-1-11", BLUE, 3)}"""

_SPARE_TIRE = f"""<circle cx="50" cy="51" r="38" fill="{RUBBER}"/>{line(spokes(50, 51, 32, 37, 20))}
<circle cx="50" cy="51" r="27" fill="#fff" stroke="none"/><circle cx="50" cy="51" r="23" fill="{RUBBER}"/>
{_hub(50, 51, 20, GOLD)}{sparkle(84, 16, 11, GREEN)}{sparkle(14, 86, 7, GREEN)}"""

_WRECK = f"""<path d="M-36 8V-4q0-6 7-7l8-14q2-3 6-3H4q4 0 6 3l8 13 6-6 4 8 6-2-3 8 4 5-4 7z" fill="{BLUE}"/>
<path d="M-21-12l5-10h9v10zM-2-12v-10h6l6 10z" fill="#dff1ff" stroke-width="1.8"/>
<circle cx="-20" cy="9" r="8" fill="{RUBBER}"/><circle cx="-20" cy="9" r="2.5" fill="#fff" stroke="none"/>
<circle cx="16" cy="9" r="8" fill="{RUBBER}"/><circle cx="16" cy="9" r="2.5" fill="#fff" stroke="none"/>"""

_ACCIDENT = f"""{star(66, 42, 31, 16, 9, GOLD)}{line("M6 89h88")}
<path d="M73 89l5-42 13 2-4 40z" fill="#fff"/>
<path d="M77 56l13 2-1 9-13-2zM75 73l13 2-1 8-13-2z" fill="{RED}" stroke-width="1.6"/>
{placed(_WRECK, 43, 66, 1, 15)}{line("M14 26l7 7M28 16l4 10M7 40l8 3", INK, 2.6)}"""

_SCREWDRIVER = f"""<path d="M-3 8v-38l-2-6 2-10h6l2 10-2 6V8z" fill="{STEEL}"/>
<rect x="-8" y="6" width="16" height="40" rx="7" fill="{GOLD}"/>{line("M-2.5 16v20M2.5 16v20", INK, 1.5)}"""

_SPANNER = """<path d="M-6-46v14l6 4 6-4v-14a17 17 0 0 1 1 31v52a7 7 0 0 1-14 0v-52a17 17 0 0 1 1-31z"
fill="#e8edf4"/><circle cy="36" r="2.2" fill="none" stroke-width="1.8"/>"""

_REPAIRS = placed(_SCREWDRIVER, 50, 51, 1, 43) + placed(_SPANNER + line("M0-8v34", GREEN, 4), 51, 52, 1, -43)

_BEACON = f"""{line("M50 16v7M30 24l5 6M70 24l-5 6M22 42h7M78 42h-7", RED, 3.4)}
<path d="M35 62l2-21a13 12 0 0 1 26 0l2 21z" fill="#2f8cf0"/>{line("M43 54l1-12q0-4 4-6", "#fff", 3)}
<rect x="30" y="61" width="40" height="10" rx="3" fill="{RUBBER}"/>"""

_JERRYCAN = f"""<path d="M29 29l7-7 6 6-7 7z" fill="{STEEL}"/>
<path d="M31 38l14-15h20q5 0 5 5v41q0 5-5 5H36q-5 0-5-5z" fill="{RED}"/>
<rect x="48" y="28" width="16" height="6" rx="3" fill="#fff3cf" stroke-width="1.8"/>
<path d="M50.5 41q-9 12-9 17a9 9 0 0 0 18 0q0-5-9-17z" fill="{GOLD}" stroke-width="2"/>"""

_ARMOURED_TIRE = f"""{star(50, 48, 31, 21, 12, STEEL)}<circle cx="50" cy="48" r="23" fill="{RUBBER}"/>
<circle cx="50" cy="48" r="14" fill="{GREEN}" stroke="#fff"/>{line("M43 48l5 6 9-11", "#fff", 4)}"""

_STEERING_WHEEL = f"""<circle cx="50" cy="47" r="23" fill="none" stroke-width="10"/>
<circle cx="50" cy="47" r="23" fill="none" stroke="#c0702f" stroke-width="5.5"/>
<path d="M31 42q19-6 38 0v7q-13 1-15 17h-8q-2-16-15-17z" fill="{RUBBER}"/>
<g stroke-width="1.6">{star(50, 48, 12, 5.5, 5, GOLD)}</g>"""

SUBJECTS = {
    Card.RED_LIGHT: _traffic_light(24, "#f5392f", "M43 24h14"),
    Card.SPEED_LIMIT: _SPEED_LIMIT,
    Card.OUT_OF_GAS: _OUT_OF_GAS,
    Card.FLAT_TIRE: _FLAT_TIRE,
    Card.ACCIDENT: _ACCIDENT,
    Card.GREEN_LIGHT: _traffic_light(66, "#19b85f", "M50 74V59m-7 6l7-7 7 7"),
    Card.END_OF_LIMIT: _END_OF_LIMIT,
    Card.GASOLINE: _GASOLINE,
    Card.SPARE_TIRE: _SPARE_TIRE,
    Card.REPAIRS: _REPAIRS,
    Card.RIGHT_OF_WAY: _shield(_BEACON),
    Card.EXTRA_TANK: _shield(_JERRYCAN),
    Card.PUNCTURE_PROOF: _shield(_ARMOURED_TIRE),
    Card.DRIVING_ACE: _shield(_STEERING_WHEEL),
}
