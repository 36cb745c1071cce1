"""What one cell holds: a number, a mark for a missing value, or a word."""

import re
from functools import lru_cache
from typing import NamedTuple

Row = list[str]

EXACT = "="  # before a workbook's true numbers, whose point is never a thousands separator

CURRENCY = r"(?:US|[ACRS]|AU|CA|NZ|HK)?\$|[€£¥₹₩₽₺₪₫฿¢円元원]|R[sp]\.?"
CURRENCY += "|USD|EUR|GBP|CHF|JPY|CAD|AUD|INR|CNY|SEK|NOK|DKK|PLN"
# A list, not any letters, because 12B and 3rd are labels.
UNIT = (
    r"[%‰°]|° ?[CF]|[kcmµμun]?m[²³23]?|[kKmµμun]?g|[mµμudc][lL]|[mµμun]?s|secs?|seconds?|mins?|minutes?"
    r"|h|hrs?|hours?|days?|weeks?|months?|yrs?|years?|lbs?|oz|ft|in|mi|mph|km/h|m/s|[kMG]?Hz|[kMGT]B|KB"
    r"|[kM]?Wh|[kmM][WVAJN]|[hkM]?Pa|bar|psi|mmHg|k?cal|ppm|ppb|dB|bpm|rpm|(?:[mµμun]?g|m?mol)/[dm]?[lL]"
    r"|kr\.?|zł|Kč|(?<= )[AVWJNKCFLlt]"
)
UNITS = re.compile(rf"[(\[].*[)\]]|{UNIT}|{CURRENCY}|[VKN]|units?|\w{{1,4}}/\w{{1,4}}|[а-я]{{1,3}}")
NUMBER = re.compile(
    rf" *(?:'|(?P<text>=\"))?(?P<open>\()?(?P<sign>[-+])? ?(?:(?P<currency>{CURRENCY}) *)?(?P<inner>[-+(])?"
    r"(?P<value>(?P<digits>[.,]?\d(?:[\d.,' ]*\d)?\.?)(?:[eE][-+]?\d+)?)(?P<minus>-)?"
    rf" ?(?P<unit>{CURRENCY}|{UNIT})?(?P<close>\))?(?(text)\") *"
)
DIGITS = {
    ".": re.compile(r"(?:\d*|\d{1,3}(?P<group>[,' ])(?:\d{3}(?P=group)|\d\d,)*\d{3})(?:\.\d*)?"),
    ",": re.compile(r"(?:\d*|\d{1,3}(?P<group>[.' ])(?:\d{3}(?P=group))*\d{3})(?:,\d+)?"),
}
MISSING = re.compile(
    r"[-–—.?*_/ ]*|n[./]? ?[ad]\.?|<na>|[-+]?(nan|inf|infinity|∞)|nat|null|none|nil|missing|unknown|\\n"
    r"|absent|undetermined|not available|no data|k\. ?a\.|#(n/a|nv|div/0!|value!|ref!|num!|name\?|null!|#+)",
    re.I,
)
CENSORED = re.compile(r"[<>≤≥＜＞]=? ?([-−$€£]?[.,]?\d.*|[a-z]{2,4})|\d+\+|bdl|b?lo[dq]", re.I)
COMMENT = re.compile(r"^(?:#+ (?!of )|##+[^#\n]|//|% (?!of )|>(?:>>)? [^\W\d])", re.M)
LOOK_ALIKES = {"−": "-", "‐": "-", "–": "-", "\xa0": " ", "\u202f": " ", "\u2009": " ", "\t": " ", "’": "'"}
LOOK_ALIKES |= {"．": ".", "－": "-", "％": "%", "\u3000": " "}
NINES = bytes.maketrans(b"012345678", b"9" * 9)


class Form(NamedTuple):
    """How to read every cell of one shape."""

    value: slice
    sign: int
    unit: str
    groups: dict[str, str]  # each decimal mark that fits -> the thousands separator that it implies


def tidy(text: str) -> str:
    """Typographic minus signs, spaces and apostrophes become the keyboard's."""
    for fancy, plain in LOOK_ALIKES.items():
        text = text.replace(fancy, plain)
    return text


def shape(text: str) -> str:
    """Every digit becomes 9. A million numbers have only a few shapes, so each is parsed once."""
    return text.encode(errors="replace").translate(NINES).decode()


@lru_cache(maxsize=4096)
def form(cell_shape: str) -> Form | None:
    """How to read a cell of this shape, or None if it is not a number."""
    if cell_shape.startswith(EXACT) and re.fullmatch(r"-?9+(\.9+)?(e[-+]9+)?%?", cell_shape[1:]):
        unit = "%" * cell_shape.endswith("%")
        return Form(slice(1, -1 if unit else None), 1, unit, {})
    match = NUMBER.fullmatch(tidy(cell_shape)) if len(cell_shape) < 100 else None
    if not match:
        return None
    marks = "".join(match[part] or "" for part in ("open", "sign", "inner", "minus", "close"))
    fits = {mark: pattern.fullmatch(match["digits"]) for mark, pattern in DIGITS.items()}
    groups = {mark: fit["group"] or "" for mark, fit in fits.items() if fit}
    if not groups or marks not in ("", "+", "-", "()"):
        return None
    unit = (match["currency"] or "") + (match["unit"] or "")
    return Form(slice(*match.span("value")), -1 if marks in ("-", "()") else 1, unit, groups)


def is_number(cell: str) -> bool:
    return len(cell) < 100 and not cell.isalpha() and form(shape(cell)) is not None


def is_missing(cell: str) -> bool:
    return bool(MISSING.fullmatch(cell.strip()) or CENSORED.fullmatch(cell.strip()))


def is_word(cell: str) -> bool:
    return not is_number(cell) and not is_missing(cell)


def holds_only(text: str, letters: str) -> bool:
    """A quick test of many cells at once."""
    return not text.encode(errors="replace").translate(None, f"0123456789\n{letters}".encode())


def has_digit(text: str) -> bool:
    return re.search(r"\d", text) is not None


def at(row: Row, place: int) -> str:
    return row[place] if place < len(row) else ""


def quote(text: str) -> str:
    """A piece of the user's file, short and on one line, for a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
