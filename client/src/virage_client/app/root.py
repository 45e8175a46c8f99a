"""The root component: it draws the current route's screen in the player's theme."""

import flet as ft

from virage_client.app.context import App, AppContext
from virage_client.app.members_gate import current_destination
from virage_client.app.widgets.toast import Toast
from virage_client.ui.hooks import use_changes
from virage_client.ui.look import LookContext
from virage_client.ui.theme import DARK, LIGHT, Palette


def screen_insets(page: ft.Page) -> ft.Padding:
    """The padding that notches, system bars and the keyboard take from the screen."""
    insets = page.media.padding
    return ft.Padding(
        insets.left, insets.top, insets.right, max(insets.bottom, page.media.view_insets.bottom)
    )


def _material_theme(palette: Palette) -> ft.Theme:
    """The theme for what Flutter colours itself: plain text, the caret and scroll bars."""
    scheme = ft.ColorScheme(primary=palette.info, surface=palette.page, on_surface=palette.ink)
    return ft.Theme(color_scheme=scheme, text_theme=ft.TextTheme(body_medium=ft.TextStyle(color=palette.ink)))


def _theme_mode(palette: Palette) -> ft.ThemeMode:
    return ft.ThemeMode.DARK if palette.dark else ft.ThemeMode.LIGHT


def set_themes(page: ft.Page, palette: Palette) -> None:
    """Plain text takes its colour from the page's theme alone. A container's theme doesn't reach it."""
    page.theme, page.dark_theme = _material_theme(LIGHT), _material_theme(DARK)
    page.theme_mode, page.theme_animation_style = _theme_mode(palette), ft.AnimationStyle.no_animation()


def _switch_theme(page: ft.Page, palette: Palette) -> None:
    if page.theme_mode is not _theme_mode(palette):
        page.theme_mode = _theme_mode(palette)
        page.update()


@ft.component
def Root(app: App, page: ft.Page) -> ft.Control:
    use_changes(app.changed)
    look = app.look
    ft.use_effect(lambda: app.device.host.set_language(look.t.language), [look.t.language])
    ft.use_effect(app.catch_up.renew_notifications, [look.t.language])
    ft.use_effect(lambda: _switch_theme(page, look.palette), [look.palette])
    destination = current_destination(app)

    def draw() -> ft.Control:
        # The key gives each destination a fresh state, even where two share a component.
        screen = ft.Container(destination.draw(), key=repr(destination), bgcolor=look.palette.page)
        return ft.Container(
            ft.Stack([screen, Toast()], width=app.width, height=app.height), padding=screen_insets(page)
        )

    return AppContext(app, lambda: LookContext(look, draw))
