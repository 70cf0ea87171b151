"""Small sums on colours."""

Rgb = tuple[float, float, float]

WHITE = (1.0, 1.0, 1.0)


def from_hex(color: int) -> Rgb:
    """The channels of 0xRRGGBB, each from 0 to 1."""
    return (color >> 16 & 255) / 255, (color >> 8 & 255) / 255, (color & 255) / 255


def mix(first: Rgb, second: Rgb, amount: float) -> Rgb:
    """`first` at amount 0, and `second` at 1."""
    red, green, blue = (a + (b - a) * amount for a, b in zip(first, second, strict=True))
    return red, green, blue


def greyed(color: Rgb, shade: float, amount: float) -> Rgb:
    """Mixed with a grey that is `shade` times as bright as the colour."""
    grey = shade * (0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2])
    return mix(color, (grey, grey, grey), amount)


def tinted(color: Rgb, tint: Rgb) -> Rgb:
    """The product of two colours."""
    return color[0] * tint[0], color[1] * tint[1], color[2] * tint[2]
