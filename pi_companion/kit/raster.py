"""Turning a drawing into pixels."""

import threading
from collections.abc import Callable

import numpy as np
import pypdfium2

from pi_companion.kit.pen import Figure, Pen
from pi_companion.vision.sightings import Image

# PDFium must never be entered by two threads at once, even for different documents.
_ONE_AT_A_TIME = threading.Lock()


def rasterise(draw: Callable[[Pen], None], width: float, height: float, pixels: int) -> Image:
    """A BGRA picture, `pixels` wide and clear where nothing is drawn, of a page of that size."""
    with _ONE_AT_A_TIME:
        pen = Pen(width, height)
        with pen.page():
            draw(pen)
        document = pypdfium2.PdfDocument(pen.pdf())
        try:
            page = document[0]
            # PDFium rounds the size up, so aim a hair under.
            bitmap = page.render(scale=(pixels - 0.01) / page.get_width(), fill_color=(255, 255, 255, 0))
            return np.array(bitmap.to_numpy(), dtype=np.uint8)
        finally:
            document.close()


def picture_of(figure: Figure, pixels: int, size: float = 100) -> Image:
    """A BGRA square, of which the figure fills `size` in a hundred."""
    return rasterise(lambda pen: pen.put(figure, 50, 50, size), 100, 100, pixels)
