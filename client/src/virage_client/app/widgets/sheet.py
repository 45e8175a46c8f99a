"""Modal sheets: at the bottom of a phone's screen, and centred on a wider one."""

import flet as ft

from virage_client.app.context import use_app
from virage_client.ui.hooks import use_accepts_taps, use_back
from virage_client.ui.theme import BAR_HEIGHT, GAP, MARGIN, SCRIM
from virage_client.ui.widgets.buttons import Action, Button, IconButton
from virage_client.ui.widgets.frame import scrolling
from virage_client.ui.widgets.layout import column, equal_row, grow, row
from virage_client.ui.widgets.text import heading, text

WIDEST = 480


def sheet_width(screen_width: float) -> float:
    return WIDEST if screen_width > WIDEST + 2 * MARGIN else screen_width


def _catching_taps(content: ft.Control, on_tap: Action | None) -> ft.Control:
    return ft.GestureDetector(
        content=content, on_tap=lambda: on_tap and on_tap(), exclude_from_semantics=True
    )


@ft.component
def Sheet(
    title: str,
    on_close: Action | None,
    *controls: ft.Control | None,
    footer: ft.Control | None = None,
    tall: bool = False,
    corner: ft.Control | None = None,
    on_stray_tap: Action | None = None,
    takes_back: bool = True,
) -> ft.Control:
    """A modal panel as high as its controls. A `tall` one fills the height, and scrolls them under its title.

    The close button, a tap outside and Back all call `on_close`. Without it, `corner` replaces the close
    button. If `on_stray_tap` is given, it gets every tap that hits no enabled control, and a tap outside no
    longer closes the sheet.
    """
    app = use_app()
    use_back(on_close if takes_back else None)
    width = sheet_width(app.width)
    floats = width < app.width
    close = IconButton("close", app.t("close"), on_close) if on_close else corner
    top = ft.Container(row(grow(heading(title, 20)), close), height=58, padding=ft.Padding(MARGIN, 6, 6, 0))
    body = ft.Container(column(*controls, gap=12), padding=ft.Padding(MARGIN, 4, MARGIN, MARGIN + 4))
    foot = (
        ft.Container(footer, padding=ft.Padding(MARGIN, GAP if tall else 0, MARGIN, MARGIN))
        if footer
        else None
    )
    panel = ft.Container(
        column(top, scrolling(body) if tall else body, foot, gap=0),
        width=width,
        height=app.height - (2 * GAP if floats else BAR_HEIGHT + GAP) if tall else None,
        bgcolor=app.palette.page,
        shadow=ft.BoxShadow(spread_radius=1, color=app.palette.line),
        border_radius=22 if floats else ft.BorderRadius(22, 22, 0, 0),
    )
    # Flet stretches whatever scrolls. So on a short screen this column scrolls, and not the panel itself.
    room = ft.Column(
        [_catching_taps(panel, on_stray_tap)],
        scroll=ft.ScrollMode.HIDDEN,
        alignment=ft.MainAxisAlignment.CENTER if floats else ft.MainAxisAlignment.END,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
    )
    scrim = ft.Container(room, width=app.width, height=app.height, bgcolor=SCRIM)
    return _catching_taps(scrim, on_stray_tap or on_close)


@ft.component
def Confirm(title: str, consequence: str, verb: str, on_confirm: Action, on_close: Action) -> ft.Control:
    """A yes-or-no question. Yes is disabled for a moment, so that a double tap can't both open and confirm it."""
    t, accepts_taps = use_app().t, use_accepts_taps()
    return Sheet(
        title,
        on_close,
        text(consequence),
        equal_row(
            Button(t("cancel"), on_close), Button(verb, on_confirm if accepts_taps else None, "primary")
        ),
    )
