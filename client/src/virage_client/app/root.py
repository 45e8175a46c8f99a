"""The root component: it connects the Flet page to an `App`, and draws the current route's screen."""

import flet as ft

from virage_client.app.browser_history import BrowserHistory, without_sheets
from virage_client.app.context import App, AppContext
from virage_client.app.navigation import HOME
from virage_client.app.router import resolve
from virage_client.app.widgets.toast import Toast
from virage_client.device import open_device
from virage_client.ui.hooks import use_changes
from virage_client.ui.look import LookContext
from virage_client.ui.theme import ASPHALT, DARK, LIGHT, Palette


async def main(page: ft.Page) -> None:
    device = await open_device(page)
    route = page.route or HOME
    history = BrowserHistory(route, page.navigate, device.host.rewind)

    def on_route_change(event: ft.RouteChangeEvent) -> None:
        # Flet stops redrawing for good once a screen has raised. Leaving that screen starts it again.
        page.session.start_updates_scheduler()  # type: ignore[no-untyped-call]
        if history.arrived(event.route):
            app.follow_browser(event.route)

    async def on_system_back() -> None:
        await page.views[0].confirm_pop(not app.handle_system_back())

    def measure() -> None:
        insets = _insets(page)
        app.width = (page.width or app.width) - insets.left - insets.right
        app.height = (page.height or app.height) - insets.top - insets.bottom
        app.device_is_dark = page.platform_brightness is ft.Brightness.DARK
        app.changed.send()

    app = App(device, without_sheets(route)[0], (lambda route: None) if device.native else history.show)
    page.data = app.sheets  # For `use_back`.
    measure()
    page.title, page.padding, page.bgcolor = "Virage", 0, ASPHALT
    page.on_route_change = on_route_change
    page.on_resize = page.on_media_change = page.on_platform_brightness_change = measure
    if not page.web:
        page.views[0].can_pop, page.views[0].on_confirm_pop = False, on_system_back
    page.render(Root, app, page)
    device.ready()


def _insets(page: ft.Page) -> ft.Padding:
    """The padding that notches, system bars and the keyboard take from the screen."""
    insets = page.media.padding
    return ft.Padding(
        insets.left, insets.top, insets.right, max(insets.bottom, page.media.view_insets.bottom)
    )


def _material_theme(palette: Palette) -> ft.Theme:
    """The theme for what Flutter colours itself: plain text, the caret and scroll bars."""
    scheme = ft.ColorScheme(primary=palette.info, surface=palette.page, on_surface=palette.ink)
    return ft.Theme(color_scheme=scheme, text_theme=ft.TextTheme(body_medium=ft.TextStyle(color=palette.ink)))


@ft.component
def Root(app: App, page: ft.Page) -> ft.Control:
    use_changes(app.changed)
    look = app.look
    destination = resolve(app.navigation.current, named=app.name is not None)

    def draw() -> ft.Control:
        # The key gives each destination a fresh state, even where two share a component.
        screen = ft.Container(destination.draw(), key=repr(destination), bgcolor=look.palette.page)
        return ft.Container(
            ft.Stack([screen, Toast()], width=app.width, height=app.height),
            padding=_insets(page),
            theme=_material_theme(LIGHT),
            dark_theme=_material_theme(DARK),
            theme_mode=ft.ThemeMode.DARK if look.palette.dark else ft.ThemeMode.LIGHT,
        )

    return AppContext(app, lambda: LookContext(look, draw))
