"""Shades of the maintainer's colours that can be read, whichever they choose."""

import colorsys

# The backgrounds with the least contrast in styles/theme.css.
DARKEST_LIGHT_GROUND = "#e9e6df"
LIGHTEST_DARK_GROUND = "#2b303a"
TEXT_CONTRAST = 5.5  # WCAG asks for 4.5; the margin covers tinted backgrounds.


def colour_variables(colour: str, accent: str) -> str:
    on_colour = max("#ffffff", "#000000", key=lambda text: contrast(text, colour))
    return (
        f":root{{--colour:{colour};--on-colour:{on_colour};"
        f"--link:{_for_both_themes(colour)};--accent:{_for_both_themes(accent)}}}"
    )


def contrast(one: str, other: str) -> float:
    """WCAG 2's ratio."""
    darker, lighter = sorted(map(_luminance, (one, other)))
    return (lighter + 0.05) / (darker + 0.05)


def readable(colour: str, ground: str) -> str:
    """The colour's hue, as near to middle lightness as can be read on the ground, so that links stand out."""
    hue, _, saturation = colorsys.rgb_to_hls(*_channels(colour))
    lightness, step = 0.5, -0.01 if _luminance(ground) > 0.5 else 0.01
    colour = ground
    while contrast(colour, ground) < TEXT_CONTRAST:
        lightness = min(max(lightness + step, 0), 1)
        colour = "#" + bytes(round(255 * c) for c in colorsys.hls_to_rgb(hue, lightness, saturation)).hex()
    return colour


def _for_both_themes(colour: str) -> str:
    return f"light-dark({readable(colour, DARKEST_LIGHT_GROUND)},{readable(colour, LIGHTEST_DARK_GROUND)})"


def _channels(colour: str) -> list[float]:
    return [channel / 255 for channel in bytes.fromhex(colour[1:])]


def _luminance(colour: str) -> float:
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _channels(colour)
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
