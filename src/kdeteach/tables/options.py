"""What the user may say about a file, and the question that asks for it."""

from collections.abc import Callable

type Value = str | bool | None
#: One of its CHOICES for any option. None, or no entry, lets the file tell.
type Options = dict[str, Value]

CHOICES: dict[str, list[Value]] = {
    "decimal": [".", ","],
    "separator": [",", ";", "tab", "|", "space", "none", "list"],
    "header": [True, False],
    "row_names": [True, False],
    "tables": ["one", "several"],
    "totals": ["keep", "drop"],
}
AS_LIST = ("To read all as one list", "separator", "list")


class Question(ValueError):
    """A problem with its answers, each a (purpose, option, value). As a string it speaks of arguments."""

    def worded(self, how: Callable[[str, Value], str]) -> str:
        """The message, where `how` says how to set an option in the place that shows it."""
        problem, *answers = self.args
        return " ".join([problem, *(f"{purpose}, {how(name, value)}." for purpose, name, value in answers)])

    def __str__(self) -> str:
        return self.worded(as_argument)


def as_argument(name: str, value: Value) -> str:
    return f"name the {name}" if value is None else f"give {name}={value!r}".replace("'", '"')
