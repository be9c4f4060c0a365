"""Put each label near its point, where it covers the least. It matches labels.js."""

import numpy as np

from rotlib._arrays import Array

_CELL, _HALF_HEIGHT = 4, 7  # pixels
_COMPASS = [(0, -1), (1, 0), (-1, 0), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)]
# Each is a share of the label's own size, and some pixels more.
_RINGS = [(0, 0), (0.5, 0), (1, 3), (1, 9), (1, 17), (1, 28), (1, 44)]


class Crowding:
    """A coarse map of how much it would cost to cover each part of a picture."""

    def __init__(self, width: float, height: float) -> None:
        self.size = np.array([width, height])
        self.cells = np.zeros((self.size // _CELL + 1).astype(int))

    def add_lines(self, starts: Array, ends: Array) -> None:
        steps = min(200, int(np.abs(ends - starts).sum(axis=-1).max(initial=0) / _CELL) + 2)
        points = np.linspace(starts, ends, steps).reshape(-1, 2)
        inside = points[((points >= 0) & (points < self.size)).all(axis=1)]
        at = tuple((inside // _CELL).astype(int).T)
        self.cells[at] = np.maximum(self.cells[at], 1)

    def cover(self, x: float, y: float, across: float, down: float, claim: float = 0) -> float:
        """The cost of a box, by its centre and half sizes. Each cell then costs `claim` or more."""
        left, top = (max(0, int(edge // _CELL)) for edge in (x - across, y - down))
        right, bottom = (max(0, int(edge // _CELL) + 1) for edge in (x + across, y + down))
        box = self.cells[left:right, top:bottom]
        cost = box.sum()
        np.maximum(box, claim, out=box)
        return cost

    def place(self, x: float, y: float, half: float) -> tuple[float, float]:
        """The centre for a label of that half width."""
        (width, height), edge, choices = self.size, _HALF_HEIGHT + 2, []
        for share, gap in _RINGS:
            for across, down in _COMPASS:
                u = min(max(x + across * (share * half + gap), half), width - half)
                v = min(max(y + down * (share * _HALF_HEIGHT + gap), edge), height - edge)
                choices.append(
                    (2 * share + gap / 4 + 2 * self.cover(u, v, half, _HALF_HEIGHT), u, v)
                )
        _, u, v = min(choices, key=lambda choice: choice[0])
        self.cover(u, v, half, _HALF_HEIGHT, claim=100)
        return u, v
