"""A chain of steps that SymPy checks and the reader walks through."""

import html
import re
from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from rotlib.teach.proofs.notation import hold
from rotlib.teach.proofs.steps import Argued, Fact, FalseStep, Step

_REASON_WIDTH = 78


def _reason_rows(reason: str) -> list[str]:
    """A reason, with $maths$ in it, as rows of LaTeX. Saved LaTeX does not wrap by itself."""
    rows, width = [""], 0
    for word in re.findall(r"(?:\$[^$]*\$|[^\s$])+", reason):
        size = len(re.sub(r"\\[a-zA-Z]+|[{}$^_\\ ]", "", word)) + 1
        if width + size > _REASON_WIDTH:
            rows, width = [*rows, ""], 0
        rows[-1], width = f"{rows[-1]}{word} ", width + size
    return [
        "".join(
            f" {part} " if i % 2 else rf"\textsf{{{part}}}"
            for i, part in enumerate(row.strip().split("$"))
            if part
        )
        for row in rows
    ]


class Derivation(widgets.VBox):
    """`start`, then each step. One that does not follow from the line before raises FalseStep.

    >>> from rotlib.teach.symbolic import conj, inv, quaternion, unit
    >>> q = quaternion("q")
    >>> Derivation(inv(q), Step(conj(q), "the length is 1"), given=[unit(q)])
    Derivation: 1 of 1 steps checked by SymPy
    """

    def __init__(self, start: Any, *steps: Step, given: Sequence[Fact] = ()) -> None:
        if not steps:
            raise ValueError("a derivation needs at least one step")
        self.start, self.steps, self.given = hold(start), steps, given
        before = self.start
        for number, step in enumerate(steps, 1):
            if not step.follows(before, given):
                raise FalseStep(
                    f"step {number} ({step.reason}) could not be proved from the line before: "
                    f"{before.latex}  {step.relation}  {step.term.latex}"
                )
            before = step.term

        self._rows = [self._row(f"{s.relation} {s.term.latex}", s.reason, 2) for s in steps]
        self._position = widgets.Label()
        self.previous = self._button("Previous", lambda: self.shown - 1)
        self.next = self._button("Next step", lambda: self.shown + 1)
        self.show_all = self._button("Show all", lambda: len(steps))
        # The buttons go on top, where they stay under the pointer as the lines appear.
        bar = widgets.HBox([self.previous, self.next, self.show_all, self._position])
        first = self._row(self.start.latex, self._assumptions(), 0)
        super().__init__([bar, first, *self._rows])
        self.add_class("rotlib-derivation")
        self.show(0)

    def _assumptions(self) -> str:
        return "given " + ", ".join(f"${fact.latex}$" for fact in self.given) if self.given else ""

    @staticmethod
    def _row(latex: str, reason: str, indent: int) -> widgets.HTMLMath:
        return widgets.HTMLMath(
            '<div style="display:flex; flex-wrap:wrap; align-items:center; gap:0 2em; '
            f'padding:4px 0 4px {indent}em">'
            f'<span style="font-size:1.15em">$\\displaystyle {html.escape(latex)}$</span>'
            f'<span style="color:var(--jp-content-font-color2)">{html.escape(reason)}</span></div>'
        )

    def _button(self, label: str, count: Any) -> widgets.Button:
        button = widgets.Button(description=label, layout={"width": "auto"})
        button.on_click(lambda _: self.show(count()))
        return button

    def show(self, count: int) -> None:
        """Show the first `count` steps."""
        self.shown = min(max(count, 0), len(self.steps))
        for i, row in enumerate(self._rows):
            row.layout.display = None if i < self.shown else "none"
        self._position.value = f"step {self.shown} of {len(self.steps)}"

    def latex(self) -> str:
        """The whole derivation, for a reader with no kernel."""
        lines = [(f"& {self.start.latex}", self._assumptions())]
        lines += [(rf"{s.relation}\; & {s.term.latex}", s.reason) for s in self.steps]
        note = r" \\ & \qquad {{\textstyle\small {}}}".format
        blocks = [line + "".join(map(note, filter(None, _reason_rows(why)))) for line, why in lines]
        return r"$\displaystyle \begin{aligned}" + r" \\[6pt] ".join(blocks) + r"\end{aligned}$"

    def __repr__(self) -> str:
        checked = sum(not isinstance(step, Argued) for step in self.steps)
        return f"Derivation: {checked} of {len(self.steps)} steps checked by SymPy"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**kwargs), "text/latex": self.latex()}
