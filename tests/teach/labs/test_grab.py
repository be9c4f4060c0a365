"""Drags, as the kernel meets them. The handle's place is a closed form of the sliders."""

import numpy as np
import pytest

from rotlib.teach import Lab, Scene, handle, slider


def on_sphere(yaw, pitch):
    yaw, pitch = np.radians([yaw, pitch])
    return np.array([np.sin(yaw) * np.cos(pitch), np.sin(pitch), np.cos(yaw) * np.cos(pitch)])


def globe(yaw=0, pitch=0, span=180):
    draws = []

    def draw(yaw, pitch):
        draws.append((yaw, pitch))
        return Scene(handle(on_sphere(yaw, pitch), "yaw", "pitch"))

    yaws, pitches = slider("yaw", -span, span, yaw), slider("pitch", -90, 90, pitch)
    return Lab(draw, alt="", yaw=yaws, pitch=pitches), draws


def values(lab):
    return [control.value for control in lab.controls.values()]


def ray(eye, target):
    return [eye, np.subtract(target, eye)]


def test_a_smooth_drag_follows_closely_on_few_drawings():
    lab, draws = globe()
    path = [(40 * np.sin(t), 30 * np.sin(2 * t)) for t in np.linspace(0, 6, 100)]
    for angles in path:
        lab.pull(0, ray([0, 0, 8], on_sphere(*angles)), drag=1, last=False)
        assert values(lab) == pytest.approx(angles, abs=1.5)
    assert len(draws) < 1.5 * len(path)
    assert all(type(value) is int for pair in draws for value in pair)


def test_one_long_jump_arrives():
    random = np.random.default_rng(0)
    for start, end in random.integers(-70, 70, (60, 2, 2)).tolist():
        lab, _ = globe(*start)
        lab.pull(0, ray([0, 0, 80], on_sphere(*end)))
        assert on_sphere(*values(lab))[:2] == pytest.approx(on_sphere(*end)[:2], abs=0.02)


@pytest.mark.parametrize(("span", "end"), [(180, -160), (175, 175)])
def test_a_whole_turn_wraps_and_less_stops_while_the_other_slider_follows(span, end):
    lab, _ = globe(170, span=span)
    for yaw in range(170, 201, 5):
        lab.pull(0, ray([0, 0, -80], on_sphere(yaw, 10)), drag=1, last=False)
    assert values(lab) == pytest.approx([end, 10], abs=1)


@pytest.mark.parametrize("yaw", [90, 180, -135])
def test_it_leaves_a_pole_in_any_direction(yaw):
    lab, _ = globe(0, 90)
    lab.pull(0, ray([0, 8, 0], on_sphere(yaw, 60)))
    assert on_sphere(*values(lab)) == pytest.approx(on_sphere(yaw, 60), abs=0.02)


def test_a_pointer_out_of_reach_leaves_the_handle_on_the_near_rim():
    lab, draws = globe()
    for x in np.linspace(0, 3, 60):
        lab.pull(0, ray([x, x / 2, 8], [x, x / 2, 0]), drag=1, last=False)
    assert on_sphere(*values(lab))[:2] == pytest.approx(np.array([2, 1]) / 5**0.5, abs=0.05)
    assert len(draws) < 2 * 60


@pytest.mark.parametrize(("step", "x", "expected"), [(0.5, 0.7, 0.5), (0.5, 0.8, 1), (0.1, 9, 2)])
def test_a_stepped_slider_takes_its_nearest_value(step, x, expected):
    lab = Lab(lambda x: Scene(handle([x, 0, 0], "x")), alt="", x=slider("x", 0, 2, 0.0, step))
    lab.pull(0, ray([x, 0, -8], [x, 0, 0]))
    assert values(lab) == [expected]


def test_a_drag_stops_short_of_values_that_the_lab_refuses():
    def draw(x):
        return Scene(handle([x if x <= 1 else np.nan, 0, 0], "x"))

    lab = Lab(draw, alt="", x=slider("x", 0, 2, 0, 0.01))
    lab.pull(0, ray([2, 0, -8], [2, 0, 0]))
    assert 0.9 < values(lab)[0] <= 1 and not lab.view.error


def test_a_drag_simulates_only_if_its_own_slider_does():
    runs = []
    lab = Lab(
        lambda y, x: Scene(handle([x, y, 0], "x"), handle([-1, y, 0], "height")),
        simulate=lambda height: runs.append(height) or height,
        alt="", x=slider("x", 0, 1, 0, 0.01), height=slider("height", 0, 1, 0, 0.01),
    )  # fmt: skip
    lab.pull(0, ray([0.5, 0, -8], [0.5, 0, 0]))
    assert runs == [0]
    lab.pull(1, ray([-1, 0.2, -8], [-1, 0.2, 0]), last=False)
    assert values(lab) == pytest.approx([0.5, 0.2], abs=0.011) and len(runs) <= 5


def test_a_slider_that_both_draws_and_simulates_simulates_once_a_move():
    runs = []
    lab = Lab(
        lambda square, x: (Scene(handle([x, 0, 0], "x")), {"square": square}),
        simulate=lambda x: runs.append(x) or x * x,
        alt="", x=slider("x", 0, 1, 0, 0.1),
    )  # fmt: skip
    lab.pull(0, ray([0.5, 0, -8], [0.5, 0, 0]))
    assert runs == [0, 0.5] and lab.view.readouts == {"square": "0.25"}


def test_a_handle_must_name_a_slider():
    with pytest.raises(ValueError, match="'y'"):
        Lab(lambda x: Scene(handle([x, 0, 0], "y")), alt="", x=slider("x", 0, 2, 0))
