"""Every colour, by the role that it plays, for both renderers and both themes."""

from typing import NamedTuple


class Colour(NamedTuple):
    light: str
    text: str  # on a light page, small letters need a darker shade than lines do
    dark: str


PALETTE = {
    "curve": Colour("#d97706", "#a84d05", "#fbbf24"),  # amber: the dots and the final curve
    "bump": Colour("#0891b2", "#0e7089", "#38cfe8"),  # cyan: one kernel
    "trouble": Colour("#dc2626", "#c01f1f", "#ff8585"),  # red
    "muted": Colour("#7d8590", "#59616c", "#a3abb8"),  # grey: the impossible, and the axes
    "bars": Colour("#64809f", "#46607d", "#93aed0"),  # slate: histograms
    "accent": Colour("#7c4ddb", "#6d3bd0", "#c0a8ff"),  # violet: the bandwidth
    "other": Colour("#1a9457", "#14733f", "#5fd698"),  # green: a further group
    "ink": Colour("#1f242c", "#1f242c", "#e8eaee"),
    "grid": Colour("#e6e8ec", "#e6e8ec", "#2d333d"),
    "paper": Colour("#ffffff", "#ffffff", "#15181e"),
}

DARK_PAGES = 'html[data-theme="dark"], body[data-jp-theme-light="false"], body.vscode-dark'


def css() -> str:
    """The palette as CSS variables: --kde-curve for lines, --kde-curve-text for letters, and so on."""
    light = "".join(f"--kde-{role}:{c.light};--kde-{role}-text:{c.text};" for role, c in PALETTE.items())
    dark = "".join(f"--kde-{role}:{c.dark};--kde-{role}-text:{c.dark};" for role, c in PALETTE.items())
    return f":root{{{light}}}\n@media screen{{{DARK_PAGES}{{{dark}}}}}\n"
