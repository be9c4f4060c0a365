from scipy.spatial.transform import Rotation


def cases():
    turn = Rotation.from_euler("YX", [70, 25], degrees=True)
    said = {"quaternion (x, y, z, w)": -turn.as_quat(), "nose points along": turn.apply([0, 0, 1])}
    yield {"yaw": 70 + 360, "pitch": 25}, said
