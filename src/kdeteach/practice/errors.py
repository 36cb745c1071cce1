"""An error in the reader's code, in a few lines: their own line, Python's message, and a tip."""

import linecache
import re
import textwrap
import traceback
from collections.abc import Mapping

LONGEST = 300  # characters of a line or a message
ONLY_IN_A_NOTEBOOK = "The page has NumPy and kdeteach alone. For other libraries, download the notebook."
#: Messages that leave a beginner guessing, and what they usually mean.
TIPS = {
    r"bitwise_xor|for \^": "In Python a power is written **, as in u**2.",
    r"name '(exp|sqrt|pi|e|log|log10|mean|median|std)' is not": r"NumPy has it: write np.\1.",
    r"name '(N|n)' is not": r"Work \1 out first, on a line that begins: \1 =",
    r"name '(np)' is not": "Begin the cell with: import numpy as np",
    r"name '(math)' is not": "Begin the cell with: import math",
    r"name '(sns|plt|pd)' is not|No module named": ONLY_IN_A_NOTEBOOK,
    r"(int|float\d*|ndarray)' object is not callable": "Is a * missing, or is that name now a number?",
    r"invalid decimal literal": "To multiply, write the *, as in 2 * h.",
    r"arrays can be converted to Python scalars": "math takes one number, and np a whole array.",
    r"truth value of an array": "That tests one value at a time. Loop, or write (a < x) & (x < b).",
    r"bitwise_(and|or)|for [&|]:": "Put brackets round each test: (a < x) & (x < b).",
    r"'(builtin_function_or_method|function|method)'": "To call it, write its brackets: f(x), a.sum().",
    r"local variable '(sum|min|max|len|abs)'": r"Your variable hides Python's \1. Give it another name.",
    r"'NoneType'|at least one dimensional": "Is something None? .sort() and .append() hand nothing back.",
    r"float\d*' object cannot be interpreted as an int": "range takes whole numbers. np.arange takes any.",
    r"could not be broadcast": "Arrays are combined value by value. To join two, use np.concatenate.",
    r"operand type.*'list'|multiply sequence": "A list does no arithmetic. Make it an array with np.array.",
    r"(?s)concatenate.*(scalar index|as an integer)": "Give it one list: np.concatenate([a, b]).",
    r"(?s)=[<>].*SyntaxError": "The = comes second: <= and >=.",
    r"'ellipsis'": "A ... is still waiting for your code.",
    r"invalid character '[−–×÷²“”‘’]'": "Python wants the plain keys: - * / ** and straight quotes.",
    r"character U\+00A0": "A pasted space on this line only looks like one. Type its spaces again.",
    r"^Line \d+: [%!]": "Lines that begin with % or ! work only in a notebook.",
    r"^Line \d+: >>>": "Leave out the >>>, which is Python's prompt.",
    r"name 'display' is not": "Use print, or end the cell with what you want to see.",
    r"EOFError": "A cell in the page cannot ask for input. Write the value into the code.",
}


def describe(error: BaseException, names: Mapping[str, object], cell: str | None = None) -> str:
    """The reader's code is that which ran among `names`. `cell` is the file name of the cell they ran."""
    steps = traceback.walk_tb(error.__traceback__)
    own = [(frame.f_code.co_filename, line) for frame, line in steps if frame.f_globals is names]
    if isinstance(error, SyntaxError) and not own:
        own, message = [(str(error.filename), error.lineno or 1)], f"{type(error).__name__}: {error.msg}"
    else:
        message = "".join(traceback.TracebackException.from_exception(error).format_exception_only())
    here = [place for place in own if place[0] == cell] or own
    lines = [f"Line {line}: {linecache.getline(file, line).strip()}" for file, line in here[-1:]]
    said = "\n".join([*lines, message])
    tips = [found.expand(tip) for pattern, tip in TIPS.items() if (found := re.search(pattern, said))]
    parts = [*lines, message, *tips[:1]]
    return "\n".join(textwrap.shorten(part[: 2 * LONGEST], LONGEST, placeholder=" …") for part in parts)
