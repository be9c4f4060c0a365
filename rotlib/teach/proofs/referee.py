"""Decide whether SymPy expressions are zero, or not negative, under stated assumptions.

Sines, cosines and roots become unknowns tied by polynomials (s² + c² = 1), and everything is
reduced modulo those and the assumptions. A yes is a proof; a no means that none was found.
That takes milliseconds where `simplify` can take minutes.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import Any

import sympy as sp
from sympy.polys.groebnertools import groebner

_MOST_OPERATIONS_TO_SIMPLIFY = 120


def _in_base_angles(expressions: list[sp.Expr]) -> list[sp.Expr]:
    """Write sin(θ), cos(θ/2), sin(θ + φ) and the like in one smallest angle for each unknown."""
    exact = [e.replace(sp.tan, lambda x: sp.sin(x) / sp.cos(x)) for e in expressions]
    waves = {wave for e in exact for wave in e.atoms(sp.sin, sp.cos)}
    parts = {wave: sp.expand(wave.args[0]).as_coefficients_dict() for wave in waves}
    bases: dict[sp.Expr, sp.Expr] = {}
    for part in parts.values():
        for angle, multiple in part.items():
            bases[angle] = sp.gcd(bases.get(angle, multiple), multiple)
    units = {angle: sp.pi * base if angle == sp.pi else sp.Dummy() for angle, base in bases.items()}
    rewritten = {
        wave: sp.expand_trig(wave.func(sum(n / bases[a] * units[a] for a, n in part.items())))
        for wave, part in parts.items()
    }
    return [e.xreplace(rewritten) for e in exact]


def _is_half_power(e: sp.Expr) -> bool:
    return bool(e.is_Pow and e.exp.is_Rational and e.exp.q == 2)


@cache
def _unknowns(e: sp.Expr) -> frozenset[sp.Expr]:
    if e.is_Rational:
        return frozenset()
    if e.is_Add or e.is_Mul or (e.is_Pow and e.exp.is_Integer):
        return frozenset().union(*map(_unknowns, e.args))
    if _is_half_power(e):
        return _unknowns(e.base) | {sp.Pow(e.base, sp.S.Half, evaluate=False)}
    if isinstance(e, sp.sin | sp.cos):
        return frozenset({sp.sin(*e.args), sp.cos(*e.args)})
    return frozenset({e})


class _Quotient:
    """Fractions of polynomials in the unknowns, modulo what is known about them."""

    def __init__(self, expressions: list[sp.Expr], zeros: list[sp.Expr]) -> None:
        found = frozenset().union(*map(_unknowns, expressions + zeros))
        unknowns = sorted(found, key=sp.default_sort_key)
        self.ring, *generators = sp.ring([sp.Dummy() for _ in unknowns] or "x", sp.QQ, "grevlex")
        self.known = {u: (g, self.ring.one) for u, g in zip(unknowns, generators, strict=False)}
        self.basis: list[Any] = []

        roots = [u for u in unknowns if _is_half_power(u)]
        circles = [u**2 + sp.cos(*u.args) ** 2 - 1 for u in unknowns if isinstance(u, sp.sin)]
        self.assume([self.fraction(zero)[0] for zero in zeros + circles])
        for r in roots:
            top, bottom = self.fraction(r.base)
            self.assume([self.known[r][0] ** 2 * bottom - top])
        # Two unknowns that cannot be negative are equal if their squares are.
        positives = [u for u in unknowns if u.is_Symbol and u.is_nonnegative]
        for r, s in [*combinations(roots, 2), *product(roots, positives)]:
            if self.is_zero(r.base - (s.base if s in roots else s**2)):
                self.assume([self.known[r][0] - self.known[s][0]])

    def assume(self, polynomials: list[Any]) -> None:
        self.basis = groebner([p for p in self.basis + polynomials if p], self.ring)
        if self.basis == [self.ring.one]:
            raise ValueError("the assumptions contradict each other, so they would prove anything")

    def reduced(self, polynomial: Any) -> Any:
        return polynomial.rem(self.basis) if self.basis else polynomial

    def fraction(self, e: sp.Expr) -> tuple[Any, Any]:
        if e not in self.known:
            top, bottom = map(self.reduced, self._fraction(e))
            if not bottom:
                raise ValueError(f"{e} divides by zero")
            self.known[e] = top, bottom
        return self.known[e]

    def _fraction(self, e: sp.Expr) -> tuple[Any, Any]:
        if e.is_Rational:
            return self.ring(e), self.ring.one
        if e.is_Pow:
            half = _is_half_power(e)
            top, bottom = self.fraction(
                sp.Pow(e.base, sp.S.Half, evaluate=False) if half else e.base
            )
            n = e.exp.p
            return (top**n, bottom**n) if n > 0 else (bottom**-n, top**-n)
        (top, bottom), *rest = map(self.fraction, e.args)
        for p, q in rest:
            if e.is_Mul:
                top, bottom = top * p, bottom * q
            else:
                top, bottom = (top + p, q) if bottom == q else (top * q + p * bottom, bottom * q)
        return top, bottom

    def is_zero(self, e: sp.Expr) -> bool:
        return not self.reduced(self.fraction(e)[0])


def all_zero(expressions: Sequence[sp.Expr], zeros: Sequence[sp.Expr] = ()) -> bool:
    """Whether every expression is zero wherever all of `zeros` are."""
    given = [sp.sympify(e) for e in (*expressions, *zeros)]
    if any(e.has(sp.nan, sp.zoo, sp.oo, sp.Float) for e in given):
        raise ValueError("expected exact, finite numbers: write sympy.Rational(1, 2), not 0.5")
    given = [e.doit() if e.has(sp.Integral, sp.Derivative, sp.Limit, sp.Sum) else e for e in given]
    count, prepared = len(expressions), _in_base_angles(given)
    quotient = _Quotient(prepared[:count], prepared[count:])
    return all(
        quotient.is_zero(polynomial)
        or (sp.count_ops(e) < _MOST_OPERATIONS_TO_SIMPLIFY and sp.simplify(e) == 0)
        for e, polynomial in zip(given, prepared[:count], strict=False)
    )


def _is_multiple(e: sp.Expr, fact: sp.Expr) -> bool:
    ratio = sp.cancel(e / fact)
    return bool(ratio.is_Rational and ratio > 0)


def plainly_not_negative(e: sp.Expr, facts: Sequence[sp.Expr] = ()) -> bool:
    """Whether `e` is built, by sums, products and powers, of squares and of `facts` (each ≥ 0)."""
    if e.is_nonnegative or any(_is_multiple(e, fact) for fact in facts):
        return True
    if e.is_Pow and e.exp.is_Rational:
        square = e.exp.is_even and e.base.is_extended_real
        return bool(square) or plainly_not_negative(e.base, facts)
    return bool(e.is_Add or e.is_Mul) and all(plainly_not_negative(a, facts) for a in e.args)
