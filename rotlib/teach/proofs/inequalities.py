"""Prove that an expression is not negative, by writing it as a sum of plain facts' products.

The sum is found from numbers, by least squares with no negative weight, and then checked exactly.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations, combinations_with_replacement

import numpy as np
import sympy as sp

from rotlib._arrays import Array
from rotlib.teach.proofs.algebra import all_zero, under_root
from rotlib.teach.proofs.cases import MANY, cases_for
from rotlib.teach.proofs.notation import Term, cross, dot, inner, owner_of
from rotlib.teach.proofs.subtrees import is_unknown, replaced, subtrees, unknowns

_MOST_FACTS, _MOST_FACTORS, _MOST_SEARCH_STEPS = 40, 5, 80
_PI = sp.Dummy("pi", positive=True)


def _is_multiple(e: sp.Expr, fact: sp.Expr) -> bool:
    if unknowns([e]) != unknowns([fact]):
        return False
    ratio = sp.cancel(e / fact)
    return bool(ratio.is_Rational and ratio > 0)


def plainly_not_negative(e: sp.Expr, floors: Sequence[sp.Expr] = ()) -> bool:
    """Whether `e` is built, by sums, products and powers, of squares and of `floors` (each ≥ 0)."""
    if e.is_nonnegative:
        return True
    if e.is_Pow and e.exp.is_Rational:
        # Wherever both lines are real numbers, so is a root in them.
        square = e.exp.is_even and e.base.is_extended_real
        if square or e.exp.q == 2 or plainly_not_negative(e.base, floors):
            return True
    if (e.is_Add or e.is_Mul) and all(plainly_not_negative(part, floors) for part in e.args):
        return True
    return any(_is_multiple(e, floor) for floor in floors)


def _cleared(e: sp.Expr, floors: Sequence[sp.Expr]) -> sp.Expr:
    """`e` times its denominators, each squared if it might be negative."""
    powers: dict[sp.Expr, sp.Expr] = {}
    for part in subtrees([e]):
        if part.is_Pow and part.exp.is_Rational and part.exp < 0:
            signed = part.exp.is_odd and not plainly_not_negative(part.base, floors)
            powers[part.base] = max(powers.get(part.base, 0), int(bool(signed)) - part.exp)
    return e * sp.Mul(*(base**power for base, power in powers.items()))


def _vector_facts(vectors: list[Term], parts: list[sp.Expr]) -> Iterator[sp.Expr]:
    yield from (inner(v, v).value for v in vectors)
    for a, b in combinations(vectors, 2):
        lengths = sp.sqrt(inner(a, a).value) * sp.sqrt(inner(b, b).value)
        yield inner(a, a).value * inner(b, b).value - inner(a, b).value ** 2
        for sign in (1, -1):
            yield inner(a + sign * b, a + sign * b).value
            if any(under_root(part) is not None for part in parts):
                yield lengths + sign * inner(a, b).value
        if a.value[3] == b.value[3] == 0:
            yield from (dot(a, b).value ** 2, inner(cross(a, b), cross(a, b)).value)


def _plain_facts(parts: list[sp.Expr]) -> Iterator[sp.Expr]:
    """What anyone would grant about these subtrees: each thing yielded is at least 0."""
    vectors = {own[0]: own[1] for part in parts if (own := owner_of(part))}
    numbers = [p for p in parts if is_unknown(p) and not owner_of(p) and not p.is_nonnegative]
    for part in parts:
        if isinstance(part, sp.sin | sp.cos):
            yield from (1 - part, 1 + part, 1 - part**2, part**2)
        elif isinstance(part, sp.Abs):
            yield from (part - part.args[0], part + part.args[0])
        elif part.is_Pow and part.exp.is_even and not owner_of(part.base):
            yield part.base**2
    yield from _vector_facts([vectors[name] for name in sorted(vectors)], parts)
    yield from (x**2 for x in numbers)
    scalars = [p for p in parts if is_unknown(p) and not owner_of(p)]
    for x, y in combinations(scalars, 2):
        yield from ((x - y) ** 2, (x + y) ** 2)
    yield from (part**2 for part in parts if owner_of(part))


def _positive_factors(parts: list[sp.Expr]) -> list[sp.Expr]:
    found = [p for p in parts if is_unknown(p) and p.is_nonnegative]
    found += [sp.sqrt(radicand) for p in parts if (radicand := under_root(p)) is not None]
    found += [p for p in parts if isinstance(p, sp.exp)]
    return [factor for factor in dict.fromkeys(found) if unknowns([factor])][:_MOST_FACTORS]


def _is_surd(power: sp.Expr) -> bool:
    return bool(power.base.is_Rational and power.base > 0 and power.exp.is_Rational)


def _exactly(weight: float, surds: Sequence[sp.Expr]) -> sp.Expr:
    """A simple fraction, or one times a constant such as √3, that the weight is close to."""
    for constant in (sp.S.One, *surds):
        ratio = weight / float(constant)
        if abs((simple := Fraction(ratio).limit_denominator(2000)) - ratio) < 1e-8 * (1 + ratio):
            return sp.Rational(simple) * constant
    return sp.S.Zero


def _weights(columns: Array, target: Array) -> dict[int, float] | None:
    """Lawson and Hanson's method: weights, none negative, that give the target exactly."""
    sizes = np.linalg.norm(columns, axis=0) + 1e-300
    # A column that is zero but for rounding would be blown up into noise.
    columns, weights = columns / sizes * (sizes > 1e-9), np.zeros(len(sizes))
    used: list[int] = []
    for _ in range(_MOST_SEARCH_STEPS):
        miss = target - columns[:, used] @ weights[used]
        if np.linalg.norm(miss) <= 1e-10 * (1 + np.linalg.norm(target)):
            return {i: weights[i] / sizes[i] for i in used}
        pull = miss @ columns
        if pull.max() < 1e-13 or pull.argmax() in used:
            break
        used.append(int(pull.argmax()))
        while (best := np.linalg.lstsq(columns[:, used], target)[0]).min(initial=0) < 0:
            now = weights[used]
            weights[used] = now + (best - now) * (now[best < 0] / (now - best)[best < 0]).min()
            used = [i for i in used if weights[i] > 1e-14]
        weights[:], weights[used] = 0, best
    return None


