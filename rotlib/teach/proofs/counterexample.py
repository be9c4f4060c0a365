"""Find values that refute a step, and say what they are."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import sympy as sp

from rotlib.teach.proofs.cases import Cases, Point, nudged, precisely
from rotlib.teach.proofs.notation import owner_of
from rotlib.teach.proofs.subtrees import unknowns

Side = Sequence[sp.Expr]


def _written(numbers: Any, digits: int) -> str:
    if isinstance(numbers, tuple):
        return f"({', '.join(_written(number, digits) for number in numbers)})"
    return f"{numbers:z.{digits}f}".rstrip("0").rstrip(".")


@dataclass(frozen=True)
class Counterexample:
    """The unknowns' values, and what the line before and the line after come to on them."""

    point: Point
    before: tuple[float, ...]
    after: tuple[float, ...]

    def _named(self) -> dict[tuple[str, str], Any]:
        """By name and LaTeX, with a vector's or a quaternion's components put together."""
        named: dict[tuple[str, str], Any] = {}
        for u, value in self.point.items():
            if owner := owner_of(u):
                name, term = owner
                whole = tuple(self.point.get(part, 0.0) for part in term.value if part != 0)
                named[name, term.latex] = whole
            else:
                named[str(u), sp.latex(u)] = value
        return dict(sorted(named.items()))

    @property
    def values(self) -> dict[str, Any]:
        return {name: value for (name, _), value in self._named().items()}

    def sentences(self, typeset: bool = True) -> list[str]:
        """Plain text, or text with $maths$ in it."""
        before, after = self.before, self.after
        if len(before) == 4 and max(abs(before[3]), abs(after[3])) < 1e-9:
            before, after = before[:3], after[:3]
        gap = max(abs(a - b) for a, b in zip(before, after, strict=True))
        digits = int(np.clip(1 - np.log10(gap + 1e-300), 3, 15))
        first, second = (_written(s if len(s) > 1 else s[0], digits) for s in (before, after))
        values = [
            f"{f'${latex}$' if typeset else name} = {_written(value, 3)}"
            for (name, latex), value in self._named().items()
        ]
        sides = f"The line before comes to {first}, and this one to {second}."
        return [f"Take {'; '.join(values)}.", sides] if values else [sides]


def at_point(before: Side, after: Side, point: Point) -> Counterexample:
    numbers = tuple(map(float, precisely([*before, *after], point)))
    return Counterexample(point, numbers[: len(before)], numbers[len(before) :])


def _gaps(before: Side, after: Side, point: Point) -> list[Any]:
    numbers = precisely([*before, *after], point)
    return [a - b for a, b in zip(numbers, numbers[len(before) :], strict=False)]


def _is_real_gap(before: Side, after: Side, point: Point, one_sided: bool) -> bool:
    """The assumptions hold only to rounding, so the gap must outlast a nudge either way."""
    here, *around = (_gaps(before, after, p) for p in (point, nudged(point, 1), nudged(point, -1)))
    return any(
        (gap if one_sided else abs(gap)) > 1e-40
        and all(abs(other[i] - gap) < abs(gap) / 100 for other in around)
        for i, gap in enumerate(here)
    )


def refute(
    before: Side, after: Side, cases: Cases, one_sided: bool = False
) -> tuple[Counterexample | None, int]:
    """Values on which before ≠ after (or before > after), and on how many cases they agree."""
    free = unknowns([*before, *after])
    calls = {u.expr if isinstance(u, sp.Derivative) else u for u in free if not u.is_Symbol}
    functions = [call.func for call in calls if call.is_Function]
    if len(set(functions)) < len(functions):
        return None, 0  # f(a) and f(b) cannot be drawn apart: a might be b
    first, second = np.split(cases.values([*before, *after]), 2)
    with np.errstate(all="ignore"):
        gaps = first - second if one_sided else abs(first - second)
        gaps = (gaps / (1 + abs(first) + abs(second))).max(axis=0)
    # The first cases have the roundest numbers. A wide gap is the easiest to see.
    suspects = [*np.flatnonzero(gaps > 0.03)[:2], *np.flatnonzero(gaps > 1e-11)[-3:]]
    for case in dict.fromkeys(suspects):
        point = cases.point([*before, *after], case)
        if _is_real_gap(before, after, point, one_sided):
            return at_point(before, after, point), 0
    return None, int(np.sum(gaps <= 1e-11))


def refute_order(
    before: Side, after: Side, cases: Cases, small: sp.Symbol, order: int
) -> Counterexample | None:
    """Values at which the gap, over small**order, grows without limit as `small` shrinks."""
    signs = [1] * (not small.is_nonpositive) + [-1] * (not small.is_nonnegative)
    for case, sign in ((case, sign) for case in range(min(3, cases.count)) for sign in signs):
        point = cases.point([*before, *after], case)
        far, near = (
            max(map(abs, _gaps(before, after, {**point, small: sign * size}))) / size**order
            for size in (10 ** (-20 / max(order, 2)), 10 ** (-70 / max(order, 2)))
        )
        if near > 1e3 * (far + 1e-9):
            return at_point(before, after, {**point, small: sign * 0.01})
    return None
