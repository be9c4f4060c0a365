"""Whiteboard notation: each term is shown just as it was written, and means its SymPy components.

SymPy alone would reorder a sum and cancel P⁻¹·P on sight, and the cancelling is the lesson.
Every function here builds the LaTeX and the meaning from the same arguments, so they cannot part.
"""

from dataclasses import dataclass, replace
from typing import Any

import sympy as sp

from rotlib import _formulas as f

# How tightly a term holds together. A looser one is bracketed inside a tighter one.
SUM, DOT, PRODUCT, ATOM = range(4)

# A SymPy scalar, a SymPy matrix, or a quaternion as (x, y, z, w). A vector is one with w = 0.
Value = Any


def as_quaternion(value: Value) -> Value:
    if isinstance(value, sp.MatrixBase):
        raise ValueError(f"expected a number, vector or quaternion, got a {value.shape} matrix")
    return value if isinstance(value, tuple) else (sp.S.Zero, sp.S.Zero, sp.S.Zero, value)


def _each(value: Value, change: Any) -> Value:
    return tuple(map(change, value)) if isinstance(value, tuple) else change(value)


def _sum(a: Value, b: Value) -> Value:
    if isinstance(a, tuple) or isinstance(b, tuple):
        return tuple(p + q for p, q in zip(as_quaternion(a), as_quaternion(b), strict=True))
    return a + b


def _product(a: Value, b: Value) -> Value:
    if isinstance(a, sp.MatrixBase) and isinstance(b, tuple):
        return *(a * sp.Matrix(b[:3])), sp.S.Zero
    if isinstance(a, tuple) or isinstance(b, tuple):
        return f.product(as_quaternion(a), as_quaternion(b))
    return a * b


@dataclass(frozen=True, eq=False)
class Term:
    """Combine terms, numbers and SymPy expressions with + − * / and **."""

    latex: str
    value: Value
    binding: int = ATOM
    _op_priority = 100  # so that SymPy's operators give way to these

    def inside(self, binding: int) -> str:
        return self.latex if self.binding >= binding else rf"\left({self.latex}\right)"

    def _repr_latex_(self) -> str:
        return rf"$\displaystyle {self.latex}$"

    def __repr__(self) -> str:
        return self.latex

    def __neg__(self) -> "Term":
        return Term(f"-{self.inside(PRODUCT)}", _each(self.value, lambda part: -part), SUM)

    def __add__(self, other: Any) -> "Term":
        other = hold(other)
        sign = "" if other.latex.startswith("-") else "+"
        return Term(f"{self.latex} {sign} {other.latex}", _sum(self.value, other.value), SUM)

    def __sub__(self, other: Any) -> "Term":
        other = hold(other)
        return Term(f"{self.latex} - {other.inside(DOT)}", _sum(self.value, (-other).value), SUM)

    def __mul__(self, other: Any) -> "Term":
        other = hold(other)
        right = other.inside(PRODUCT)
        gap = r" \cdot " if right[0].isdigit() else r" \, "
        return Term(self.inside(PRODUCT) + gap + right, _product(self.value, other.value), PRODUCT)

    def __truediv__(self, other: Any) -> "Term":
        other = hold(other)
        value = _each(self.value, lambda part: part / other.value)
        return Term(rf"\frac{{{self.latex}}}{{{other.latex}}}", value, PRODUCT)

    def __pow__(self, power: int) -> "Term":
        if not isinstance(power, int) or power < 1:
            raise ValueError(f"expected a positive whole power (see inv and root), got {power}")
        value = self.value if power == 1 else _product((self ** (power - 1)).value, self.value)
        return Term(f"{{{self.inside(ATOM)}}}^{{{power}}}", value, PRODUCT)

    def __radd__(self, other: Any) -> "Term":
        return hold(other) + self

    def __rsub__(self, other: Any) -> "Term":
        return hold(other) - self

    def __rmul__(self, other: Any) -> "Term":
        return hold(other) * self

    def __rtruediv__(self, other: Any) -> "Term":
        return hold(other) / self


def hold(expression: Any) -> Term:
    """A number, SymPy expression or matrix as a term, so that what follows keeps its order."""
    if isinstance(expression, Term):
        return expression
    if isinstance(expression, sp.MatrixBase):
        column = expression.shape == (3, 1)
        return Term(sp.latex(expression), (*expression, sp.S.Zero) if column else expression)
    value = sp.sympify(expression, strict=True)
    loose = value.is_Add or value.could_extract_minus_sign()
    simple = value.is_Symbol or value.is_Integer
    return Term(sp.latex(value), value, SUM if loose else ATOM if simple else PRODUCT)


def _unknowns(name: str, parts: str, of: sp.Symbol | None) -> list[sp.Expr]:
    names = [f"{name}_{part}" for part in parts]
    return [sp.Function(n, real=True)(of) if of else sp.Symbol(n, real=True) for n in names]


def quaternion(name: str, of: sp.Symbol | None = None) -> Term:
    """Any four real numbers, shown as `name`. With `of=t` they are functions of t."""
    return Term(name, tuple(_unknowns(name, "xyzw", of)))


