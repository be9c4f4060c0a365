import numpy as np
from scipy.spatial.transform import Rotation


def cases():
    yield (
        {"swing": 25, "towards": -30, "twist": -100, "opening": 50},
        {"swing allowed": 25, "twist allowed (±45°)": -45},
    )

    pose = Rotation.from_euler("YZX", [140, -50, -30], degrees=True)

    def residual(azimuth, elevation):
        angles = np.stack([azimuth, np.negative(elevation)], axis=-1)
        return np.degrees(
            (pose.inv() * Rotation.from_euler("YX", angles, degrees=True)).magnitude()
        )

    grid = np.mgrid[-60:76:5, -20:110.01:0.1].reshape(2, -1)
    best = grid[:, residual(*grid).argmin()]
    yield (
        {"azimuth": 140, "elevation": 30, "knock": -50},
        {"clamped (a, e)": [75, 30, residual(75, 30)], "best (a, e)": [*best, residual(*best)]},
    )

    # Raising turns about −X. This joint frame calls that its −y, and the target is the inverse.
    # The naive target, read in that frame, turns about Y instead.
    s, c = np.sin(np.radians(25)), np.cos(np.radians(25))
    yield (
        {"lift": 50, "axes": "Y, X"},
        {"Naive": [-s, 0, 0, c, np.degrees(2 * np.arccos(c * c))], "Right": [0, s, 0, c, 0]},
    )
