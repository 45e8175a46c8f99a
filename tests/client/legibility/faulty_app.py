"""An app that draws one text with each fault, and some with none. It runs in the browser, in place of ours."""

import flet as ft

from virage_client.device import open_device


def words(value, colour="#000000", size=14, **more):
    return ft.Text(value, color=colour, size=size, **more)


def under(text, **cover):
    return ft.Stack([text, ft.Container(top=0, height=24, **cover)], width=300, height=24)


async def main(page):
    device = await open_device(page)
    page.bgcolor, page.spacing = "#FFFFFF", 4
    shadow = ft.BoxShadow(blur_radius=12, color="#80000000")
    page.add(
        words("Plain"),
        words("Dark enough", "#707070"),
        words("Too pale", "#808080"),
        words("Pale but large", "#808080", 24),
        words("Unseen", "#FFFFFF"),
        words("Tiny", size=5),
        words("A sentence that loses its end", width=100, max_lines=1, overflow=ft.TextOverflow.ELLIPSIS),
        words("Wilhelmina Vandenbroucke", width=100, max_lines=1, overflow=ft.TextOverflow.ELLIPSIS),
        words("Marie-Charlotte…", width=30, max_lines=1, overflow=ft.TextOverflow.ELLIPSIS),
        words("Ravitaillement", width=50),
        words("A box: \U00013000"),
        ft.Container(words("Two lines\nin room for one"), height=26, clip_behavior=ft.ClipBehavior.HARD_EDGE),
        ft.Row([ft.Container(width=300), words("Over the edge")]),
        ft.Row([ft.Container(width=400), words("Beyond the edge")]),
        under(words("A pawn hides one letter of this"), left=60, width=10, bgcolor="#CC0000"),
        under(words("Under a tip"), left=0, width=300, bgcolor="#1B4C92", shadow=shadow),
        under(words("Behind a sheet"), left=0, width=300, bgcolor="#B0000000"),
        ft.Column(
            [ft.Container(height=200), words("Far down"), words("Far down and pale", "#CCCCCC")],
            height=80,
            width=300,
            scroll=ft.ScrollMode.AUTO,
        ),
    )
    device.ready()


ft.run(main)
