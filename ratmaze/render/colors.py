"""Arithmetic on colours. A colour here is three bytes: red, green and blue."""

from collections.abc import Sequence


def from_hex(color: str) -> bytes:
    """Read ``#rrggbb`` or ``#rgb``."""
    digits = color.removeprefix("#")
    if len(digits) == 3:
        digits = "".join(2 * digit for digit in digits)
    return bytes.fromhex(digits)


def to_hex(color: bytes) -> str:
    return f"#{color.hex()}"


def blend(first: bytes, second: bytes, fraction: float) -> bytes:
    """The colour that lies `fraction` of the way from `first` to `second`."""
    return bytes(round(a + (b - a) * fraction) for a, b in zip(first, second, strict=True))


def gradient(stops: Sequence[bytes], count: int) -> list[bytes]:
    """`count` colours that run evenly through `stops`, from the first to the last."""
    colors = []
    for index in range(count):
        position = index * (len(stops) - 1) / (count - 1)
        stop = min(int(position), len(stops) - 2)
        colors.append(blend(stops[stop], stops[stop + 1], position - stop))
    return colors


def contrasting_text_color(background: bytes) -> str:
    """Black or white, whichever has the higher contrast with `background`."""
    red, green, blue = ((channel / 255) ** 2.2 for channel in background)
    luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue  # of sRGB
    # At this luminance, black and white have the same contrast ratio.
    return "#000000" if luminance > 0.18 else "#ffffff"
