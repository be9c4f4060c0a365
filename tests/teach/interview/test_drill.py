import csv

import pytest

from rotlib.teach.interview import Drill, MockInterview, Problem, Progress, Question, export_anki


def question(name, topic="vectors", level="junior", **more):
    texts = f"{name} <b>?", 'Say\t"this".', "Not that.", "And then?"
    return Question(name, topic, level, "explain", *texts, f"01_a.ipynb#{name}", **more)


BANK = [question("a"), question("b"), question("c"), question("d", "torque", "senior")]
SUM = question("sum", draw=lambda random: Problem({}, [1, -2], {"Signs.": [-1, 2]}))


@pytest.fixture
def progress(tmp_path):
    return Progress(tmp_path / "drill_progress.json")


def answer(practice, rating):
    asked = practice.card.question
    practice.card.reveal.click()
    practice.card.ratings[rating].click()
    return asked.id


def test_what_was_missed_comes_back_first_after_a_restart(progress):
    drill = Drill(BANK, progress)
    drill.start.click()
    assert not progress.path.exists() and "<b>?" not in drill.card.front.html
    answer(drill, "known")
    missed = answer(drill, "missed")
    assert answer(drill, "known") != missed == drill.card.question.id

    restarted = Drill(BANK, Progress(progress.path))
    restarted.start.click()
    assert restarted.card.question.id == missed


def test_topics_and_level_choose_the_pool(progress):
    drill = Drill(BANK, progress)
    drill.topics["vectors"].value = False
    drill.start.click()
    assert drill.card.question.id == "d"
    drill.level.value = "junior"
    drill.start.click()
    assert drill.card.question is None and "No question" in drill.status.value


def test_a_double_click_rates_once(progress):
    drill = Drill(BANK, progress)
    drill.start.click()
    answer(drill, "known")
    drill.card.ratings["known"].click()
    assert len(progress.records()) == 1


@pytest.mark.parametrize(
    ("typed", "words", "rating"),
    [("(1.00, −2)", "Right", "known"), ("-1 2", "Signs.", "missed"), ("", "Say", "missed")],
)
def test_numbers_are_marked(progress, typed, words, rating):
    drill = Drill([SUM], progress)
    drill.start.click()
    for unreadable in ("__import__('os')", "nan, 1", "1"):
        drill.card.attempt.value = unreadable
        drill.card.reveal.click()
        assert "Type 2 numbers" in drill.card.back.html
    drill.card.attempt.value = typed
    drill.card.reveal.click()
    assert words in drill.card.back.html
    drill.card.onward.click()
    assert progress.records()["sum"]["rating"] == rating


def test_the_drill_goes_on_and_says_so_if_it_cannot_save(progress):
    progress.path.write_bytes(b'{"version": 9}')
    drill = Drill(BANK, progress)
    drill.start.click()
    assert answer(drill, "known") != drill.card.question.id
    assert "not being saved" in drill.warning.value


def test_a_mock_interview_ends_when_the_time_is_up(progress):
    now = [0.0]
    mock = MockInterview(BANK, progress, clock=lambda: now[0])
    mock.start.click()
    known, shaky = answer(mock, "known"), answer(mock, "shaky")
    assert "3 of 4, 15:00" in mock.status.value
    now[0] = 901
    mock.ticker.value += 1
    assert "Time is up. You scored 1.5 of 4" in mock.status.value and mock.card.question is None
    report = mock.report.html
    assert f"#{shaky}" in report and f"#{known}" not in report and "torque" in report
    assert len(progress.records()) == 2


def test_cards_read_back_and_overwrite_nothing(tmp_path):
    taken = tmp_path / "cards.txt"
    taken.write_bytes(b"mine")
    path = export_anki(BANK, taken)
    assert taken.read_bytes() == b"mine" and export_anki(BANK, taken) == path
    lines = [x for x in path.read_text(encoding="utf-8").splitlines() if not x.startswith("#")]
    front, back, tags, guid = list(csv.reader(lines, delimiter="\t"))[3]
    assert "d &lt;b&gt;?" in front and "Say\t&quot;this" in back
    assert (tags, guid) == ("rotlib::torque rotlib::senior", "rotlib-d")


@pytest.mark.parametrize("kind", [Drill, MockInterview])
def test_the_saved_form_says_how_to_start_and_has_a_question_to_try(kind, progress):
    saved = kind(BANK * 3, progress)._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in saved
    for form in (saved["text/plain"], saved["text/html"]):
        assert "Run this chapter" in form and "run the cell" not in form
    assert "&lt;b&gt;?" in saved["text/html"] and "<summary>Answer" in saved["text/html"]
    assert not progress.path.exists()
