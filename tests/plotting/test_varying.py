"""What may follow a control, and the errors for what may not."""

import inspect
import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import gaussian_kde

from kdeteach import area, box, gaussian, plotting, samples
from kdeteach.plotting import Choice, Dots, Figure, Follow, Points, Readout, Slider, Sum, Switch, When

six, h = samples.six, Slider("h", 0.5, 2, value=1, step=0.5)


def at_every_stop(value):
    return [value.at({h: stop}) for stop in range(len(h.values))]


@pytest.mark.parametrize(
    "formula",
    [
        lambda h: 3 - h / 2 + 1 / h,
        lambda h: -(h**2) * 2**h,
        lambda h: np.float64(4.8) - h,
        lambda h: np.exp(h) * six,
        lambda h: (six * h)[2:4],
        lambda h: (six * h)[: round(2 * h)],
        lambda h: abs(h - 1) + h // 1 + 3 % h,
        lambda h: np.mean(six * h) + np.dot(six * h, six),
        lambda h: np.where(h > 1, h == 2, h != 1),
        lambda h: pd.Series(six) * h,
    ],
)
def test_arithmetic_and_indexing_on_a_control_give_what_they_would_on_its_value(formula):
    for result, value in zip(at_every_stop(formula(h)), h.values, strict=True):
        assert np.array_equal(result, formula(value))


def test_a_follow_can_be_unpacked_and_takes_lists_and_keywords_that_hold_controls():
    whole, rest = Follow(divmod, h, 1)
    assert (at_every_stop(whole), at_every_stop(rest)) == ([0, 1, 1, 2], [0.5, 0, 0.5, 0])
    assert at_every_stop(Follow(max, [1, h])) == [1, 1, 1.5, 2]
    assert at_every_stop(Follow(area, [0], 1, high=h - h)) == pytest.approx([0.5] * 4)


def test_a_read_out_needs_no_function():
    assert "1 and 2" in repr(Figure(Dots(six), Readout("{:g} and {:g}", h, 2 * h), alt="a"))


def test_a_sums_height_is_scipys_with_weights_and_scale():
    weights = [1, 1, 5, 1, 0, 2]
    reference = gaussian_kde(six, weights=weights)
    curve = Sum(six, reference.covariance.item() ** 0.5, weights=weights, scale=h)
    assert at_every_stop(curve.height(5)) == pytest.approx(reference(5)[0] * np.array(h.values))


#: For each argument of a mark or a panel, a value that it takes.
ARGUMENTS = {
    **dict.fromkeys(["h", "x", "y", "left", "right", "bottom", "top", "width", "size", "scale", "start"], 1),
    **dict.fromkeys(["fill", "opacity", "low", "above", "label_at"], 0.5),
    **dict.fromkeys(["high", "below", "bins", "points", "height"], 9),
    **dict.fromkeys(["dash", "arrow", "names", "draggable", "density", "counts", "xlog", "ylog"], False),
    **dict.fromkeys(["text", "label", "title", "xlabel", "ylabel"], "words"),
    **dict.fromkeys(["offset", "xlim", "ylim"], (1, 2)),
    **dict.fromkeys(["xticks", "yticks"], {1: "one"}),
    **{"data": six, "weights": six, "kernel": box, "role": "ink", "glyph": "ring", "function": np.sin},
}
PARTS = [getattr(plotting, name) for name in plotting.__all__[plotting.__all__.index("Dots") :]]


@pytest.mark.parametrize("part", [*PARTS, plotting.Panel], ids=lambda part: part.__name__)
def test_every_argument_either_follows_a_control_or_says_that_it_cannot(part):
    parameters = [p for p in inspect.signature(part).parameters.values() if p.kind != p.VAR_POSITIONAL]
    needed = {p.name: ARGUMENTS[p.name] for p in parameters if p.default is p.empty}
    for name in (p.name for p in parameters):
        options = needed | ({"x": 1} if part is plotting.Guide and name != "y" else {})
        options[name] = Choice("pick", {"only": ARGUMENTS[name]})
        if "Varies" not in str(inspect.signature(part).parameters[name].annotation):
            with pytest.raises(ValueError, match=f"The {name} of {part.__name__} cannot follow a control"):
                part(**options)
        else:
            figure = Figure(part(**options), alt="a", xlim=(0, 10))
            assert "pick: only" in repr(figure) and f"`{name}`" in part.__doc__
            assert json.dumps(figure.widget.get_state()["_scene"], allow_nan=False)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Figure(Dots(six), alt="a", xlim=(0, 10 * h)), "xlim of Panel cannot follow"),
        (lambda: Figure(Dots(six), alt="a", xticks={h: "h"}), "xticks of Panel cannot follow"),
        (lambda: Figure(Dots(six), alt=Follow(str, h)), "alt of Figure cannot follow"),
        (lambda: Slider("x", 0, h), "high of Slider cannot follow"),
        (lambda: Slider(0, 1, 2), "starts with its label"),
        (lambda: Choice("pick", [h, 1]), "options of Choice cannot follow"),
        (lambda: When(h, h, Dots(six)), "When takes a control, then a plain value"),
        (lambda: Follow(h, abs), "takes a function and then"),
        (lambda: Figure(Sum(six, 1, kernel="box"), alt="a"), "not a kernel"),
        (lambda: Figure(Sum(six, 1, weights=[1, 2]), alt="a"), "weights"),
    ],
)
def test_a_control_in_the_wrong_place_names_its_cause(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: 1 if Switch("on") else 2,
        lambda: 1 if Choice("pick", ["a", "b"]) == "a" else 2,
        lambda: f"h = {h}",
        lambda: sum(Choice("group", {"small": six[:2], "large": six})),
        lambda: np.array([0, h]),
        lambda: six[six > h],
        lambda: area(six * h, 1),
    ],
)
def test_whatever_needs_one_value_is_refused_and_pointed_to_follow(misuse):
    with pytest.raises(TypeError, match=r"has no one value.*Follow"):
        misuse()


def test_an_automatic_x_axis_holds_the_data_of_every_option_but_not_the_widest_bumps():
    group = Choice("group", {"near": six, "far": six + 100})
    low, high = Figure(Sum(group, Slider("h", 1, 50)), alt="a").plot().get_xlim()
    assert -10 < low < 1.5 - 3 and 109 + 3 < high < 120


def test_numpy_numbers_are_taken_wherever_plain_ones_are():
    one = np.int64(1)
    marks = [Sum(six, one, width=one, dash=np.True_), Points(one, size=np.float32(3))]
    assert '"width":1.0' in Figure(marks, alt="a", height=200 * one, columns=one).html(still=False)


@pytest.mark.parametrize("label", ["open", "keys", "layout", "comm", "close", "model id", "tooltip", "send"])
def test_a_label_that_widgets_already_use_gets_a_trait_with_an_underscore(label):
    widget = Figure(Sum(six, 1, kernel=Choice(label, {"bell": gaussian, "box": box})), alt="a").widget
    trait = label.replace(" ", "_") + "_"
    setattr(widget, trait, "box")
    assert widget.get_state()[trait] == "box" and widget.model_id


def test_dragged_dots_allow_a_computed_h_but_keep_their_own_name():
    dots = Dots(six, draggable=True)
    assert "h = 2" in repr(Figure(Sum(dots, 2 * h), dots, alt="a"))
    with pytest.raises(ValueError, match="taken by the draggable dots"):
        Figure(Sum(dots, Slider("dots", 1, 2)), dots, alt="a")
