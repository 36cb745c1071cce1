"""Words and numbers under the picture."""

from collections.abc import Callable

from .shapes import Style
from .varying import Follow, Json, Varies, checks_what_varies, tabulate


@checks_what_varies
class Readout:
    """A line of text under the picture: `template` filled with `function(*values of the controls)`.

    A tuple fills several places. With no function, the values fill the places themselves:
    `Readout("h = {:g}, twice that is {:g}", h, 2 * h)`. `code=True` shows a block of code with a Copy button.
    """

    def __init__(
        self,
        template: str,
        function: Callable[..., object] | Varies[float | str],
        *controls: object,
        role: str = "ink",
        code: bool = False,
    ) -> None:
        def filled(result: object) -> str:
            return template.format(*result) if isinstance(result, tuple) else template.format(result)

        if callable(function):
            self.text = Follow(filled, Follow(function, *controls))
        else:
            self.text = Follow(template.format, function, *controls)
        self.style, self.code = Style(role), bool(code)

    def inputs(self) -> list[object]:
        return [self.text]

    def encode(self) -> Json:
        return {"text": tabulate(self.text.at, self.text), "role": self.style.role, "code": self.code}