def not_negative(
    e: sp.Expr,
    zeros: Sequence[sp.Expr],
    floors: Sequence[sp.Expr],
    nearby: Sequence[sp.Expr] = (),
) -> bool:
    """A yes is a proof. Plain facts about the expressions `nearby` may be used too."""
    if plainly_not_negative(e, floors):
        return True
    if sp.pi in subtrees([e, *floors]):
        # As an unknown, so that the weights come out rational.
        (e,), zeros, floors, nearby = (
            replaced(s, {sp.pi: _PI}) for s in ([e], zeros, floors, nearby)
        )
        floors = [*floors, _PI - 3, sp.Rational(22, 7) - _PI]
    own = subtrees([e])
    parts = list(dict.fromkeys(own + subtrees(nearby)))
    granted = [*floors, *(n for n in nearby if plainly_not_negative(n, floors))]
    facts = [sp.S.One, *(_cleared(f, floors) for f in granted), *_plain_facts(parts)]
    facts = list(dict.fromkeys(facts))[:_MOST_FACTS]
    factors, target = [sp.S.One, *_positive_factors(own + subtrees(zeros))], _cleared(e, floors)

    surds = [p for p in subtrees([e, *floors]) if p.is_Pow and _is_surd(p)]
    known = [*facts, *factors]
    table = cases_for(tuple(zeros), tuple(floors), MANY).values([*known, target])
    table = table[:, np.isfinite(table).all(axis=0)]
    for most_facts, most_factors in ((1, 1), (1, 4), (2, 2)) if table.size else ():
        products = [
            [*some, *others]
            for some in combinations_with_replacement(range(len(facts)), most_facts)
            for others in combinations_with_replacement(range(len(facts), len(known)), most_factors)
        ]
        columns = table[np.array(products)].prod(axis=1).T
        # Every case counts alike, however large its numbers.
        scale = 1 / np.linalg.norm(columns, axis=1)
        weights = _weights(columns * scale[:, None], table[-1] * scale)
        if weights is not None:
            total = sum(
                _exactly(weight, surds) * sp.Mul(*(known[k] for k in products[i]))
                for i, weight in weights.items()
                if weight > 0
            )
            if all_zero([target - total], zeros, simplify=False):
                return True
    return False
