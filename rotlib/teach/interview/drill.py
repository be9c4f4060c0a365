"""Two ways to be asked: an endless drill, and a mock interview against the clock."""

import time
from collections.abc import Callable, Mapping, Sequence
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np

from rotlib.teach.interview import pages
from rotlib.teach.interview.card import Card, Page, button, set_visible
from rotlib.teach.interview.progress import Progress
from rotlib.teach.interview.questions import LEVELS, Question
from rotlib.teach.labs.controls import choice, slider
from rotlib.teach.text import Table

_POINTS = {"missed": 0.0, "shaky": 0.5, "known": 1.0}


def next_question(
    pool: Sequence[Question],
    records: Mapping[str, Mapping[str, Any]],
    just_asked: str | None,
    random: np.random.Generator,
) -> Question:
    """Missed ones first, then unseen, shaky and known ones, the longest ago first in each.

    The one just asked waits a turn, since its answer is still on the screen.
    """

    def urgency(question: Question) -> tuple[Any, ...]:
        record = records.get(question.id, {"rating": "unseen", "turn": random.random()})
        rank = ("missed", "unseen", "shaky", "known").index(record["rating"])
        return question.id == just_asked, rank, record["turn"]

    return min(pool, key=urgency)


class _Practice(widgets.VBox):
    _name: str
    _sample: slice  # the questions that its saved form shows

    def __init__(self, questions: Sequence[Question], progress: Progress | None) -> None:
        super().__init__()
        self.add_class("rotlib-drill")
        self.questions, self.progress = questions, progress or Progress()
        self.random = np.random.default_rng()
        self.level = choice("level", ["any", *LEVELS])
        self.status, self.warning = widgets.Label(), widgets.HTML()

    def _at_level(self) -> list[Question]:
        return [q for q in self.questions if self.level.value in ("any", q.level)]

    def _with_file(self, action: Callable[[], Any]) -> Any:
        """Practice goes on if the file cannot be used, and the reader is told."""
        result = None
        try:
            result, message = action(), self.progress.notice
        except (OSError, ValueError) as error:
            message = f"Progress is not being saved: {error}"
        self.warning.value = f'<b role="alert">{escape(message)}</b>' if message else ""
        return result

    def __repr__(self) -> str:
        return f"{self._name}, over {len(self.questions)} questions. {pages.HOW_TO_START}"

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        """With a form for where no widget can show: a saved notebook, or a still page."""
        still = pages.still_practice(self._name, self.questions[self._sample])
        return {**super()._repr_mimebundle_(**kwargs), "text/plain": repr(self), "text/html": still}


class Drill(_Practice):
    """Pick topics and a level, and be asked. Each rating is saved at once."""

    _name, _sample = "The drill", slice(0, 1)

    def __init__(self, questions: Sequence[Question], progress: Progress | None = None) -> None:
        super().__init__(questions, progress)
        self.topics = {
            q.topic: widgets.Checkbox(
                True, description=q.topic, indent=False, layout={"width": "170px"}
            )
            for q in {q.topic: q for q in questions}.values()
        }
        self.card = Card(self._rated)
        self.start = button("Ask me", self._ask, button_style="primary")
        boxes = widgets.HBox(list(self.topics.values()), layout={"flex_flow": "row wrap"})
        bar = widgets.HBox([self.start, self.level])
        self.children = [boxes, bar, self.status, self.warning, self.card]

    def _ask(self) -> None:
        pool = [q for q in self._at_level() if self.topics[q.topic].value]
        if not pool:
            self.status.value = "No question fits: tick more topics, or change the level."
            self.card.ask(None)
            return
        records = self._with_file(self.progress.records) or {}
        ratings = [records.get(q.id, {}).get("rating", "unseen") for q in pool]
        self.status.value = ", ".join(f"{ratings.count(r)} {r}" for r in (*_POINTS, "unseen"))
        last = self.card.question.id if self.card.question else None
        self.card.ask(next_question(pool, records, last, self.random).posed(self.random))

    def _rated(self, question: Question, rating: str) -> None:
        self._with_file(lambda: self.progress.record(question.id, rating))
        warning = self.warning.value
        self._ask()
        self.warning.value = self.warning.value or warning


class MockInterview(_Practice):
    """A few questions against the clock, then a score by topic and the sections to reread."""

    _name, _sample = "The mock interview", slice(9, None, 20)

    def __init__(
        self,
        questions: Sequence[Question],
        progress: Progress | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(questions, progress)
        self._clock, self._deadline = clock, 0.0
        self._asked: list[Question] = []
        self._ratings: list[str] = []
        self.count, self.minutes = (
            slider("questions", 3, 15, 8),
            slider("time (minutes)", 1, 45, 15),
        )
        self.card, self.report = Card(self._rated), Page()
        self.start = button("Start the interview", self._begin, button_style="primary")
        self.stop = button("End now", self._finish)
        # A hidden player is a timer that runs in the browser, so the kernel needs no thread.
        self.ticker = widgets.Play(max=10**6, interval=1000)
        self.ticker.observe(lambda _: self._tick(), "value")
        set_visible(False, self.stop, self.ticker)
        settings = widgets.HBox(
            [self.count, self.minutes, self.level], layout={"flex_flow": "row wrap"}
        )
        bar = widgets.HBox([self.start, self.stop, self.status, self.ticker])
        self.children = [settings, bar, self.warning, self.card, self.report]

    def _begin(self) -> None:
        pool = self._at_level()
        picks = self.random.permutation(len(pool))[: self.count.value]
        self._asked, self._ratings = [pool[i].posed(self.random) for i in picks], []
        self._deadline = self._clock() + 60 * self.minutes.value
        self.report.show()
        self._set_running(True)
        self._advance()

    def _set_running(self, running: bool) -> None:
        self.ticker.playing = running
        set_visible(running, self.stop)
        set_visible(not running, self.start)

    def _advance(self) -> None:
        if len(self._ratings) == len(self._asked):
            self._finish()
        else:
            self.card.ask(self._asked[len(self._ratings)])
            self._tick()

    def _tick(self) -> None:
        if self.card.question is None:
            return
        left = round(self._deadline - self._clock())
        place = f"Question {len(self._ratings) + 1} of {len(self._asked)}"
        self.status.value = f"{place}, {left // 60}:{left % 60:02d} left"
        if left <= 0:
            self._finish("Time is up.")

    def _rated(self, question: Question, rating: str) -> None:
        self._ratings.append(rating)
        self._with_file(lambda: self.progress.record(question.id, rating))
        self._advance()

    def _finish(self, reason: str = "Finished.") -> None:
        self.card.ask(None)
        self._set_running(False)
        unanswered = len(self._asked) - len(self._ratings)
        points = [_POINTS[rating] for rating in self._ratings] + [0.0] * unanswered
        by_topic: dict[str, list[float]] = {}
        for question, earned in zip(self._asked, points, strict=True):
            by_topic.setdefault(question.topic, []).append(earned)
        rows = [(topic, f"{sum(earned):g} of {len(earned)}") for topic, earned in by_topic.items()]
        weak = sorted(
            {q.section for q, earned in zip(self._asked, points, strict=True) if earned < 1}
        )
        reread = "".join(f"<li>{pages.link(section)}</li>" for section in weak)
        self.status.value = f"{reason} You scored {sum(points):g} of {len(points)}."
        self.report.show(
            f"{Table(['topic', 'score'], rows).data}"
            + (f"<p><b>Reread</b></p><ul>{reread}</ul>" if weak else "<p>Nothing to reread.</p>")
        )
