import numpy as np
from scipy.integrate import solve_ivp
from scipy.spatial.transform import Rotation


def plank():
    width, lean = 0.8, np.radians(30)
    torque = np.cross([0.5 * width / 2, 0.1, -0.7], [np.sin(lean), -np.cos(lean), 0])
    alpha = 12 * torque / [0.2**2 + 2**2, width**2 + 2**2, width**2 + 0.2**2]
    cosine = torque @ alpha / np.linalg.norm(torque) / np.linalg.norm(alpha)
    return {"x": 0.5, "z": -0.7, "width": width, "lean": 30}, {
        "τ (N·m)": torque,
        "α (rad/s²)": alpha,
        "τ to α": np.degrees(np.arccos(cosine)),
    }


def t_handle():
    moments, omega, time = np.array([1, 2, 3]), np.array([0.3, 4, 0]), 3
    real = solve_ivp(lambda _, w: -np.cross(w, moments * w) / moments, (0, time), omega, rtol=1e-9)
    return {"wobble": 0.3, "spin": 4, "time": time}, {
        "PhysX's L": Rotation.from_rotvec(omega * time).apply(moments * omega),
        "real L": moments * omega,
        "real spin about the stem": real.y[1, -1],
    }


def approach():
    """From rest the body keeps to one axis, so the angle left and its rate step by a matrix."""
    kp, kd, dt = 16, 3, 0.02
    start = Rotation.from_euler("YXZ", [-60, 20, 50], degrees=True).magnitude()
    step = np.array([[1 - kp * dt**2, -dt * (1 - kd * dt)], [kp * dt, 1 - kd * dt]])
    now, last = (abs(np.linalg.matrix_power(step, n)[0, 0]) * np.degrees(start) for n in (20, 150))
    return {"kp": kp, "kd": kd, "yaw": -60, "pitch": 20, "time": 0.4}, {
        "critical kd": 8,
        "left now": now,
        "left after 3 s": last,
    }


def cases():
    yield from (plank(), t_handle(), approach())
