"""A list of values, as people type it or as Python and R print it, becomes one column."""

import re

from .cells import COMMENT, quote
from .options import AS_LIST, Options, Question
from .sheet import Sheet
from .splitters import phrases

BRACKETS = re.compile(
    r"(\s*+)(?:[\w.]+ ?(?:=|<-) ?)?(?:[\w.]*\(\[?|[\[{])([^][(){}]*)[])}][^\n\d]*+(?:\d+\))?\s*"
)
R_INDEX = re.compile(r"^ *\[\d+\] ", re.M)
#: Numbers on one line, or on lines that end in a comma. A name may stand before them.
TYPED = re.compile(
    r"\s*+(?P<name>[^\W\d][^\n:=,;\t]{0,80}+[:=\n]|[^\W\d][^\n\d,;\t]{0,80} )?\s*+"
    r"(?P<values>(?:[-+\d.,;，、&$€£%<> eE]++|and|NA|(?<=,)\n(?=.)|(?<=, )\n)++)\s*"
)


def read_list(text: str, options: Options) -> Sheet | None:
    """The values as a column, or None if the text is no list."""
    in_numbers = options.get("decimal") == ","  # whether a comma between digits belongs to a number
    unwrapped = re.sub(r"np\.\w+\(([^()]*)\)", r"\1", text) if "np." in text[:99] else text  # np.float64(1.5)
    if printed := BRACKETS.fullmatch(unwrapped):
        text, in_numbers = printed[1] + printed[2], False
    elif R_INDEX.search(text, 0, 200):
        commented = re.sub(r"^(?! *\[\d+\] )(?=.)", "# ", text, flags=re.M)  # such as the prompt
        text = R_INDEX.sub("", commented)
    elif not options.get("separator"):
        typed = TYPED.fullmatch(text)
        values, name = (typed["values"].strip(), typed["name"] or "") if typed else ("", "")
        pair = re.search(r"\d+,\d+", values)
        several_rows = pair and "\n" in values
        one_row_under_names = "\n" in name and 1 < len(name.split()) == len(values.split())
        if not values or several_rows or one_row_under_names:
            return None
        if pair and ", " in values and not options.get("decimal"):
            marks = (
                ("If its comma is a decimal mark", "decimal", ","),
                ("If it marks thousands", "decimal", "."),
            )
            raise Question(f"In this list, {quote(pair[0])} may be one number or two.", *marks, AS_LIST)
        in_numbers = bool(re.search("[; ，、]", values)) or values.count(",") == 1 and "." not in values
    between = r"[;，、&=]|\.$|\band\b|(?<=[^\W\d]):|" + (r",(?!\d)" if in_numbers else ",")
    rows = (
        [line] if COMMENT.match(line) else phrases(re.sub(between, " ", line)) for line in text.split("\n")
    )
    return Sheet(rows).as_column()
