"""How things are to be drawn for this player. Widgets and boards need nothing else of the app."""

from dataclasses import dataclass

import flet as ft

from virage_client.i18n.texts import Texts
from virage_client.ui.theme import LIGHT, Palette


@dataclass(frozen=True, slots=True)
class Look:
    t: Texts
    palette: Palette = LIGHT
    reduced_motion: bool = False

    def motion(self, milliseconds: int, curve: str = "easeOutCubic") -> ft.Animation | None:
        """For a control's `animate_*`: None when the player wants things still."""
        return None if self.reduced_motion else ft.Animation(milliseconds, ft.AnimationCurve(curve))


LookContext = ft.create_context(Look(Texts("en")))


def use_look() -> Look:
    """A hook. A memoised component isn't redrawn when the look changes, so hand it the look instead."""
    return ft.use_context(LookContext)
