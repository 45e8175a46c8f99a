"""Connects the Flet page to an `App`: its size, its address and its Back button."""

import flet as ft

from virage_client.app.browser_history import BrowserHistory, without_sheets
from virage_client.app.context import App
from virage_client.app.navigation import HOME
from virage_client.app.root import Root, screen_insets, set_themes
from virage_client.device import open_device
from virage_client.ui.theme import ASPHALT


async def main(page: ft.Page) -> None:
    device = await open_device(page)
    route = page.route or HOME
    history = BrowserHistory(route, page.navigate, device.host.replace_address, device.host.rewind)

    def on_route_change(event: ft.RouteChangeEvent) -> None:
        # Flet stops redrawing for good once a screen has raised. Leaving that screen starts it again.
        page.session.start_updates_scheduler()  # type: ignore[no-untyped-call]
        if history.arrived(event.route):
            app.navigation.follow_browser(device.server.take_members_code(event.route))

    async def on_system_back() -> None:
        await page.views[0].confirm_pop(not app.navigation.handle_system_back())

    def measure() -> None:
        insets = screen_insets(page)
        app.width = (page.width or app.width) - insets.left - insets.right
        app.height = (page.height or app.height) - insets.top - insets.bottom
        app.device_is_dark = page.platform_brightness is ft.Brightness.DARK
        app.changed.send()

    # A native app's link comes whole. In a browser, the page hands the members' code over.
    first_route, _ = without_sheets(device.server.take_members_code(route))
    app = App(device, first_route, (lambda route: None) if device.native else history.show)
    page.data = app.navigation.sheets  # For `use_back`.
    measure()
    page.title, page.padding, page.bgcolor = "Virage", 0, ASPHALT
    set_themes(page, app.palette)
    page.on_route_change = on_route_change
    page.on_resize = page.on_media_change = page.on_platform_brightness_change = measure
    if not page.web:
        page.views[0].can_pop, page.views[0].on_confirm_pop = False, on_system_back
    page.render(Root, app, page)
    device.ready()