def vector(name: str, of: sp.Symbol | None = None) -> Term:
    """Any three real numbers, shown in bold. In a product it is the quaternion with w = 0."""
    bold = rf"\boldsymbol{{{name}}}" if name.startswith("\\") else rf"\mathbf{{{name}}}"
    return Term(bold, (*_unknowns(bold, "xyz", of), sp.S.Zero))


def define(name: str, expression: Any) -> Term:
    """A short name, in LaTeX, for a longer expression."""
    return Term(name, hold(expression).value)


def entries(*parts: Any) -> Term:
    """A vector (x, y, z) or a quaternion (x, y, z, w), written out."""
    terms = [hold(part) for part in parts]
    shown = r",\; ".join(term.latex for term in terms)
    return Term(rf"\left({shown}\right)", (*(term.value for term in terms), sp.S.Zero)[:4])


def written_out(term: Term) -> Term:
    """The same term, with its components on show."""
    if not isinstance(term.value, tuple):
        return hold(term.value)
    return entries(*term.value[: 3 if term.value[3] == 0 else 4])


def mark(expression: Any) -> Term:
    """Box the part that the next step works on."""
    term = hold(expression)
    return Term(rf"\boxed{{{term.latex}}}", term.value, term.binding)


def group(expression: Any) -> Term:
    """Bracket it."""
    return Term(hold(expression).inside(ATOM + 1), hold(expression).value)


def _vector_value(term: Any) -> Value:
    value = as_quaternion(hold(term).value)
    if sp.expand(value[3]) != 0:
        raise ValueError(f"expected a vector, got {hold(term).latex}: take its vector_part")
    return value


def dot(a: Any, b: Any) -> Term:
    shown = rf"{hold(a).inside(PRODUCT)} \cdot {hold(b).inside(PRODUCT)}"
    return Term(shown, f.dot(_vector_value(a), _vector_value(b)), DOT)


def cross(a: Any, b: Any) -> Term:
    shown = rf"{hold(a).inside(PRODUCT)} \times {hold(b).inside(PRODUCT)}"
    return Term(shown, (*f.cross(_vector_value(a), _vector_value(b)), sp.S.Zero), DOT)


def inner(a: Any, b: Any) -> Term:
    """⟨a, b⟩: the dot product of all four components."""
    a, b = hold(a), hold(b)
    pairs = zip(as_quaternion(a.value), as_quaternion(b.value), strict=True)
    return Term(rf"\left\langle {a.latex},\; {b.latex} \right\rangle", sum(p * q for p, q in pairs))


def squared_length(a: Any) -> Term:
    return Term(rf"\left| {hold(a).latex} \right|^2", inner(a, a).value, PRODUCT)


def root(a: Any) -> Term:
    return Term(rf"\sqrt{{{hold(a).latex}}}", sp.sqrt(hold(a).value))


def scalar_part(q: Term) -> Term:
    return Term(f"{{{q.inside(ATOM)}}}_w", q.value[3])


def vector_part(q: Term) -> Term:
    return Term(f"{{{q.inside(ATOM)}}}_{{xyz}}", (*q.value[:3], sp.S.Zero))


def conj(q: Term) -> Term:
    return Term(f"{{{q.inside(ATOM)}}}^{{*}}", f.conjugated(as_quaternion(q.value)), PRODUCT)


def inv(q: Term) -> Term:
    """The inverse of a quaternion or a matrix."""
    matrix = isinstance(q.value, sp.MatrixBase)
    value = q.value.adjugate() / det(q).value if matrix else (conj(q) / squared_length(q)).value
    return Term(f"{{{q.inside(ATOM)}}}^{{-1}}", value, PRODUCT)


def transposed(m: Term) -> Term:
    return Term(rf"{{{m.inside(ATOM)}}}^{{\mathsf{{T}}}}", m.value.T, PRODUCT)


def det(m: Any) -> Term:
    return Term(rf"\det {hold(m).inside(ATOM)}", hold(m).value.det(method="laplace"), PRODUCT)


def R(axis: Term, angle: Any) -> Term:
    """The rotation by `angle` about a unit axis: cos(angle/2) + sin(angle/2)·axis."""
    half = hold(angle).value / 2
    value = (*f.scaled(_vector_value(axis)[:3], sp.sin(half)), sp.cos(half))
    return Term(rf"R_{{{axis.latex}}}{{\left({hold(angle).latex}\right)}}", value)


def turned(q: Term, v: Term) -> Term:
    """q[v]: the vector q·v·q⁻¹."""
    value = (q * replace(v, value=_vector_value(v)) * inv(q)).value
    return Term(rf"{q.inside(ATOM)}{{\left[{v.latex}\right]}}", (*value[:3], sp.S.Zero))


def rate(term: Any, t: sp.Symbol) -> Term:
    """The derivative with respect to t."""
    term = hold(term)
    shown = rf"\frac{{d}}{{d{sp.latex(t)}}} {term.inside(ATOM)}"
    return Term(shown, _each(term.value, lambda part: sp.diff(part, t)), DOT)


X = define(r"\mathbf{X}", entries(1, 0, 0))
Y = define(r"\mathbf{Y}", entries(0, 1, 0))
Z = define(r"\mathbf{Z}", entries(0, 0, 1))
