"""Formulas as MathML, made at build time, and a font with just the glyphs that they use."""

import html
import re
import string
from importlib.resources import files
from pathlib import Path
from typing import Any

from docutils import nodes
from fontTools import subset
from fontTools.ttLib import TTFont
from latex2mathml.converter import convert

# Formulas use colour names that JupyterLab knows. On the site, each becomes a role of the figures' palette.
ROLES = {"chocolate": "curve", "teal": "bump", "red": "trouble", "blueviolet": "accent", "gray": "muted"}


def mathml(latex: str, display: str) -> str:
    def coloured(match: re.Match[str]) -> str:
        if match[1] not in ROLES:
            raise ValueError(f"The colour {match[1]!r} has no role on the site. Use one of {list(ROLES)}.")
        return f'style="color:var(--kde-{ROLES[match[1]]}-text)"'

    markup = convert(latex, display=display).replace(' xmlns="http://www.w3.org/1998/Math/MathML"', "")
    # The converter spaces a slash, and the minus of "(-u)", as if they stood between two terms.
    markup = re.sub(r"<mo>(?=&#x0002F;)|(?<=&#x00028;</mo>)<mo>", '<mo lspace="0" rspace="0">', markup)
    return re.sub(r'mathcolor="(.*?)"', coloured, markup)


def visit_inline(writer: Any, node: nodes.math) -> None:
    writer.body.append(mathml(node.astext(), "inline"))
    raise nodes.SkipNode


def visit_block(writer: Any, node: nodes.math_block) -> None:
    writer.body.append(f'<div class="formula" tabindex="0">{mathml(node.astext(), "block")}</div>')
    raise nodes.SkipNode


def write_font(site: Path, target: Path) -> None:
    pages = "".join(page.read_text("utf-8") for page in site.glob("*.html"))
    used = html.unescape(re.sub(r"<.*?>", "", "".join(re.findall(r"<math.*?</math>", pages, re.DOTALL))))
    # The browser swaps a lone letter for its mathematical italic, and draws roots and hats itself.
    italics = [0x210E, *range(0x1D434, 0x1D468), *range(0x1D6FC, 0x1D715)]
    cutter = subset.Subsetter(subset.Options(layout_features=["ssty"], hinting=False, name_IDs=["*"]))
    cutter.populate(text=used + string.digits + "√\u0302", unicodes=italics)
    with (files("ziamath") / "fonts" / "STIXTwoMath-Regular.ttf").open("rb") as source:
        font = TTFont(source)
        cutter.subset(font)
        font.flavor = "woff2"
        font.save(target)
