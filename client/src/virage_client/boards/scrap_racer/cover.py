"""The game's picture on the home screen."""

from virage_client.boards.protocol import Cover
from virage_client.boards.scrap_racer.art.pieces import die
from virage_client.boards.scrap_racer.art.racers import kart
from virage_client.boards.scrap_racer.art.scenery import CACTUS, HEAP, TYRES
from virage_client.boards.scrap_racer.art.svg import PAPER, RED, band, box, circle, document, path, place

_LANDSCAPE = (
    box(0, 0, 360, 150, "#ffc670", outline=0)
    + circle(250, 52, 44, "#ffe6a3", 0)
    + path("M0 70L24 44H62L80 66H150L166 52H196L214 70H286L304 38H344L360 56V110H0Z", "#e8975a", 0)
    + box(0, 76, 360, 30, "#dfb877", outline=0)
    + place(HEAP, 30, 62, 56)
    + place(CACTUS, 338, 62, 48)
    + place(TYRES, 208, 72, 30)
    + box(0, 94, 360, 56, "#4a4e58", outline=0)
    + band("M0 94H360", PAPER, 6)
    + band("".join(f"M{x} 94h16" for x in range(0, 360, 32)), RED, 6)
)
_RACE = (
    place(kart("brawler"), 44, 82, 46)
    + place(kart("collector"), 136, 82, 54)
    + "".join(circle(x, y, r, PAPER, 0) for x, y, r in ((220, 133, 8), (208, 137, 5), (199, 139, 3)))
    + place(kart("sprinter"), 252, 83, 60, -3)
    + place(die(5), 112, 28, 32, -16)
    + place(die(3), 200, 25, 28, 14)
)

COVER = Cover(document(_LANDSCAPE + _RACE, 360, 150), quick_seats=4)
