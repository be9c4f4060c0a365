"""SymPy's MatrixSymbols and non-commuting Symbols, which polynomials would silently reorder."""

from collections.abc import Sequence
from functools import reduce
from operator import add, mul

import sympy as sp

from rotlib.teach.proofs.subtrees import subtrees


def commute(expressions: Sequence[sp.Expr]) -> bool:
    return all(e.is_commutative for e in expressions)


def _as_matrix(e: sp.Expr) -> sp.Matrix:
    if e.is_commutative:
        return e * sp.eye(2)
    if e.is_Symbol:
        return sp.MatrixSymbol(e.name, 2, 2).as_explicit()
    if e.is_Add or e.is_Mul:
        return reduce(add if e.is_Add else mul, map(_as_matrix, e.args))
    if e.is_Pow and e.exp.is_Integer:
        return _as_matrix(e.base) ** e.exp
    return sp.ones(2) * sp.nan


def written_out(expressions: Sequence[sp.Expr]) -> list[sp.Expr]:
    """Their entries, with a 2 by 2 matrix for whatever has no size: enough to refute a step."""
    entries: list[sp.Expr] = []
    for e in expressions:
        if isinstance(e, sp.MatrixExpr):
            shapes = [n for m in e.atoms(sp.MatrixExpr) for n in m.shape]
            sizes = {size: 2 for size in subtrees(map(sp.sympify, shapes)) if size.is_Symbol}
            entries += [entry.doit() for entry in e.subs(sizes).as_explicit()]
        else:
            entries += _as_matrix(e)
    return entries


def expand_to_zero(differences: Sequence[sp.Expr], zeros: Sequence[sp.Expr]) -> bool:
    """Whether each, multiplied out in order, is zero or is one of `zeros`."""
    given = [sp.expand((sign * zero).doit()) for zero in zeros for sign in (1, -1)]
    expanded = [sp.expand(difference.doit()).doit() for difference in differences]
    return all(e == 0 or getattr(e, "is_ZeroMatrix", False) or e in given for e in expanded)
