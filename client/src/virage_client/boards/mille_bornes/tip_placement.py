"""Places a tip: over the infield if possible, and never over what it talks about."""

from collections.abc import Sequence

from virage_client.boards.mille_bornes.centre import CAPTION, piles_in
from virage_client.boards.mille_bornes.circuit_geometry import fit_circuit, pawn_spots
from virage_client.boards.mille_bornes.layout import GAP, Box, Layout
from virage_client.boards.mille_bornes.overlays import call_box, shown_card_box
from virage_client.boards.protocol import Tip
from virage_client.boards.rect import Rect
from virage_client.boards.tip_placement import Obstacle, best_tip_position
from virage_engine.mille_bornes.view import View

_VITAL, _WANTED = 1000, 1


def tip_spot(layout: Layout, view: View, tips: Sequence[Tip]) -> Rect:
    """One position that suits whichever of `tips` is shown."""
    circuit, topics = layout.circuit, {tip.id for tip in tips}
    geometry = fit_circuit(circuit.width, circuit.height)
    shoe, _, memo = (box._replace(height=box.height + CAPTION).inside(circuit) for box in piles_in(circuit))
    own = [box for box in (layout.bar, layout.hand) if box]
    vital: list[Box] = []
    if view.pending_attack:
        vital += [shown_card_box(layout, above_call=True), call_box(circuit)]
    vital += [shoe] * ("shoe" in topics) + [memo] * ("stopped" in topics)
    rivals = _WANTED * (5 if "attack" in topics else 1)
    obstacles = [
        # The hand and the bar are large, so they weigh more, to make covering even a strip of them costly.
        *(Obstacle(box, _VITAL * 10) for box in own),
        *(Obstacle(box, _VITAL) for box in vital),
        *(
            Obstacle(Rect.around(circuit.x + spot.x, circuit.y + spot.y, geometry.pawn), _VITAL)
            for spot in pawn_spots(geometry, [player.distance for player in view.players])
        ),
        *(Obstacle(box, _VITAL if seat == view.seat else rivals) for seat, box in enumerate(layout.seats)),
    ]
    inset = geometry.verge + 2
    infield = Rect(
        circuit.x + inset, circuit.y + inset, circuit.width - 2 * inset, circuit.height - 2 * inset
    )
    columns = [
        Rect(box.x + GAP, 2, box.width - 2 * GAP, layout.height - 2) for box in (circuit, layout.seats[0])
    ]
    areas = (infield, *columns, infield._replace(y=2, height=layout.height - 2))
    return best_tip_position(tuple(tip.text for tip in tips), areas, tuple(obstacles))
