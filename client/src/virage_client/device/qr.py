"""QR codes."""

import segno

_QUIET_ZONE = 4


def qr_svg(text: str) -> str:
    """A QR code for `ft.Image(src=...)`, black on white in any theme, as cameras expect."""
    code = segno.make_qr(text, error="m")
    rows = list(code.matrix_iter(border=_QUIET_ZONE))
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    size = len(rows)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {size} {size}">'
        f'<rect width="{size}" height="{size}" fill="#fff"/><path d="{squares}" fill="#000"/></svg>'
    )
