"""The four primitives that every mark resolves to, and that both renderers draw. Sizes are in pixels."""

from dataclasses import dataclass

import numpy as np

from ..numerics.checks import Floats
from .axes import View
from .controls import Json
from .palette import PALETTE


@dataclass(frozen=True)
class Style:
    role: str = "ink"
    width: float = 1.5  # of the line; 0 for none
    fill: float = 0  # opacity of the inside
    dash: bool = False
    opacity: float = 1  # of the line

    def __post_init__(self) -> None:
        if self.role not in PALETTE:
            raise ValueError(f"There is no colour role {self.role!r}. Choose one of {list(PALETTE)}.")


@dataclass
class Path:
    """A line through points, filled down to zero."""

    x: Floats
    y: Floats
    style: Style

    def encode(self, view: View) -> Json:
        # Steps between neighbours are small and repeat, so they compress far better than positions.
        dx, dy = (np.diff(u, prepend=0).tolist() for u in (view.x.units(self.x), view.y.units(self.y)))
        return {"is": "path", "dx": dx, "dy": dy, **vars(self.style)}


@dataclass
class Rects:
    """Rectangles. Each row of x holds a left and a right, and each row of y a bottom and a top."""

    x: Floats
    y: Floats
    style: Style

    def encode(self, view: View) -> Json:
        return {"is": "rects", "x": view.x.units(self.x), "y": view.y.units(self.y), **vars(self.style)}


GLYPHS = ("dot", "ring", "peak", "tick")


@dataclass
class Glyphs:
    x: Floats
    y: Floats
    style: Style
    glyph: str = "dot"
    size: float = 5.5

    def __post_init__(self) -> None:
        if self.glyph not in GLYPHS:
            raise ValueError(f"There is no glyph {self.glyph!r}. Choose one of {GLYPHS}.")

    def shown(self, view: View) -> tuple[Floats, Floats]:
        """The points inside the frame. A peak that is cut off keeps its mark, at the top."""
        y = self.y.clip(max=view.y.high) if self.glyph == "peak" else self.y
        keep = (view.x.low <= self.x) & (self.x <= view.x.high) & (view.y.low <= y) & (y <= view.y.high)
        return self.x[keep], y[keep]

    def encode(self, view: View) -> Json:
        x, y = self.shown(view)
        place = {"x": view.x.units(x), "y": view.y.units(y)}
        return {"is": "glyphs", "glyph": self.glyph, "size": self.size, **place, **vars(self.style)}


@dataclass
class Text:
    """Words at a point, or moved right and up from it by `offset`, with an arrow back if asked."""

    x: float
    y: float
    style: Style
    text: str
    offset: tuple[float, float] = (0, 12)
    arrow: bool = False

    @property
    def anchor(self) -> str:
        return "start" if self.offset[0] > 0 else "end" if self.offset[0] < 0 else "middle"

    def encode(self, view: View) -> Json:
        return {
            "is": "text",
            "x": view.x.units(self.x)[0],
            "y": view.y.units(self.y)[0],
            "role": self.style.role,
            "text": self.text,
            "offset": [float(pixels) for pixels in self.offset],
            "anchor": self.anchor,
            "arrow": self.arrow,
        }


Shape = Path | Rects | Glyphs | Text
