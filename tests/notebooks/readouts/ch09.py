import numpy as np
from scipy.spatial.transform import Rotation

from rotlib import random_rotations  # only for the seeded sample that the labs draw


def errors(kept, step):
    """Radians lost by rounding three components, and rebuilding a positive fourth."""
    true, sent = (
        Rotation.from_quat(np.c_[r, np.sqrt(np.maximum(0, 1 - (r**2).sum(axis=1)))])
        for r in (kept, np.round(kept / step) * step)
    )
    return (true.inv() * sent).magnitude()


def cases():
    axes = np.random.default_rng(9).normal(size=(60, 3))
    axes /= np.linalg.norm(axes, axis=1, keepdims=True)
    at_30 = errors(axes * np.sin(np.radians(15)), 2 / 1022)
    yield {"bits": 10}, {"at 30°": np.degrees(at_30.max())}

    # A yaw of 120° is (0, sin 60°, 0, ½): y is dropped, and w goes in the last field.
    level = round(0.5 * 254 / np.sqrt(2)) + 127
    yield (
        {"yaw": 120, "pitch": 0, "bits": 8},
        {"dropped": "01  (y)", "field 1": f"{127:08b}  (x)", "field 3": f"{level:08b}  (w)"},
    )

    sample = random_rotations(200_000, seed=9)[:60_000]
    kept = np.array([np.delete(q, abs(q).argmax()) for q in sample])
    worst = np.argsort(errors(kept, np.sqrt(2) / 1022))[-40:]
    yield {"bits": 10, "count": 40}, {"their mean m": abs(sample[worst]).max(axis=1).mean()}

    wide = np.degrees(errors(kept[:10_000], 2 / 4094))
    yield {"bits": 12, "reach": 1}, {"bits in all": 38, "worst of 10,000": wide.max()}
