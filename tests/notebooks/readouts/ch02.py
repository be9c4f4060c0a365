import numpy as np
from scipy.spatial.transform import Rotation


def cases():
    yaw, pitch, roll = Rotation.from_euler("YXZ", [40, 130, 250], degrees=True).as_euler(
        "YXZ", degrees=True
    )
    yield (
        {"x": 130, "y": 40, "z": 250},
        {"typed": [130, 40, 250], "read back": np.mod([pitch, yaw, roll], 360)},
    )

    yield (
        {"x": 65, "y": -50, "z": 110},
        {
            "yaw axle to roll axle": 90 - 65,
            "volume between the axles": np.cos(np.radians(65)),
            "quaternion": Rotation.from_euler("YXZ", [-50, 65, 110], degrees=True).as_quat(),
        },
    )
