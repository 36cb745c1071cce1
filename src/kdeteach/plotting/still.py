"""The still: draws a scene's starting view with matplotlib."""

import io
import math
import re
import textwrap
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure as Canvas
from matplotlib.transforms import offset_copy

from .axes import View
from .palette import PALETTE
from .panel import Panel
from .scene import Scene
from .shapes import Glyphs, Path, Rects, Shape, Text

POINT = 0.75  # points in a pixel
WIDTH = 720  # pixels
WORDS: dict[str, Any] = {"fontsize": 13 * POINT, "parse_math": False}  # so "$5 to $10" stays text
MUTED, PAPER = PALETTE["muted"], PALETTE["paper"].light


def draw_panel(panel: Panel, ax: Axes) -> None:
    x, y = panel.view
    ax.set(xscale="log" if x.log else "linear", yscale="log" if y.log else "linear")
    for axis, ours in ((ax.xaxis, x), (ax.yaxis, y)):
        ticks = ours.ticks()
        axis.set_ticks(list(ticks), list(ticks.values()), **WORDS)
    ax.minorticks_off()
    ax.set(xlim=(x.low, x.high), ylim=(y.low, y.high), axisbelow=True)
    ax.set_xlabel(x.label, color=MUTED.text, **WORDS)
    ax.set_ylabel(y.label, color=MUTED.text, **WORDS)
    ax.set_title(panel.title, loc="left", weight="bold", **WORDS)
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(MUTED.light)
    ax.tick_params(color=MUTED.light, labelcolor=MUTED.text, left=False, pad=5)
    ax.grid(axis="y", color=PALETTE["grid"].light)
    for shape in panel.shapes():
        draw_shape(shape, panel.view, ax)


def draw_shape(shape: Shape, view: View, ax: Axes) -> None:
    style = shape.style
    colour = PALETTE[style.role].light
    inside, edge = to_rgba(colour, style.fill), to_rgba(colour, style.opacity)
    line: dict[str, Any] = {"linewidth": style.width * POINT, "linestyle": "--" if style.dash else "-"}
    x, y = view.x.inside(shape.x), view.y.inside(shape.y)
    match shape:
        case Path():
            if style.fill:
                base = max(0, view.y.low)
                ax.fill(np.r_[x[0], x, x[-1]], np.r_[base, y, base], color=inside, linewidth=0)
            ax.plot(x, y, color=edge, **line)
        case Rects():
            corners = np.stack([x[:, [0, 1, 1, 0]], y[:, [0, 0, 1, 1]]], axis=-1)
            ax.add_collection(PolyCollection(list(corners), facecolor=inside, edgecolor=edge, **line))
        case Glyphs():
            marker = {"peak": "v", "tick": "|"}.get(shape.glyph, "o")
            face, rim = {"ring": (PAPER, edge), "tick": (edge, edge)}.get(shape.glyph, (edge, to_rgba(PAPER)))
            lift = {"peak": 9, "tick": shape.size}.get(shape.glyph, 0) * POINT
            ax.plot(
                *shape.shown(view.x),
                marker,
                markersize=(2 * shape.size + 1) * POINT,
                markerfacecolor=face,
                markeredgecolor=rim,
                markeredgewidth={"ring": 1.5, "tick": 1}.get(shape.glyph, shape.size > 3) * POINT,
                transform=offset_copy(ax.transData, ax.get_figure(root=True), y=lift, units="points"),
                clip_on=False,
                zorder=3,
            )
        case Text():
            ax.annotate(
                shape.text,
                (float(x.clip(view.x.low, view.x.high)), float(y.clip(view.y.low, view.y.high))),
                (shape.offset[0] * POINT, shape.offset[1] * POINT),
                textcoords="offset points",
                ha={"start": "left", "middle": "center", "end": "right"}[shape.anchor],
                va="center",
                color=PALETTE[style.role].text,
                arrowprops={"arrowstyle": "->", "color": colour, "shrinkB": 6} if shape.arrow else None,
                annotation_clip=False,
                zorder=4,
                **WORDS,
            )


def lay_out(scene: Scene, canvas: Canvas) -> list[Axes]:
    """Size an empty matplotlib figure for the scene, write its caption, and return an Axes for each panel."""
    panels = scene.shown()
    columns = max(1, min(scene.columns, len(panels)))
    tallest = [max(p.height for p in panels[i : i + columns]) for i in range(0, len(panels), columns)] or [1]
    lines = [part for text in scene.caption() for line in text.splitlines() for part in _wrapped(line)]
    height = sum(tallest) * (0.75 if columns > 1 else 1) + 75 * len(tallest) + 18 * len(lines)
    canvas.set_size_inches(WIDTH / 96, math.ceil(height) / 96)
    canvas.set_layout_engine("constrained")
    if lines:
        canvas.supxlabel("\n".join(lines), x=0.02, ha="left", linespacing=1.4, **WORDS)
    grid = canvas.add_gridspec(len(tallest), columns, height_ratios=tallest)
    return [canvas.add_subplot(grid[divmod(i, columns)]) for i in range(len(panels))]


def _wrapped(line: str) -> list[str]:
    return textwrap.wrap(line, 95) or [""]


def as_file(scene: Scene, form: str) -> bytes:
    """The starting view as a "png", "svg" or "pdf" file. It leaves pyplot's figures and backend alone."""
    canvas, file = Canvas(), io.BytesIO()
    for panel, ax in zip(scene.shown(), lay_out(scene, canvas), strict=True):
        draw_panel(panel, ax)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "kdeteach"}):
        canvas.savefig(file, format=form, dpi=192, facecolor=PAPER)
    return file.getvalue()


def small_svg(scene: Scene) -> str:
    """The still for a page: no metadata, and coordinates to a tenth of a point."""
    svg = as_file(scene, "svg").decode()
    svg = re.sub(r"<metadata>.*?</metadata>", "", svg[svg.index("<svg") :], flags=re.DOTALL)

    def shorten(tag: re.Match[str]) -> str:
        return " ".join(re.sub(r"(\.\d)\d{3,}", r"\1", tag[0]).split())

    return re.sub(r"<(path|use)\b[^>]*>", shorten, svg)
