"""Where a tip goes: over the infield if it can, and never over what it speaks of."""

from collections.abc import Sequence

from virage_client.boards.mille_bornes.centre import CAPTION, piles_in
from virage_client.boards.mille_bornes.circuit_geometry import loop_in, pawn_spots
from virage_client.boards.mille_bornes.layout import GAP, Box, Layout
from virage_client.boards.mille_bornes.overlays import call_box, on_show
from virage_client.boards.protocol import Tip
from virage_client.boards.rect import Rect
from virage_client.boards.tip_placement import Sight, clearest
from virage_engine.mille_bornes.view import View

_VITAL, _WANTED = 1000, 1


def tip_spot(layout: Layout, view: View, tips: Sequence[Tip]) -> Rect:
    """One place that suits whichever of `tips` is shown."""
    circuit, topics = layout.circuit, {tip.id for tip in tips}
    loop = loop_in(circuit.width, circuit.height)
    shoe, _, memo = (box._replace(height=box.height + CAPTION).inside(circuit) for box in piles_in(circuit))
    own = [box for box in (layout.bar, layout.hand) if box]
    vital: list[Box] = []
    if view.pending_attack:
        vital += [on_show(layout, above_call=True), call_box(circuit)]
    vital += [shoe] * ("shoe" in topics) + [memo] * ("stopped" in topics)
    rivals = _WANTED * (5 if "attack" in topics else 1)
    sights = [
        # The hand and the bar are large, so that even a strip of them must cost dear.
        *(Sight(box, _VITAL * 10) for box in own),
        *(Sight(box, _VITAL) for box in vital),
        *(
            Sight(Rect.around(circuit.x + spot.x, circuit.y + spot.y, loop.pawn), _VITAL)
            for spot in pawn_spots(loop, [player.distance for player in view.players])
        ),
        *(Sight(box, _VITAL if seat == view.seat else rivals) for seat, box in enumerate(layout.seats)),
    ]
    inset = loop.verge + 2
    infield = Rect(
        circuit.x + inset, circuit.y + inset, circuit.width - 2 * inset, circuit.height - 2 * inset
    )
    columns = [
        Rect(box.x + GAP, 2, box.width - 2 * GAP, layout.height - 2) for box in (circuit, layout.seats[0])
    ]
    rooms = (infield, *columns, infield._replace(y=2, height=layout.height - 2))
    return clearest(tuple(tip.text for tip in tips), rooms, tuple(sights))
