"""Darkens or lightens the book's colour until it has enough contrast in each theme."""

from __future__ import annotations

import colorsys
import re

_DEFAULT = "#a3341f"
_HEX = re.compile("#([0-9a-f]{3}){1,2}", re.IGNORECASE)
# Relative luminances that keep a contrast above 4.5 with every background in site.css.
_BRIGHTEST_ON_LIGHT, _DARKEST_ON_DARK = 0.11, 0.38


def _luminance(channels: tuple[float, float, float]) -> float:
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    return sum(share * c for share, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


def shade(colour: str, dark: bool = False) -> str:
    digits = (colour if _HEX.fullmatch(colour) else _DEFAULT)[1:]
    written = bytes.fromhex(digits if len(digits) == 6 else "".join(d * 2 for d in digits))
    hue, light, saturation = colorsys.rgb_to_hls(*(channel / 255 for channel in written))
    while True:
        channels = colorsys.hls_to_rgb(hue, light, saturation)
        luminance = _luminance(channels)
        if luminance >= _DARKEST_ON_DARK if dark else luminance <= _BRIGHTEST_ON_LIGHT:
            return "#" + bytes(round(channel * 255) for channel in channels).hex()
        light += 0.01 if dark else -0.01


def accent(colour: str) -> str:
    return f"light-dark({shade(colour)}, {shade(colour, dark=True)})"


def theme(colour: str) -> str:
    return f":root {{\n  --accent: {accent(colour)};\n}}\n"


def favicon(colour: str) -> str:
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">'
        f'<path d="M16 1l13 7.5v15L16 31 3 23.5v-15z" fill="{shade(colour)}"/>'
        '<path d="M16 8l8 13.5H8z" fill="#fff"/></svg>\n'
    )
