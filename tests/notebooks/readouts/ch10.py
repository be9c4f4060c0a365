import numpy as np
from scipy.spatial.transform import Rotation, Slerp


def cell():
    """With an even count of ratios, the middle is the worst place: (1/n, 1/n) from a code."""
    gap = np.arctan(np.sqrt(2) / 10)
    return {"name": "2. divide by the largest", "n": 10, "across": 0, "up": 0}, {
        "your direction's error": np.degrees(gap),
        "codes": 100,
        "never used (small dots)": 0,
        "worst error": np.degrees(gap),
        "worst error × √codes": 10 * gap,
    }


def budget():
    step = np.sqrt(2) / 1022
    bound = 2 * np.sqrt(3) * step / np.sqrt(1 - 6 * step - 3 * step**2)
    n = max(n for n in range(0, 2000, 2) if 4 * ((n + 1) ** 3 + n**3) <= 2**33)
    return {"bits": 33}, {
        "floor": np.degrees(np.cbrt(6 * np.pi / 2**33)),
        "smallest three": f"{np.degrees(bound):.5f}° in 32 bits",
        "lattice": f"{np.degrees(np.sqrt(5) * np.pi / (4 * n)):.5f}° in 33 bits",
    }


def packet():
    code = 1 << 30 | 100 << 20 | (512 + 200) << 10 | 300
    x, z, w = np.array([100, -200, 300]) / 511 / np.sqrt(2)
    q = Rotation.from_quat([x, np.sqrt(1 - x**2 - z**2 - w**2), z, w])
    return {"text": hex(code), "library": "Netcode"}, {
        "dropped": "y",
        "fields": "0x064 (100), 0x2C8 (712), 0x12C (300)",
        "quaternion": q.as_quat(),
        "from the identity": np.degrees(q.magnitude()),
    }


def receiver():
    """At 16 bits and 5 Hz, slerp's error swamps the codec's."""

    def head(t):
        yaw = 22 * np.sin(4.8 * t) + 4 * np.sin(15.2 * t)
        angles = np.column_stack([yaw, 7 * np.sin(8.8 * t), 2 * np.sin(8 * t)])
        return Rotation.from_euler("YXZ", angles, degrees=True)

    sent, frames = np.arange(25) / 5, np.arange(480) / 120
    errors = np.degrees((Slerp(sent, head(sent))(frames) * head(frames).inv()).magnitude())
    return {"rate": 5, "bits": 16, "delay": 400}, {
        "bandwidth an object": 5 * (2 + 3 * 16),
        "worst error": errors.max(),
        "frames held": "0%",
    }


def cases():
    yield from (cell(), budget(), packet(), receiver())
    yield {"presses": 1}, {"one batch": " ms", "a loop": " ms"}  # a time has no right value
