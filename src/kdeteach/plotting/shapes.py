"""The four primitives that every mark resolves to, and that both renderers draw. Sizes are in pixels."""

from dataclasses import dataclass

import numpy as np

from ..numerics.checks import Floats
from .axes import Axis, View
from .palette import PALETTE
from .varying import Json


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

    def encode(self) -> Json:
        sizes = {"width": float(self.width), "fill": float(self.fill), "opacity": float(self.opacity)}
        return {"role": self.role, "dash": bool(self.dash), **sizes}


@dataclass
class Path:
    """A line through points, filled down to zero."""

    x: Floats
    y: Floats
    style: Style

    def heights(self, x: Axis) -> Floats:
        """The line's heights between the frame's two sides, and where it crosses them."""
        across = x.inside(self.x)
        heights = [self.y[(x.low <= across) & (across <= x.high)]]
        for side in (x.low, x.high):
            i = np.flatnonzero(np.sign(across[:-1] - side) * np.sign(across[1:] - side) < 0)
            share = (side - across[i]) / (across[i + 1] - across[i])
            heights.append((1 - share) * self.y[i] + share * self.y[i + 1])
        return np.concatenate(heights)

    def encode(self, view: View) -> Json:
        x, y = view.x.units(view.x.inside(self.x)), view.y.units(self.y)
        # Steps between neighbours are small and repeat, so they compress far better than positions.
        dx, dy = (np.diff(u, prepend=0).tolist() for u in (x, y))
        return {"is": "path", "dx": dx, "dy": dy, **self.style.encode()}


@dataclass
class Rects:
    """Rectangles. Each row of x holds a left and a right, and each row of y a bottom and a top."""

    x: Floats
    y: Floats
    style: Style

    def heights(self, x: Axis) -> Floats:
        in_sight = (self.x.max(axis=1) > x.low) & (self.x.min(axis=1) < x.high)
        return np.ravel(self.y[in_sight])

    def encode(self, view: View) -> Json:
        x, y = view.x.units(view.x.inside(self.x)), view.y.units(self.y)
        return {"is": "rects", "x": x, "y": y, **self.style.encode()}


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

    def shown(self, x: Axis) -> tuple[Floats, Floats]:
        """The points between the frame's two sides."""
        keep = (x.low <= self.x) & (self.x <= x.high) & np.isfinite(self.y)
        return self.x[keep], self.y[keep]

    def heights(self, x: Axis) -> Floats:
        return self.shown(x)[1]

    def encode(self, view: View) -> Json:
        x, y = self.shown(view.x)
        place = {"x": view.x.units(x), "y": view.y.units(y)}
        return {"is": "glyphs", "glyph": self.glyph, "size": float(self.size), **place, **self.style.encode()}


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

    def heights(self, x: Axis) -> Floats:
        """None, because words move to stay in the frame."""
        return np.empty(0)

    def encode(self, view: View) -> Json:
        return {
            "is": "text",
            "x": view.x.units(self.x)[0],
            "y": view.y.units(self.y)[0],
            "role": self.style.role,
            "text": self.text,
            "offset": [float(pixels) for pixels in self.offset],
            "anchor": self.anchor,
            "arrow": bool(self.arrow),
        }


Shape = Path | Rects | Glyphs | Text
