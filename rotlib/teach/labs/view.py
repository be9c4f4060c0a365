"""The one widget that shows a lab's scenes, plots and readouts, so that a move is one message."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import anywidget
import numpy as np
import traitlets

from rotlib.teach.labs.plot import Plot
from rotlib.teach.labs.scene import COLORS, Scene

if TYPE_CHECKING:
    from rotlib.teach.labs.painter import Painter

Parts = Sequence[Scene | Plot | Mapping[str, object]]


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


class View(anywidget.AnyWidget):
    _esm, _css = _asset("view.js"), _asset("view.css")

    # "json" describes the panels, and "points" holds every scene's coordinates as float32.
    frame: Any = traitlets.Dict().tag(sync=True)
    # One JPEG a plot, in base64. It travels only when it changes.
    images: Any = traitlets.List().tag(sync=True)
    error = traitlets.Unicode().tag(sync=True)
    # The screen's pixels to each of the page's. Plots drawn any finer would only be slower.
    density = traitlets.CFloat(2).tag(sync=True)
    alt = traitlets.Unicode().tag(sync=True)

    def __init__(self, alt: str) -> None:
        super().__init__(alt=alt)
        self.panels: list[Scene | Plot] = []
        self.readouts: dict[str, str] = {}
        self.painters: dict[int, Painter] = {}

    @traitlets.observe("density")
    def _repaint(self, _change: object) -> None:
        if self.painters:
            self.painters = {}
            self.show([*self.panels, self.readouts])

    def show(self, parts: Sequence[Scene | Plot | Mapping[str, object]]) -> None:
        panels, readouts = [], {}
        for part in parts:
            if isinstance(part, Scene | Plot):
                panels.append(part)
            elif isinstance(part, Mapping):
                readouts.update({str(name): str(value) for name, value in part.items()})
            else:
                raise ValueError(
                    f"expected a Scene, a Plot or a dict of readouts, got {part!r:.80}"
                )
        described = [
            self._plot(i, panel) if isinstance(panel, Plot) else self._scene(panel)
            for i, panel in enumerate(panels)
        ]
        points = [s.points.ravel() for p in panels if isinstance(p, Scene) for s in p.shapes]
        with self.hold_sync():
            self.images = [
                self.painters[i].jpeg if isinstance(panel, Plot) else ""
                for i, panel in enumerate(panels)
            ]
            self.frame = {
                "json": json.dumps({"panels": described, "readouts": list(readouts.items())}),
                "points": np.concatenate([[], *points], dtype="<f4").tobytes(),
            }
            self.error = ""
        self.panels, self.readouts = panels, readouts

    @staticmethod
    def _scene(scene: Scene) -> dict[str, Any]:
        shapes = [
            (*s.points.shape[:2], None if s.color == "ink" else COLORS[s.color], *s[2:])
            for s in scene.shapes
        ]
        return {
            "title": scene.title,
            "reach": scene.reach,
            "camera": scene.camera,
            "shapes": shapes,
        }

    def _plot(self, index: int, plot: Plot) -> dict[str, Any]:
        if index not in self.painters:
            from rotlib.teach.labs.painter import Painter  # matplotlib is slow to import

            self.painters[index] = Painter(self.density)
        painter = self.painters[index]
        painter.paint(plot)
        cursor = None if plot.cursor is None else painter.cursor_box(plot.cursor)
        return {"title": f"Plot of {plot.y[0]} against {plot.x[0]}", "cursor": cursor}
