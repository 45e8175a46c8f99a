import pytest

from virage_client.ui.theme import ASPHALT, CHALK, DARK, KERB, LIGHT, SIGNAL

READABLE = 4.5
"""WCAG 2's level AA for small text."""


def luminance(colour):
    channels = [int(colour[at : at + 2], 16) / 255 for at in (1, 3, 5)]
    linear = [value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4 for value in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one, other):
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("palette", [LIGHT, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("ground", ["page", "panel", "well"])
@pytest.mark.parametrize("ink", ["ink", "muted", "good", "bad", "info"])
def test_every_ink_is_readable_on_every_ground(palette, ground, ink):
    assert contrast(getattr(palette, ink), getattr(palette, ground)) >= READABLE


@pytest.mark.parametrize(
    ("ink", "ground"),
    [
        (CHALK, ASPHALT),
        (ASPHALT, SIGNAL),
        (CHALK, KERB),
        (LIGHT.on_primary, LIGHT.primary),
        (DARK.on_primary, DARK.primary),
    ],
)
def test_lettering_is_readable_on_paint(ink, ground):
    assert contrast(ink, ground) >= READABLE
