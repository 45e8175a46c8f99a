"""The entry point, both in a browser and in a native build."""

from importlib import import_module

from virage_client.flet_patches import patch_flet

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
    patch_flet()

    import flet as ft

    from virage_client.app.main import main

    # Python starts before Flutter does. Importing these while it waits makes the first screen come sooner.
    for screen in _FIRST_SCREENS:
        import_module(screen)
    for control in _FIRST_CONTROLS:
        getattr(ft, control)
    ft.run(main)
