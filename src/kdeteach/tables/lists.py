"""A list of values, as people type it or as Python and R print it, becomes one column."""

import re

from .cells import quote
from .options import AS_LIST, Options, Question
from .sheet import Sheet
from .splitters import phrases

BRACKETS = re.compile(r"(\s*+)(?:[\w.]+ ?(?:=|<-) ?)?(?:[\w.]*\(\[?|\[)([^][()]*)(?:\]\)?|\));?\s*")
R_INDEX = re.compile(r"^ *\[\d+\] ", re.M)
#: Numbers on one line, or on lines that end in a comma. A name may stand before them.
TYPED = re.compile(
    r"\s*+(?P<name>[^\W\d][^\n:=,;\t]{0,80}+[:=\n])?\s*+"
    r"(?P<values>(?:[-+\d.,;，、& eE]++|and|NA|(?<=,)\n(?=.)|(?<=, )\n)++)\s*"
)


def read_list(text: str, options: Options) -> Sheet | None:
    """The values as a column, or None if the text is no list."""
    in_numbers = options.get("decimal") == ","  # whether a comma between digits belongs to a number
    if printed := BRACKETS.fullmatch(text):
        text, in_numbers = printed[1] + printed[2], False
    elif R_INDEX.match(text.lstrip("\n")):
        text = R_INDEX.sub("", text)
    elif not options.get("separator"):
        typed = TYPED.fullmatch(text)
        values, name = (typed["values"].strip(), typed["name"] or "") if typed else ("", "")
        pair = re.search(r"\d+,\d+", values)
        if (
            not values
            or pair
            and "\n" in values
            or 1 < len(name.split()) == len(values.split())
            and "\n" in name
        ):
            return None  # a table, perhaps of one row
        if pair and ", " in values and not options.get("decimal"):
            answer = ("If a comma between digits is a decimal mark", "decimal", ",")
            raise Question(f"In this list, {quote(pair[0])} may be one number or two.", answer, AS_LIST)
        in_numbers = bool(re.search("[; ，、]", values)) or values.count(",") == 1 and "." not in values
    between = r"[;，、&=]|\band\b|(?<=[^\W\d]):|" + (r",(?!\d)" if in_numbers else ",")
    return Sheet(phrases(re.sub(between, " ", line)) for line in text.split("\n")).as_column()
