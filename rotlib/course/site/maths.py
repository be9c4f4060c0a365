"""Saved LaTeX in pieces that can wrap. MathJax breaks a long line, but never a row of a table."""

import html
import re

_ALIGNED = re.compile(
    r"\$+\s*(?:\\displaystyle)?\s*\\begin\{aligned\}(.*)\\end\{aligned\}\s*\$+", re.S
)
_REMARK = re.compile(r"\\qquad\s*\{\\textstyle\\small(.*)\}", re.S)
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\\\(?:\[\w+\])?|\\.|[{}&]", re.S)
_WORDS = re.compile(r"\\text(?:sf)?\{([^{}\\$]*)\}")
_NESTING = {"{": 1, "}": -1, r"\begin": 1, r"\end": -1, r"\left": 1, r"\right": -1}


def _split(latex: str, mark: str) -> list[str] | None:
    """The pieces between marks that are outside all brackets; None if the brackets do not pair."""
    pieces, depth, start = [], 0, 0
    for token in _TOKEN.finditer(latex):
        depth += _NESTING.get(token[0], 0)
        if depth < 0:
            return None
        if depth == 0 and token[0].startswith(mark):
            pieces.append(latex[start : token.start()])
            start = token.end()
    return [piece.strip() for piece in [*pieces, latex[start:]] if piece.strip()]


def separate_formulas(page: str) -> str:
    r"""Let formulas that are displayed side by side wrap one under another.

    >>> print(separate_formulas(r"<p>$$a \qquad b$$</p>"))
    <p class="formulas"><span>\(\displaystyle a\)</span> <span>\(\displaystyle b\)</span></p>
    """

    def separate(display: re.Match[str]) -> str:
        formulas = _split(display[1], r"\qquad") or []
        spans = " ".join(rf"<span>\(\displaystyle {formula}\)</span>" for formula in formulas)
        return f'<p class="formulas">{spans}</p>' if len(formulas) > 1 else display[0]

    return re.sub(r"<p>\$\$([^$]*)\$\$</p>", separate, page)


def _sentence(latex: str) -> str:
    """Words as text, and the maths between them inline."""
    pieces = _WORDS.split(latex)
    if any(p.count("{") != p.count("}") or p.count(r"\left") != p.count(r"\right") for p in pieces):
        pieces = [latex]  # the words are inside a formula
    return "".join(
        html.escape(piece if i % 2 or not piece.strip() else rf"\({piece}\)")
        for i, piece in enumerate(pieces)
    )


def latex_as_html(latex: str) -> str:
    r"""A text/latex output. A derivation becomes lines, each with its reason below it.

    >>> rows = r"& a \\ & \qquad {\textstyle\small \textsf{why}}"
    >>> latex_as_html(r"$\begin{aligned}" + rows + r"\end{aligned}$")
    '<div class="derivation"><div>\\[a\\]</div><p>why</p></div>'
    """
    table = _ALIGNED.fullmatch(latex.strip())
    rows = _split(table[1], r"\\") if table else None
    if rows is None:
        return f"<div>{html.escape(latex)}</div>"
    lines = (
        f"<p>{_sentence(remark[1]).strip()}</p>"
        if (remark := _REMARK.fullmatch(row))
        else rf"<div>\[{html.escape(row)}\]</div>"
        for row in (" ".join(_split(row, "&") or []) for row in rows)
    )
    # A long reason was saved as several rows. Here it wraps by itself.
    return f'<div class="derivation">{"".join(lines).replace("</p><p>", " ")}</div>'
