"""The entry point, in a browser and in a native build alike."""

from importlib import import_module

from virage_client.flet_patches import tune_flet

_FIRST_SCREENS = ("virage_client.features.home.home_screen", "virage_client.features.account.welcome")
_FIRST_CONTROLS = (
    "Column",
    "Container",
    "Image",
    "MergeSemantics",
    "Row",
    "Semantics",
    "Stack",
    "Text",
    "Theme",
)


def start() -> None:
    tune_flet()

    import flet as ft

    from virage_client.app.root import main

    # Python is ready before Flutter is, so these cost nothing now, and would hold up the first screen later.
    for screen in _FIRST_SCREENS:
        import_module(screen)
    for control in _FIRST_CONTROLS:
        getattr(ft, control)
    ft.run(main)
