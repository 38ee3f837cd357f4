"""How dark each pixel is, from 0 at the floor's grey to 255 at the walls'."""

from PIL import Image, ImageChops

from ratmaze._formats.picture.pixels import between, extrema, grown

MIN_CONTRAST = 40  # between the greys of a wall and a floor

FAINT = 32  # less darkness than this is the noise of the floor
SOFT_EDGE = 48  # the least darkness that still counts, beside a wall
NOISY = 77  # blur and compression can make a few pixels of floor this dark
DARK = 90  # from here on, a pixel is part of a wall or of its blurred edge
SOLID = 166  # the middle of a broad wall is at least this dark

FRINGE = 2  # the pixels over which smoothing and compression spread an edge


def has_contrast(grey: Image.Image) -> bool:
    darkest, lightest = extrema(grey)
    return lightest - darkest >= MIN_CONTRAST


def floor_tone(grey: Image.Image) -> int:
    """The commonest of the lightest greys."""
    darkest, lightest = extrema(grey)
    return max(range(lightest - (lightest - darkest) // 8, 256), key=grey.histogram().__getitem__)


def darkness(grey: Image.Image) -> Image.Image:
    darkest, floor = extrema(grey)[0], floor_tone(grey)
    if not has_contrast(grey):
        return between(grey, 0, 128)
    scale = 255 / (floor - darkest)
    return grey.point([min(max(round((floor - tone) * scale), 0), 255) for tone in range(256)])


def dark_pixels(dark: Image.Image) -> Image.Image:
    """A mask of the pixels that are part of a wall."""
    return between(dark, DARK)


def dark_pixels_with_edges(dark: Image.Image) -> Image.Image:
    """The dark pixels with their blurred edges. Without those, a thin line would have holes."""
    return ImageChops.darker(between(dark, SOFT_EDGE), grown(between(dark, NOISY), 2 * FRINGE))
