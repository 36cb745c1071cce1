"""Catches what the reader's code prints, and cuts a flood short."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout

MOST_CHARACTERS = 10_000
MOST_LINES = 200


class Printed(io.StringIO):
    """Keeps only the beginning, so that a loop that prints for ever fills no memory."""

    def write(self, text: str) -> int:
        super().write(text[: MOST_CHARACTERS + 1 - self.tell()])
        return len(text)

    def text(self) -> str:
        whole = self.getvalue()
        kept = "".join(whole[:MOST_CHARACTERS].splitlines(keepends=True)[:MOST_LINES])
        return whole if kept == whole else f"{kept.rstrip()}\n… The rest of the output is cut.\n"


@contextmanager
def catching() -> Iterator[Printed]:
    with redirect_stdout(printed := Printed()), redirect_stderr(printed):
        yield printed
