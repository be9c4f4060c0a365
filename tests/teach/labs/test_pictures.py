"""The geometry of shapes, axes and labels, before anything paints it."""

from itertools import combinations

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from rotlib.teach import Plot, arc, arrow, circle, curve, dots, level, placed, spots
from rotlib.teach.labs.axes import Scale, aspect, fitted
from rotlib.teach.labs.labels import Crowding
from tests.support import CORNERS

DIRECTIONS = [q[:3] for q in CORNERS if q[3] == 0]


def test_placed_scales_then_rotates_then_moves():
    for q in CORNERS:
        (shape,) = placed(dots([1, 2, 3]), 3 * q, at=[4, 5, 6], size=2)
        expected = Rotation.from_quat(q).apply([2, 4, 6]) + [4, 5, 6]
        np.testing.assert_allclose(shape.points[0, 0], expected, atol=1e-12)
    with pytest.raises(ValueError, match="q: .*not all zero"):
        placed([], [0, 0, 0, 0])


def test_an_arrows_head_is_a_cone_at_its_tip():
    for v in DIRECTIONS:
        shaft, head = arrow(v, start=[1, 2, 3])
        rim = head.points[:, 0] - shaft.points[-1, 1]
        np.testing.assert_allclose(shaft.points[0, 0], [1, 2, 3])
        np.testing.assert_allclose(head.points[0, 2], v + [1, 2, 3], atol=1e-12)
        np.testing.assert_allclose(rim @ v, 0, atol=1e-12)
        np.testing.assert_allclose(np.linalg.norm(rim, axis=1), 0.36 * 0.12)


def test_arcs_and_circles_turn_about_their_axis():
    for axis in DIRECTIONS:
        end = arc(2 * axis, [1, 2, 3], -2)[0].points[-1, 1]
        np.testing.assert_allclose(end, Rotation.from_rotvec(-2 * axis).apply([1, 2, 3]), atol=1e-9)
        np.testing.assert_allclose(circle(axis, 2, 0.5) @ axis, 2 * np.cos(0.5))


@pytest.mark.parametrize(
    ("axis", "texts"),
    [
        (("t", 0, 1, False), "0 0.2 0.4 0.6 0.8 1"),
        (("a (°)", -180, 180, False), "−180 −90 0 90 180"),
        (("e", 1e-3, 20, True), "0.001 0.01 0.1 1 10"),
        (("e", 1e-7, 1e6, True), "10⁻⁶ 10⁻⁴ 10⁻² 10⁰ 10² 10⁴ 10⁶"),
        (("flat", 3, 3, False), "2 2.5 3 3.5 4"),
    ],
)
def test_ticks(axis, texts):
    assert [text for _, text in Scale(*axis).ticks] == texts.split()


def test_data_that_leaves_the_plot_is_marked_at_the_edge():
    def pointers(*marks, **options):
        plot = Plot(*marks, x=("x", 0, 4), y=("y", 1, 100), **options)
        return [(m.style, *m.x, *m.y) for m in fitted(plot) if m.kind == "beyond" and m.x.size]

    assert pointers(curve([0, 4], [1, 100])) == []
    assert pointers(curve(range(5), [9, 200, 300, 200, 9])) == [("^", 0.5, 1)]
    assert pointers(spots(1, 0), level(1e3), log="y") == [("v", 0.25, 0), ("^", 1, 1)]
    assert pointers(spots(-1, 1)) == [("<", 0, 0)]


def test_equal_scales_and_bad_axes():
    assert aspect(Plot(x=("x", -2, 2), y=("y", 0, 1), equal=True)) == 0.25
    with pytest.raises(ValueError, match="y: expected positive"):
        fitted(Plot(x=("x", 0, 1), y=("y", 0, 1), log="y"))
    with pytest.raises(ValueError, match="as many x as y"):
        curve([1, 2], [1, 2, 3])


def test_labels_of_one_point_cover_neither_each_other_nor_its_line():
    crowding = Crowding(400, 300)
    crowding.add_lines(np.array([[0, 150]]), np.array([[400, 150]]))
    places = [crowding.place(200, 150, half=20) for _ in range(4)]
    assert all(7 <= abs(y - 150) < 40 for _, y in places)
    assert all(abs(x - u) >= 40 or abs(y - v) >= 14 for (x, y), (u, v) in combinations(places, 2))
