"""Assumptions, each as it is shown and as it is used."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import sympy as sp

from rotlib.teach.proofs.notation import Term, hold, parts_of, side_by_side


@dataclass(frozen=True)
class Fact:
    latex: str
    zeros: Sequence[sp.Expr] = ()
    not_negative: Sequence[sp.Expr] = ()


def unit(*terms: Term) -> Fact:
    """Each of these has length 1."""
    held = [hold(term) for term in terms]
    shown = " = ".join(rf"\left|{term.latex}\right|" for term in held)
    return Fact(f"{shown} = 1", [sum(c**2 for c in parts_of(term)) - 1 for term in held])


def equal(a: Any, b: Any) -> Fact:
    pairs = zip(*side_by_side(hold(a), hold(b)), strict=True)
    return Fact(f"{hold(a).latex} = {hold(b).latex}", [p - q for p, q in pairs])


def no_more_than(a: Any, b: Any, *more: Any) -> Fact:
    """a ≤ b, and b ≤ the next, and so on. The slack of a bound may then use b − a."""
    chain = [hold(part) for part in (a, b, *more)]
    floors = [high.number() - low.number() for low, high in zip(chain, chain[1:], strict=False)]
    return Fact(r" \le ".join(term.latex for term in chain), not_negative=floors)


def in_words(given: Sequence[Fact]) -> str:
    return "given " + ", ".join(f"${fact.latex}$" for fact in given) if given else ""
