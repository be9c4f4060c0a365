import io
import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from rotlib.teach import Lab, Plot, Scene, Table, csharp, curve, dots, only, slider
from rotlib.teach.labs.still import still_picture
from rotlib.teach.labs.view import View


def test_an_exception_is_shown_in_place_and_the_lab_recovers():
    lab = Lab(lambda n: {"inverse": 1 / n}, alt="", n=slider("n", 0, 4, 2))
    lab.controls["n"].value = 0
    assert lab.view.error.startswith("ZeroDivisionError")
    lab.controls["n"].value = 4
    assert (lab.view.error, lab.view.readouts) == ("", {"inverse": "0.25"})


def test_a_lab_that_cannot_start_fails_its_cell():
    with pytest.raises(ValueError, match="NaN"):
        Lab(lambda n: Scene(dots([np.nan, 0, n])), alt="", n=slider("n", 0, 4, 2))
    with pytest.raises(ValueError, match="'m'"):
        Lab(lambda n: {}, alt="", presets={"typo": {"m": 1}}, n=slider("n", 0, 4, 2))


def test_later_cells_cannot_change_a_lab():
    notebook = {"np": np}
    exec("A = np.ones(2)\ndef g(n): return A.sum() * n\ndef draw(n): return {'v': g(n)}", notebook)
    lab = Lab(notebook["draw"], alt="", n=slider("n", 0, 4, 2))
    exec("A[:] = 9\ndef g(n): return 0", notebook)
    lab.controls["n"].value = 3
    assert lab.view.readouts == {"v": "6.0"}


def test_a_simulation_runs_only_when_its_own_parameters_change():
    runs = []
    lab = Lab(
        lambda total, time: {"v": total + time},
        simulate=lambda a, b: runs.append((a, b)) or a + b,
        alt="", play="time", presets={"both": {"a": 5, "b": 6}},
        **{name: slider(name, 0, 9, 1) for name in ("a", "b", "time")},
    )  # fmt: skip
    lab.player.value = 3
    assert lab.view.readouts == {"v": "6"}
    lab.set(**lab.presets["both"])
    assert runs == [(1, 1), (5, 6)] and lab.view.readouts == {"v": "12"}


def test_playing_stops_at_the_end_and_starts_over():
    lab = Lab(lambda t: {"t": t}, alt="", play="t", t=slider("t", 0, 1, 0.5, 0.25))
    seen = []
    for playing in (True, None, None, True, None):
        lab.player.playing = playing or lab.player.playing
        lab.player.value += 1
        seen.append(lab.controls["t"].value)
    assert seen == [0.75, 1, 1, 0, 0.25]


def test_the_still_picture_is_left_handed():
    scene = Scene(
        dots([1, 0, 0], "red", 30), dots([0, 1, 0], "green", 30), camera=(0, 0), axes=False
    )
    data, metadata = Lab(lambda: scene, alt="Two dots.")._repr_mimebundle_()
    pixels = np.asarray(Image.open(io.BytesIO(data["image/png"])).convert("RGB"), dtype=int)
    red, green = (
        np.argwhere(pixels[..., i] - pixels[..., 2] > 60 + 50 * (1 - i)).mean(axis=0)
        for i in (0, 1)
    )
    # Seen from behind, looking along +Z: X is to the right, and Y is up.
    assert red[1] > green[1] + 100 and green[0] < red[0] - 100
    assert metadata["image/png"]["alt"] == "Two dots."


def test_a_table_shows_text_as_text():
    assert "<b>" not in Table(["<b>"], [["<b>x</b>"]]).data


def test_a_preset_resets_the_rest_unless_it_says_only():
    presets = {"whole": {"a": 5}, "part": only(a=6)}
    controls = {name: slider(name, 0, 9, 1) for name in "ab"}
    lab = Lab(lambda a, b: {"v": (a, b)}, alt="Two numbers.", presets=presets, **controls)
    for name, expected in (("part", (6, 3)), ("whole", (5, 1)), ("Reset", (1, 1))):
        lab.change(b=3)
        next(button for button in lab.children[1].children if button.description == name).click()
        assert repr(lab) == f"Lab: Two numbers.\nv: {expected}"


def test_a_view_is_first_sent_with_its_picture():
    view = View("")
    assert view.comm is None
    view.show([Scene(dots([0, 0, 0]))])
    assert view.comm and json.loads(view.get_state()["frame"])["rows"] == [["scene"]]


def test_a_move_is_one_message_with_only_what_changed():
    def draw(t, top):
        return Scene(), Plot(curve([0, 1], [0, top]), x=("t", 0, 4), y=("y", 0, 4), cursor=t)

    lab = Lab(draw, alt="", t=slider("t", 0, 4, 0), top=slider("top", 0, 4, 1))
    sent = []
    lab.view.comm.send = lambda data, buffers: sent.append([*data["state"], *data["buffer_paths"]])
    lab.change(t=1)
    lab.change(top=2)
    assert sent == [["frame"], ["frame", ["series"]]]


def test_a_lone_panels_still_is_just_that_panel():
    view = View("")
    view.show([Scene()])
    png, width = still_picture(view, {})
    assert (width, Image.open(io.BytesIO(png)).size) == (400, (600, 480))


def test_a_lab_runs_with_no_matplotlib_or_pillow_and_loads_no_sympy():
    program = """
import sys
sys.modules.update(matplotlib=None, PIL=None, sympy=None)
from rotlib.teach import *
plot = Plot(heatmap([[0, 1]], "h", 0, 1), x=("x", 0, 1), y=("y", 0, 1))
print(*Lab(lambda: (Scene(aircraft()), plot), alt="")._repr_mimebundle_()[0])
"""
    kinds = subprocess.check_output([sys.executable, "-c", program], encoding="utf-8")
    assert "widget-view" in kinds and "image/png" not in kinds


def test_csharp_stays_markdown_and_its_button_holds_it_as_text(tmp_path, monkeypatch):
    source, shown = '// "</script><b>\n', []
    (tmp_path / "a.cs").write_text(source, encoding="utf-8")
    monkeypatch.setattr("rotlib.teach.text.display", lambda output, **_: shown.append(output))
    listing = csharp(tmp_path / "a.cs")
    listing._ipython_display_()
    assert listing._repr_markdown_() == shown[1].data == f"```csharp\n{source}```"
    assert shown[0]["text/html"].count("</script>") == 1 and "<b>" not in shown[0]["text/html"]


def test_a_tick_that_was_on_its_way_does_not_undo_reset():
    lab = Lab(lambda t: {"t": t}, alt="", play="t", t=slider("t", 0, 9, 2))
    lab.player.playing, lab.player.value = True, 1
    lab.press("Reset")
    lab.player.value = 2
    assert lab.controls["t"].value == 2
    lab.player.playing, lab.player.value = True, 3
    assert lab.controls["t"].value == 3
