from datetime import datetime

import numpy as np
from scipy.spatial.transform import Rotation

POSE = Rotation.from_euler("YXZ", [-40, 25, 70], degrees=True)


def logged(rotation):
    return "({:.6f}, {:.6f}, {:.6f}, {:.6f})".format(*rotation.as_quat())


def upload():
    """A steady turn at 50 Hz, with one stall, and the sign flipped from row 30 on."""
    times = np.r_[0:20, 30:60] / 50
    q = Rotation.from_rotvec(np.outer(times, [0, 1, 0])).as_quat()
    q[30:] *= -1
    rows = "".join(",".join(f"{x:.7f}" for x in row) + "\n" for row in np.column_stack([times, q]))
    content = memoryview(f"time_s,qx,qy,qz,qw\n{rows}".encode())
    file = {"name": "turn.csv", "type": "", "size": len(content), "content": content}
    return {"upload": ({**file, "last_modified": datetime(2020, 1, 1)},), "position": 100}, {
        "now": [times[-1], *q[-1]],
        "log": "turn.csv: 50 rows, 1.18 s",
        "found": "flips 1, gaps 1, spikes 0",
    }


def cases():
    yield (
        {"text": "Quaternion.Euler(25f, -40f, 70f)"},
        {
            "x, y, z, w": POSE.as_quat(),
            "rotation vector": POSE.as_rotvec(),
            "eulerAngles": [25, 320, 70],
            "matrix": POSE.as_matrix(),
        },
    )
    yield (
        {"expected": logged(POSE), "got": logged(POSE.inv())},
        {"apart by": np.degrees((POSE * POSE).magnitude()), "inverse": "Relative rotation"},
    )
    yield upload()
