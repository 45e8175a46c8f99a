"""The card that offers, at a good moment, to save the player or to turn notifications on."""

from typing import Literal

import flet as ft


@ft.component
def OfferCard(moment: Literal["home", "result", "waiting"]) -> ft.Control:
    """With nothing to offer it is invisible, and takes no gap in its column."""
    return ft.Container(visible=False)
