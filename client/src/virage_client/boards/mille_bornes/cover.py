"""The game's picture on the home screen."""

from virage_client.boards.mille_bornes_common.art.svg import INK, RED, inked, line, number, placed, svg
from virage_client.boards.mille_bornes_common.art.vehicles import Vehicle, token
from virage_client.boards.protocol import Cover

_ROAD = "M-20 142C70 150 120 120 190 112S300 110 380 84"
_LAND = """<rect width="360" height="150" fill="#bfe6f7"/><circle cx="196" cy="44" r="24" fill="#ffd966"/>
<path d="M40 40a8 8 0 0 1 4-14a13 13 0 0 1 24-2a8 8 0 0 1 5 16zM118 30a6 6 0 0 1 3-10a9 9 0 0 1 17-1
a6 6 0 0 1 3 11z" fill="#fff"/>
<path d="M-10 96l56-48 34 26 40-30 60 44 60-30 50 20 70-34v106H-10z" fill="#93b7e0"/>
<path d="M0 92q70-26 150-4t210-22v84H0z" fill="#7cc576"/>
<path d="M160 150q100-40 200-30v30z" fill="#5fb163"/>"""
_MILESTONE = inked(f"""<path d="M0 84V36a36 36 0 0 1 72 0v48z" fill="#fff"/>
<path d="M0 38v-2a36 36 0 0 1 72 0v2z" fill="{RED}"/>
<rect x="-6" y="82" width="84" height="9" rx="3" fill="#dfe4ec"/>""")
_RACERS = (
    (Vehicle.TRACTOR, 22, 100, 0),
    (Vehicle.SCOOTER, 78, 92, -10),
    (Vehicle.VAN, 134, 80, -12),
    (Vehicle.ROADSTER, 194, 68, -6),
)

COVER = Cover(
    svg(
        360,
        150,
        _LAND
        + line(_ROAD, "#fff", 40)
        + line(_ROAD, "#4a5266", 34)
        + f'<path d="{_ROAD}" fill="none" stroke="#fff" stroke-width="2.4" stroke-dasharray="12 14"/>'
        + "".join(placed(token(vehicle), x, y, 0.46, turn) for vehicle, x, y, turn in _RACERS)
        + placed(
            _MILESTONE + line("M12 28q4-13 17-17", "#fff", 4) + number(1000, 34.5, 60, 16, INK), 266, 46
        ),
    ),
    quick_seats=3,
)
