"""`Look`: the player's language, colours and motion setting. It is all that widgets and boards know of the app."""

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
        """The value for a control's `animate_*`, which is None under reduced motion."""
        return None if self.reduced_motion else ft.Animation(milliseconds, ft.AnimationCurve(curve))


LookContext = ft.create_context(Look(Texts("en")))


def use_look() -> Look:
    """The current `Look`. A memoised component isn't redrawn when it changes, so pass that one the look instead."""
    return ft.use_context(LookContext)
