"""The steps and assumptions that a derivation is made of, and what it takes to pass each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sympy as sp

from rotlib.teach.proofs import referee
from rotlib.teach.proofs.notation import Term, hold


class FalseStep(ValueError):
    """SymPy could not prove a step from the one before."""


def components(term: Term) -> list[sp.Expr]:
    return list(term.value) if isinstance(term.value, tuple | sp.MatrixBase) else [term.value]


@dataclass(frozen=True)
class Fact:
    """An assumption, as shown and as used."""

    latex: str
    zeros: Sequence[sp.Expr] = ()
    not_negative: Sequence[sp.Expr] = ()


def unit(*terms: Term) -> Fact:
    """Each of these has length 1."""
    shown = " = ".join(rf"\left|{term.latex}\right|" for term in terms)
    return Fact(f"{shown} = 1", [sum(c**2 for c in components(term)) - 1 for term in terms])


def equal(a: Any, b: Any) -> Fact:
    return Fact(f"{hold(a).latex} = {hold(b).latex}", components(hold(a) - b))


def no_more_than(a: Any, b: Any) -> Fact:
    """a ≤ b. The slack of a bound may then use b − a."""
    return Fact(rf"{hold(a).latex} \le {hold(b).latex}", not_negative=[(hold(b) - a).value])


def vanishes(difference: Term, given: Sequence[Fact] = ()) -> bool:
    return referee.all_zero(components(difference), [z for fact in given for z in fact.zeros])


class Step:
    """The line before equals `expression`."""

    relation = "="

    def __init__(self, expression: Any, reason: str) -> None:
        self.term, self.reason = hold(expression), reason

    def follows(self, before: Term, given: Sequence[Fact]) -> bool:
        return vanishes(self.term - before, given)


class AtMost(Step):
    """The line before is at most `expression`.

    `slack` is the difference: a product of squares and given facts, or a list of such to add.
    SymPy checks both that it is the difference and that it cannot be negative.
    """

    relation = r"\le"

    def __init__(self, expression: Any, reason: str, slack: Any) -> None:
        self.parts = [hold(part) for part in (slack if isinstance(slack, list) else [slack])]
        self.slack = sum(self.parts[1:], self.parts[0])
        super().__init__(expression, rf"{reason}; the slack is ${self.slack.latex} \ge 0$")

    def follows(self, before: Term, given: Sequence[Fact]) -> bool:
        facts = [e for fact in given for e in fact.not_negative]
        return vanishes(self.term - before - self.slack, given) and all(
            referee.plainly_not_negative(part.value, facts) for part in self.parts
        )


class Nearly(Step):
    """The line before equals `expression`, but for terms in small**order and above."""

    relation = r"\approx"

    def __init__(self, expression: Any, reason: str, small: sp.Symbol, order: int = 2) -> None:
        if order < 1:
            raise ValueError(f"order: expected 1 or more, got {order}")
        self.small, self.order = small, order
        super().__init__(expression, f"{reason}; what is dropped is $O({sp.latex(small**order)})$")

    def follows(self, before: Term, given: Sequence[Fact]) -> bool:
        gaps = components(self.term - before)
        taylor = [
            g.diff(self.small, n).subs(self.small, 0) for g in gaps for n in range(self.order)
        ]
        return referee.all_zero(taylor, [z for fact in given for z in fact.zeros])


class Argued(Step):
    """A step that the text argues in words. SymPy does not check it, and the reader is told so."""

    def __init__(self, expression: Any, reason: str, relation: str = "=") -> None:
        self.relation = relation
        super().__init__(expression, f"{reason} (argued in words, not checked by SymPy)")

    def follows(self, before: Term, given: Sequence[Fact]) -> bool:
        return True
