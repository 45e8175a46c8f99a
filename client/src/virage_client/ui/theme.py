"""The app's colours and sizes."""

from dataclasses import dataclass

TOUCH_SIZE = 44
"""The smallest width and height of anything that can be tapped."""
GAP = 8
MARGIN = 16
RADIUS = 14
BAR_HEIGHT = 56
"""The height of the bar at the top of every screen."""
COLUMN_WIDTH = 560
"""The maximum width of a column of text and forms."""

SMALL = 13
BODY = 15
LARGE = 18
TITLE = 24

# The same in both themes: dark blue-grey, off-white, red, yellow, and the shade behind a sheet.
ASPHALT = "#232A3B"
CHALK = "#FFFAF0"
KERB = "#D22F27"
SIGNAL = "#FFC62E"
SCRIM = "#B0090B12"

MEDALS = {1: SIGNAL, 2: "#C9D0DC", 3: "#E0A46B"}
"""By place."""

SIDE_COLOURS = ("#D22F27", "#2F74D0", "#2E9E5B", "#E8A317", "#8E5BD0", "#1FA6A6", "#D9589B", "#8A6A4B")
"""They tell the sides apart in a game that has no pieces."""


@dataclass(frozen=True, slots=True)
class Palette:
    """A theme's colours. Each is `#RRGGBB`, so that it works in an SVG too."""

    dark: bool
    page: str
    panel: str
    well: str
    """The background of a recessed area, such as a field or an empty place."""
    line: str
    ink: str
    muted: str
    primary: str
    primary_edge: str
    on_primary: str
    good: str
    bad: str
    info: str


LIGHT = Palette(
    dark=False,
    page="#F6EEDD",
    panel="#FFFCF5",
    well="#EBE0C8",
    line="#D3C4A4",
    ink="#1D2333",
    muted="#585D6B",
    primary="#CE2B24",
    primary_edge="#8E1A15",
    on_primary="#FFFFFF",
    good="#176B3C",
    bad="#B3221C",
    info="#1B58A8",
)
DARK = Palette(
    dark=True,
    page="#131824",
    panel="#212939",
    well="#0C1019",
    line="#3B465E",
    ink="#F6F0E2",
    muted="#A9B1C3",
    primary="#D3352C",
    primary_edge="#861D18",
    on_primary="#FFFFFF",
    good="#62D493",
    bad="#FF8C82",
    info="#85B8FF",
)


def with_opacity(colour: str, opacity: float) -> str:
    """The colour as `#AARRGGBB`, which Flutter's controls read but an SVG doesn't."""
    return f"#{round(opacity * 255):02X}{colour[1:]}"
