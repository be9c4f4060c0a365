"""Compare labs' readouts with readouts/chNN.py. The audit calls this, having run the chapter."""

import re
import runpy
from pathlib import Path

import numpy as np
import pytest

CASES = Path(__file__).resolve().with_name("readouts")
NUMBER = re.compile(r"(?<![\w.])-?\d+(?:,\d{3}(?!\d))*(?:\.(\d+))?(?:e([-+]?\d+))?")


def says(text, expected):
    """Whether the text contains that string, or its first numbers are those, to the digits shown.

    A NaN passes over a number.
    """
    if isinstance(expected, str):
        return expected in text
    numbers, expected = list(NUMBER.finditer(text.replace("−", "-"))), np.ravel(expected)
    return len(numbers) >= len(expected) > np.isnan(expected).sum() and not any(
        abs(float(number[0].replace(",", "")) - value)
        > 0.501 * 10.0 ** (int(number[2] or 0) - len(number[1] or ""))
        for number, value in zip(numbers, expected, strict=False)
    )


def check_readouts(chapter, labs):
    cases = list(runpy.run_path(str(CASES / f"ch{chapter}.py"))["cases"]())
    assert len(cases) == len(labs), f"{len(labs)} labs, but {len(cases)} cases"
    for lab, (controls, readouts) in zip(labs, cases, strict=True):
        lab.set(**controls)
        assert readouts and not lab.view.error, f"{lab}\n{lab.view.error}"
        for name, expected in readouts.items():
            assert name in lab.view.readouts, f"{lab}\nhas no readout {name!r}"
            text = lab.view.readouts[name]
            assert says(text, expected), f"{lab}\n{name} should say {expected}"
            assert f"{name}: {text}" in repr(lab)


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ("(0.707, -0.500)°", [0.5**0.5, -0.5], [0.5**0.5, 0.5]),
        ("1.25 m", 1.254, 1.256),
        ("−3.1e-05", -3.14e-5, -3.2e-5),
        ("1,024 codes in 10 bits", [np.nan, 10], [1024, 10, 0]),
        ("float32: 7", 7, np.nan),
        ("the short way", "short", "long"),
    ],
)
def test_a_readout_is_held_to_the_digits_it_shows(text, right, wrong):
    assert says(text, right) and not says(text, wrong)
